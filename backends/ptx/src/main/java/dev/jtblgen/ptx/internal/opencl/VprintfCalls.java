package dev.jtblgen.ptx.internal.opencl;

import dev.jtblgen.codegen.spi.ModuleContext;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the calls of {@code vprintf} in one module, with their strings and blocks of arguments. */
final class VprintfCalls {
  /** The driver ignores any further arguments of a call. */
  static final int MOST_ARGUMENTS = 32;

  private final ModuleContext context;
  private final Type.Pointer generic;
  private final Map<String, GlobalVariable> strings = new HashMap<>();

  /**
   * The calls in one function share one alloca for their arguments, which grows to the largest size
   * needed.
   */
  private final Map<IrFunction, Instruction> blocks = new HashMap<>();

  VprintfCalls(ModuleContext context) {
    this.context = context;
    this.generic = new Type.Pointer(context.layout().spaces().numberOf(AddressSpace.GENERIC));
  }

  /** The address of a string in global memory. */
  Value string(String text) {
    return strings.computeIfAbsent(
        text, it -> Variables.add(context, "__string", new Constant.Bytes(it + '\0')));
  }

  Value generic(IrBuilder builder, Value pointer) {
    return pointer.type().equals(generic)
        ? pointer
        : builder.cast(Opcode.ADDRSPACECAST, pointer, generic);
  }

  /** Prints values of 32 or 64 bits, and returns OpenCL's status: 0, or -1 for a failure. */
  Value print(IrBuilder builder, Value format, List<Value> values) {
    Value arguments = values.isEmpty() ? Constant.zero(generic) : pack(builder, values);
    Value count =
        builder.call(
            context.module(), "vprintf", Type.I32, List.of(generic(builder, format), arguments));
    return builder.binary(Opcode.ASHR, count, Constant.Int.of(Type.I32, Integer.SIZE - 1));
  }

  /** Each value is aligned to its size, whatever the module's layout says. */
  private Value pack(IrBuilder builder, List<Value> values) {
    Instruction block =
        blocks.computeIfAbsent(
            builder.block().function(),
            function ->
                IrBuilder.before(function.entry().first())
                    .alloca(new Type.Array(0, Type.I8), Long.BYTES, 0));
    long end = 0;
    for (Value value : values) {
      long size = context.layout().data().allocationSize(value.type());
      long offset = Alignments.roundUp(end, size);
      Value slot = builder.getElementPointer(Type.I8, block, Constant.Int.of(Type.I32, offset));
      builder.store(value, slot, size);
      end = offset + size;
    }
    if (end > ((Type.Array) block.elementType()).length()) {
      block.setElementType(new Type.Array(end, Type.I8));
    }
    return generic(builder, block);
  }
}
