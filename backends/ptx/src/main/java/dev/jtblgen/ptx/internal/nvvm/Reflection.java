package dev.jtblgen.ptx.internal.nvvm;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Type;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Answers {@code __nvvm_reflect}, with which a library asks what it is being compiled for. */
final class Reflection {
  private static final List<String> FUNCTIONS =
      List.of("__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect");

  private Reflection() {}

  /** Replaces each call with its answer, and returns the functions that asked. */
  static Set<IrFunction> resolve(IrModule module, int processor, Map<String, Integer> given) {
    Set<IrFunction> changed = new LinkedHashSet<>();
    for (String name : FUNCTIONS) {
      IrFunction function = module.function(name);
      if (function == null || !function.isDeclaration()) {
        continue;
      }
      for (Instruction call : NvvmCalls.of(function)) {
        String key = keyOf(call);
        long answer = given.containsKey(key) ? given.get(key) : builtIn(key, module, processor);
        changed.add(call.block().function());
        call.replaceWith(Constant.integer(call.type(), answer));
      }
    }
    return changed;
  }

  private static long builtIn(String key, IrModule module, int processor) {
    return switch (key) {
      case "__CUDA_ARCH" -> 10L * processor;
      case "__CUDA_FTZ" -> moduleFlag(module, "nvvm-reflect-ftz");
      default -> 0;
    };
  }

  private static long moduleFlag(IrModule module, String name) {
    for (Metadata.Node flag : module.namedMetadata().getOrDefault("llvm.module.flags", List.of())) {
      if (flag.elements().size() == 3
          && name.equals(flag.text(1))
          && flag.constant(2) instanceof Constant.Int value) {
        return value.signedLong();
      }
    }
    return 0;
  }

  private static String keyOf(Instruction call) {
    if (call.type() instanceof Type.Int
        && call.arguments().size() == 1
        && NvvmCalls.stripped(call.arguments().get(0)) instanceof GlobalVariable variable) {
      if (variable.initializer() instanceof Constant.Zero) {
        return "";
      }
      if (variable.initializer() instanceof Constant.Bytes bytes && bytes.text().contains("\0")) {
        return bytes.text().substring(0, bytes.text().indexOf('\0'));
      }
    }
    throw new IrException(
        call.position(), "__nvvm_reflect takes a constant string, and gives an integer");
  }
}
