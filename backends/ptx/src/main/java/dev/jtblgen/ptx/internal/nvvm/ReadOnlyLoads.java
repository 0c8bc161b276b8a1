package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.DerivedPointers;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Rewrites {@code ldg}, {@code ldu} and invariant loads of any type as loads of the few types that
 * have instructions. These forms are only hints, so an ordinary load is used where no instruction
 * fits.
 */
final class ReadOnlyLoads {
  private static final String CACHED = "ld.global.nc";
  private static final String UNIFORM = "ldu.global";
  private static final int MOST_BITS = 128;
  private static final int FIRST_WITH_UNIFORM_LOADS = 20;
  private static final int FIRST_WITH_CACHE = 32;

  private final IrModule module;
  private final DataLayout data;
  private final int global;
  private final boolean hasCache;
  private final boolean hasUniformLoads;

  ReadOnlyLoads(IrModule module, ModuleLayout layout, int processor) {
    this.module = module;
    this.data = layout.data();
    this.global = layout.spaces().numberOf(AddressSpace.GLOBAL);
    this.hasCache = processor >= FIRST_WITH_CACHE;
    this.hasUniformLoads = processor >= FIRST_WITH_UNIFORM_LOADS;
  }

  void run() {
    List<Instruction> calls = NvvmCalls.startingWith(module, "ldg.global.");
    calls.addAll(NvvmCalls.startingWith(module, "ldu.global."));
    if (hasCache) {
      Set<Definition> unchanging = DerivedPointers.of(unchangingMemory());
      module.functions().forEach(function -> rewriteInvariantLoads(function, unchanging));
    }
    for (Instruction call : calls) {
      rewriteCall(call);
    }
  }

  /**
   * The constant variables, and the kernel parameters that are both {@code noalias} and {@code
   * readonly}.
   */
  private List<Definition> unchangingMemory() {
    List<Definition> roots = new ArrayList<>();
    for (GlobalVariable variable : module.variables()) {
      if (variable.isConstant()) {
        roots.add(variable);
      }
    }
    for (IrFunction function : module.functions()) {
      for (Parameter argument : function.arguments()) {
        Attributes attributes = argument.attributes();
        if (function.convention().isKernel()
            && attributes.has("noalias")
            && attributes.has("readonly")) {
          roots.add(argument);
        }
      }
    }
    return roots;
  }

  /** From version 20, clang writes {@code __ldg} as an invariant load. */
  private void rewriteInvariantLoads(IrFunction function, Set<Definition> unchanging) {
    for (Instruction load : function.instructions(Opcode.LOAD)) {
      if (load.isSimple()
          && (load.metadata().containsKey("invariant.load")
              || (load.pointer() instanceof Definition pointer && unchanging.contains(pointer)))
          && load.pointer().type().equals(new Type.Pointer(global))
          && fits(load.type(), load.alignment())) {
        load.replaceWith(load(IrBuilder.before(load), CACHED, load.type(), load.pointer()));
      }
    }
  }

  private void rewriteCall(Instruction call) {
    List<Value> arguments = call.arguments();
    if (arguments.size() != 2
        || call.type() == Type.VOID
        || !(arguments.get(0).type() instanceof Type.Pointer)
        || !(arguments.get(1) instanceof Constant.Int stated)) {
      return;
    }
    long alignment = Long.lowestOneBit(stated.unsignedLong());
    boolean isUniform = NvvmCalls.name(call).startsWith(UNIFORM);
    IrBuilder builder = IrBuilder.before(call);
    Value pointer = NvvmCalls.inSpace(builder, arguments.get(0), global);
    call.replaceWith(
        (isUniform ? hasUniformLoads : hasCache) && fits(call.type(), alignment)
            ? load(builder, isUniform ? UNIFORM : CACHED, call.type(), pointer)
            : builder.load(call.type(), pointer, alignment));
  }

  /** An alignment of 0 is the type's own. */
  private boolean fits(Type type, long alignment) {
    long bits = bitsOf(type);
    return Long.bitCount(bits) == 1
        && bits <= MOST_BITS
        && bitsOf(type.scalar()) >= Byte.SIZE
        && (alignment == 0 ? data.alignment(type) : alignment) * Byte.SIZE >= bits;
  }

  /** Zero for an aggregate, and for a vector of pointers. */
  private long bitsOf(Type type) {
    return type instanceof Type.Pointer
        ? Byte.SIZE * data.allocationSize(type)
        : Types.primitiveBits(type);
  }

  private Value load(IrBuilder builder, String instruction, Type type, Value pointer) {
    int bits = (int) bitsOf(type);
    int wordBits = bitsOf(type.scalar()) >= Long.SIZE ? Long.SIZE : Math.min(bits, Integer.SIZE);
    int count = bits / wordBits;
    String name = instruction + (count == 1 ? "" : ".v" + count) + ".u" + wordBits;
    Type register = new Type.Int(Math.max(Short.SIZE, wordBits));
    Value loaded;
    if (count == 1) {
      Value word = NvvmCalls.make(module, builder, name, register, List.of(pointer));
      loaded = builder.resize(word, new Type.Int(bits), false);
    } else {
      Type[] fields = new Type[count];
      Arrays.fill(fields, register);
      Value words = NvvmCalls.make(module, builder, name, Type.Struct.of(fields), List.of(pointer));
      loaded = new Constant.Poison(new Type.Vector(count, register));
      for (int lane = 0; lane < count; lane++) {
        Constant index = Constant.integer(Type.I32, lane);
        loaded = builder.insertElement(loaded, builder.extractValue(words, lane), index);
      }
    }
    return builder.reinterpret(loaded, type);
  }
}
