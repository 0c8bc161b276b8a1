package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.select.AddressSpace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the intrinsics whose form differs between versions of LLVM to the one form that the
 * patterns match.
 */
final class IntrinsicUpgrade {
  private final IrModule module;
  private final int generic;

  IntrinsicUpgrade(IrModule module, ModuleLayout layout) {
    this.module = module;
    this.generic = Math.max(0, layout.spaces().numberOf(AddressSpace.GENERIC));
  }

  void normalize() {
    for (IrFunction function : module.functions()) {
      String name = NvvmCalls.name(function);
      if (isCast(name) || name.startsWith("atomic.")) {
        for (Instruction call : NvvmCalls.of(function)) {
          rewrite(name, call);
        }
      } else if (name.equals("sqrt.f")) {
        // This is the only intrinsic whose flushing of subnormals depends on the function's
        // denormal mode.
        for (Instruction call : NvvmCalls.of(function)) {
          if (FlushToZero.isMarked(call)) {
            call.replaceWith(
                NvvmCalls.make(
                    module,
                    IrBuilder.before(call),
                    "sqrt.rn.ftz.f",
                    call.type(),
                    call.arguments()));
          }
        }
      } else if (name.startsWith("cp.async.bulk.tensor.g2s.") && !name.contains(".cta.")) {
        addGroupSize(function);
      } else if (name.startsWith("compiler.warn") || name.startsWith("compiler.error")) {
        dropAll(function);
      } else if (isOverloadedOnFirstParameter(name)) {
        mangle(function);
      } else if (isCounter(name)) {
        dropFunctionAttributes(function);
      }
    }
  }

  /** A call with the wrong types stays as it is, and selection refuses it. */
  private void rewrite(String name, Instruction call) {
    List<Value> arguments = new ArrayList<>(call.arguments());
    if (arguments.isEmpty() || !(arguments.get(0).type() instanceof Type.Pointer)) {
      return;
    }
    Value pointer = arguments.get(0);
    IrBuilder builder = IrBuilder.before(call);
    if (!name.startsWith("atomic.")) {
      if (call.type() instanceof Type.Pointer result) {
        call.replaceWith(NvvmCalls.inSpace(builder, pointer, result.addressSpace()));
      }
      return;
    }
    if (arguments.size() < 2 || !arguments.get(1).type().equals(call.type())) {
      return;
    }
    AtomicOperation operation = unscopedOperation(name, call.type());
    if (operation != null) {
      Instruction update =
          builder.atomicUpdate(operation, pointer, arguments.get(1), Atomicity.NONE);
      CudaAtomics.relax(update);
      call.replaceWith(update);
    } else if (name.contains(".gen.") && !name.endsWith(".p0")) {
      String family = call.intrinsicFamily().substring("nvvm.".length());
      arguments.set(0, NvvmCalls.inSpace(builder, pointer, generic));
      call.replaceWith(
          NvvmCalls.make(
              module, builder, family + suffixOf(call.type()) + ".p0", call.type(), arguments));
    }
  }

  private static @Nullable AtomicOperation unscopedOperation(String name, Type type) {
    if (name.startsWith("atomic.load.add.f") && type instanceof Type.Floating) {
      return AtomicOperation.FADD;
    }
    if (name.startsWith("atomic.load.inc.32") && type.equals(Type.I32)) {
      return AtomicOperation.UINC_WRAP;
    }
    return name.startsWith("atomic.load.dec.32") && type.equals(Type.I32)
        ? AtomicOperation.UDEC_WRAP
        : null;
  }

  private static boolean isCast(String name) {
    return name.startsWith("ptr.")
        || name.startsWith("move.ptr")
        || name.startsWith("internal.addrspace.wrap");
  }

  /** LLVM 21 added a last parameter to the loads of tensors, the size of the group of blocks. */
  private void addGroupSize(IrFunction function) {
    List<Type> parameters = function.signature().parameters();
    if (parameters.isEmpty() || !parameters.get(parameters.size() - 1).equals(Type.I1)) {
      return;
    }
    String name = NvvmCalls.name(function);
    NvvmCalls.freeName(function);
    for (Instruction call : NvvmCalls.of(function)) {
      List<Value> arguments = new ArrayList<>(call.arguments());
      arguments.add(Constant.integer(Type.I32, 0));
      call.replaceWith(
          NvvmCalls.make(module, IrBuilder.before(call), name, call.type(), arguments));
    }
  }

  /**
   * Deletes calls that are only markers for NVIDIA's own compiler. llc emits nothing for them
   * either.
   */
  private static void dropAll(IrFunction function) {
    for (Instruction call : NvvmCalls.of(function)) {
      if (!call.hasUses()) {
        call.erase();
      }
    }
  }

  /** Whether a name lacks the suffix that would give its first parameter's type. */
  private static boolean isOverloadedOnFirstParameter(String name) {
    return switch (name) {
      case "ex2.approx", "ex2.approx.ftz", "fabs", "fabs.ftz", "flo.s", "flo.u" -> true;
      case "fshl.clamp", "fshr.clamp", "prefetch.tensormap" -> true;
      default -> name.startsWith("tensormap.replace.") && !name.contains(".p");
    };
  }

  /** From LLVM 21 on, text may leave out the suffixes of an overloaded intrinsic. */
  private void mangle(IrFunction function) {
    String name = NvvmCalls.name(function);
    for (Instruction call : NvvmCalls.of(function)) {
      if (!call.arguments().isEmpty()) {
        String whole = name + suffixOf(call.arguments().get(0).type());
        call.replaceWith(
            NvvmCalls.make(module, IrBuilder.before(call), whole, call.type(), call.arguments()));
      }
    }
  }

  private static String suffixOf(Type type) {
    if (type instanceof Type.Pointer pointer) {
      return ".p" + pointer.addressSpace();
    }
    Type lane = type.scalar();
    String kind = lane instanceof Type.Int ? "i" : lane == Type.BFLOAT ? "bf" : "f";
    String count = type instanceof Type.Vector ? "v" + Types.memberCount(type) : "";
    return "." + count + kind + Types.primitiveBits(lane);
  }

  private static boolean isCounter(String name) {
    return name.startsWith("read.ptx.sreg.clock")
        || name.startsWith("read.ptx.sreg.globaltimer")
        || name.startsWith("read.ptx.sreg.pm");
  }

  /**
   * Old IR marks a clock as reading no memory, which would let the optimizer merge two readings.
   */
  private static void dropFunctionAttributes(IrFunction function) {
    function.setAttributes(function.attributes().withFunction(Attributes.NONE));
    for (Instruction call : NvvmCalls.of(function)) {
      call.setAttributes(call.attributes().withFunction(Attributes.NONE));
    }
  }
}
