package dev.jtblgen.ir.transform;

import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.GlobalAlias;
import dev.jtblgen.ir.GlobalVariable;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes the globals that neither the host nor another module can reach. */
public final class DeadGlobals {
  private final Set<Global> live = new HashSet<>();
  private final Deque<Global> work = new ArrayDeque<>();

  private DeadGlobals() {}

  public static void remove(IrModule module) {
    DeadGlobals marker = new DeadGlobals();
    for (Global global : module.globals()) {
      if (isRoot(global)) {
        marker.mark(global);
      }
    }
    // Annotations mark kernels and textures.
    for (List<Metadata.Node> nodes : module.namedMetadata().values()) {
      for (Metadata.Node node : nodes) {
        for (int i = 0; i < node.elements().size(); i++) {
          marker.mark(node.constant(i));
        }
      }
    }
    while (!marker.work.isEmpty()) {
      marker.scan(marker.work.pop());
    }
    for (Global global : module.globals()) {
      if (!marker.live.contains(global)) {
        if (global instanceof IrFunction function) {
          function.deleteBody();
        }
        module.remove(global);
      }
    }
  }

  private static boolean isRoot(Global global) {
    if (global instanceof IrFunction function) {
      return !function.isDeclaration()
          && (function.convention().isKernel() || !function.linkage().isDiscardable());
    }
    return !global.linkage().isDiscardable()
        || (global instanceof GlobalVariable variable && variable.isExternallyInitialized());
  }

  private void scan(Global global) {
    if (global instanceof GlobalVariable variable) {
      mark(variable.initializer());
    } else if (global instanceof GlobalAlias alias) {
      mark(alias.target());
    } else if (global instanceof IrFunction function) {
      mark(function.personality());
      for (Instruction each : function.referrers()) {
        for (int i = 0; i < each.operandCount(); i++) {
          mark(each.operand(i));
        }
      }
    }
  }

  private void mark(@Nullable Value value) {
    if (value instanceof Global global) {
      if (live.add(global)) {
        work.push(global);
      }
    } else if (value instanceof Constant.Aggregate aggregate) {
      markAll(aggregate.elements());
    } else if (value instanceof Constant.Expression expression) {
      markAll(expression.operands());
    } else if (value instanceof Constant.BlockAddress address) {
      mark(address.function());
    } else if (value instanceof Metadata.Operand operand
        && operand.metadata() instanceof Metadata.Literal literal) {
      mark(literal.value());
    }
  }

  private void markAll(List<Constant> constants) {
    for (Constant constant : constants) {
      mark(constant);
    }
  }
}
