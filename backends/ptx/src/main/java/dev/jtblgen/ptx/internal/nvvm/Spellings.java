package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.Atomicity;
import dev.jtblgen.ir.Attributes;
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

/** Brings what versions of LLVM spell differently to the one form that the patterns know. */
final class Spellings {
  private final IrModule module;
  private final int generic;

  Spellings(IrModule module, ModuleLayout layout) {
    this.module = module;
    this.generic = Math.max(0, layout.spaces().numberOf(AddressSpace.GENERIC));
  }

  void normalize() {
    for (IrFunction function : module.functions()) {
      String name = NvvmCalls.name(function);
      if (name.startsWith("ptr.") || name.startsWith("move.ptr") || name.startsWith("atomic.")) {
        for (Instruction call : NvvmCalls.of(function)) {
          rewrite(name, call);
        }
      } else if (name.equals("sqrt.f")) {
        // The one intrinsic that takes its denormal mode from the function.
        for (Instruction call : NvvmCalls.of(function)) {
          if (FlushToZero.isMarked(call)) {
            call.replaceWith(
                NvvmCalls.make(
                    module, NvvmCalls.at(call), "sqrt.rn.ftz.f", call.type(), call.arguments()));
          }
        }
      } else if (isCounter(name)) {
        forgetPurity(function);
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
    IrBuilder builder = NvvmCalls.at(call);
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
    } else if (name.contains(".gen.")) {
      String family = call.intrinsicFamily().substring("nvvm.".length());
      String type =
          (call.type() instanceof Type.Int ? ".i" : ".f") + Types.primitiveBits(call.type());
      arguments.set(0, NvvmCalls.inSpace(builder, pointer, generic));
      call.replaceWith(
          NvvmCalls.make(module, builder, family + type + ".p0", call.type(), arguments));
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

  private static boolean isCounter(String name) {
    return name.startsWith("read.ptx.sreg.clock")
        || name.startsWith("read.ptx.sreg.globaltimer")
        || name.startsWith("read.ptx.sreg.pm");
  }

  /** Old files say that a clock reads no memory, which would make two readings one. */
  private static void forgetPurity(IrFunction function) {
    function.setAttributes(function.attributes().withFunction(Attributes.NONE));
    for (Instruction call : NvvmCalls.of(function)) {
      call.setAttributes(call.attributes().withFunction(Attributes.NONE));
    }
  }
}
