package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.AddressSpaces;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Brings the calls of the matrix intrinsics to the forms that td/PTX/Intrinsics matches. */
final class MatrixCalls {
  private static final String CONVERGENT = "convergent";

  /** The end of an overloaded name: {@code .p3}, or with typed pointers {@code .p3f16}. */
  private static final Pattern POINTER_SUFFIX = Pattern.compile("\\.p\\d[^.]*$");

  private final IrModule module;
  private final ModuleLayout layout;

  MatrixCalls(IrModule module, ModuleLayout layout) {
    this.module = module;
    this.layout = layout;
  }

  /**
   * Runs before the optimizer, which then removes the casts between one call's results and the next
   * call's arguments.
   */
  void normalize() {
    Set<IrFunction> callers = new LinkedHashSet<>();
    for (IrFunction function : module.functions()) {
      if (NvvmCalls.isMatrix(function)) {
        for (Instruction call : NvvmCalls.of(function)) {
          callers.add(call.block().function());
          // LLVM marks these intrinsics only as reading no memory. They must also be convergent,
          // because the whole warp executes them together.
          call.setAttributes(call.attributes().withFunction(Attributes.of(CONVERGENT)));
        }
        function.setAttributes(function.attributes().withFunction(Attributes.of(CONVERGENT)));
        if (takesAnyPointer(function)) {
          rename(function);
        }
      }
    }
    for (IrFunction function : module.functions()) {
      if (NvvmCalls.isMatrix(function)) {
        RegisterOperands.passAsRegisters(module, function);
      }
    }
    callers.forEach(HalfPairPacking::moveAsWords);
  }

  /** Runs after address spaces are inferred, and names the space of each access. */
  void lower() {
    for (IrFunction function : module.functions()) {
      if (NvvmCalls.isMatrix(function) && takesAnyPointer(function)) {
        NvvmCalls.of(function).forEach(call -> specialize(function, call));
      } else if (NvvmCalls.name(function).startsWith("tcgen05.")) {
        passTensorAddresses(function);
      }
    }
  }

  private static boolean takesAnyPointer(IrFunction function) {
    List<Type> parameters = function.signature().parameters();
    return !NvvmCalls.name(function).startsWith("tcgen05.")
        && !parameters.isEmpty()
        && parameters.get(0) instanceof Type.Pointer;
  }

  private static String stemOf(IrFunction function) {
    return POINTER_SUFFIX.matcher(NvvmCalls.name(function)).replaceFirst("");
  }

  /** As in LLVM, the pointer's type decides the suffix of the name. */
  private void rename(IrFunction function) {
    Type.Pointer pointer = (Type.Pointer) function.signature().parameters().get(0);
    String name = stemOf(function) + ".p" + pointer.addressSpace();
    if (!name.equals(NvvmCalls.name(function))) {
      NvvmCalls.freeName(function);
      NvvmCalls.of(function).forEach(call -> replace(call, name, call.arguments()));
    }
  }

  private void specialize(IrFunction function, Instruction call) {
    List<Value> arguments = new ArrayList<>(call.arguments());
    // A global pointer keeps the generic form, as in llc, because a global address is also a valid
    // generic address.
    if (arguments.get(0) instanceof Instruction cast
        && cast.is(Opcode.ADDRSPACECAST)
        && spaceOf(cast, call) == AddressSpace.GENERIC
        && spaceOf(cast.operand(0), call) == AddressSpace.SHARED) {
      arguments.set(0, cast.operand(0));
    }
    // The patterns know the spaces by CUDA's numbers, whatever the module's triple is.
    int space = AddressSpaces.CUDA.numberOf(spaceOf(arguments.get(0), call));
    String name = stemOf(function) + ".p" + space;
    if (!name.equals(NvvmCalls.name(function))) {
      replace(call, name, arguments);
    }
  }

  /**
   * Truncates pointers into tensor memory to 32 bits. They have 64 bits if the module's data layout
   * gives that space no width.
   */
  private void passTensorAddresses(IrFunction function) {
    Type tensor = new Type.Pointer(AddressSpaces.CUDA.numberOf(AddressSpace.TENSOR));
    if (layout.data().sizeInBits(tensor) == Integer.SIZE
        || !function.signature().parameters().contains(tensor)) {
      return;
    }
    String name = NvvmCalls.name(function);
    NvvmCalls.freeName(function);
    for (Instruction call : NvvmCalls.of(function)) {
      IrBuilder builder = IrBuilder.before(call);
      List<Value> arguments = new ArrayList<>(call.arguments());
      arguments.replaceAll(
          it -> it.type().equals(tensor) ? builder.cast(Opcode.PTRTOINT, it, Type.I32) : it);
      replace(call, name, arguments);
    }
  }

  private AddressSpace spaceOf(Value pointer, Instruction call) {
    return layout.spaces().of(pointer.type(), call.position());
  }

  private void replace(Instruction call, String name, List<Value> arguments) {
    Instruction made = NvvmCalls.make(module, IrBuilder.before(call), name, call.type(), arguments);
    made.setAttributes(made.attributes().withFunction(Attributes.of(CONVERGENT)));
    call.replaceWith(made);
  }
}
