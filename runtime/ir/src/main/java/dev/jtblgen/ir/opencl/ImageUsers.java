package dev.jtblgen.ir.opencl;

import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the functions that use an image or a sampler, which must be inlined into their kernels. */
public final class ImageUsers {
  private final Set<IrFunction> found = new LinkedHashSet<>();

  private ImageUsers() {}

  /** Marks those functions and their callers to be inlined, and returns the ones with bodies. */
  public static List<IrFunction> forceInlining(IrModule module) {
    ImageUsers users = new ImageUsers();
    for (IrFunction function : module.functions()) {
      if (ImageFunctions.nameOf(function) != null
          || ImageFunctions.isSamplerConstructor(function)
          || hasTargetType(function.signature())) {
        users.found.add(function);
      }
      if (function.convention().isKernel()) {
        users.followArguments(new ImageArguments(function));
      }
    }
    return users.mark();
  }

  private static boolean hasTargetType(Type.Function signature) {
    for (Type parameter : signature.parameters()) {
      if (parameter instanceof Type.Target) {
        return true;
      }
    }
    return signature.result() instanceof Type.Target;
  }

  /**
   * Follows the uses of image arguments. Where images are plain pointers, nothing else reveals a
   * function that takes an image and ignores it.
   */
  private void followArguments(ImageArguments arguments) {
    Deque<Definition> pending = new ArrayDeque<>(arguments.samplers());
    for (Image image : arguments.images()) {
      pending.add(image.argument());
    }
    Set<Definition> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Definition holder = pending.pop();
      if (seen.add(holder)) {
        for (Use use : holder.uses()) {
          follow(use, pending);
        }
      }
    }
  }

  /** Adds what holds the image next: a value, a variable or a callee's argument. */
  private void follow(Use use, Deque<Definition> pending) {
    Instruction user = use.user();
    if (user.isCall()) {
      IrFunction callee = user.calledFunction();
      int index = use.index() - 1;
      if (callee != null && !callee.isDeclaration() && index < callee.arguments().size()) {
        found.add(callee);
        pending.add(callee.arguments().get(index));
      }
    } else if (!user.is(Opcode.STORE)) {
      pending.add(user);
    } else if (user.pointer() instanceof Instruction variable && variable.is(Opcode.ALLOCA)) {
      pending.add(variable);
    }
  }

  private List<IrFunction> mark() {
    List<IrFunction> defined = new ArrayList<>();
    Deque<IrFunction> pending = new ArrayDeque<>(found);
    while (!pending.isEmpty()) {
      IrFunction function = pending.pop();
      function.setAttributes(function.attributes().alwaysInlined());
      if (!function.isDeclaration()) {
        defined.add(function);
      }
      for (Use use : function.uses()) {
        Instruction call = use.user();
        if (call.isCall() && use.index() == 0) {
          call.setAttributes(call.attributes().alwaysInlined());
          if (found.add(call.block().function())) {
            pending.add(call.block().function());
          }
        }
      }
    }
    return defined;
  }
}
