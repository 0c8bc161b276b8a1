package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Questions about the direct calls between the defined functions of a module. */
public final class CallGraph {
  private CallGraph() {}

  /** The roots and all that they call, each after its callees, unless they call it back. */
  public static List<IrFunction> calleesFirst(List<IrFunction> roots) {
    List<IrFunction> order = new ArrayList<>();
    Set<IrFunction> seen = new HashSet<>();
    Deque<IrFunction> path = new ArrayDeque<>();
    Deque<Iterator<Instruction>> untried = new ArrayDeque<>();
    for (IrFunction root : roots) {
      IrFunction next = root.isDeclaration() ? null : root;
      while (next != null || !path.isEmpty()) {
        if (next != null && seen.add(next)) {
          path.push(next);
          untried.push(calls(next.instructions(Opcode.CALL, Opcode.INVOKE)).iterator());
        }
        next = null;
        if (!path.isEmpty() && untried.element().hasNext()) {
          next = untried.element().next().calledFunction();
        } else if (!path.isEmpty()) {
          untried.pop();
          order.add(path.pop());
        }
      }
    }
    return order;
  }

  /** The instructions among {@code instructions} that directly call a defined function. */
  public static List<Instruction> calls(List<Instruction> instructions) {
    List<Instruction> calls = new ArrayList<>();
    for (Instruction instruction : instructions) {
      IrFunction callee = instruction.calledFunction();
      if (callee != null && !callee.isDeclaration()) {
        calls.add(instruction);
      }
    }
    return calls;
  }

  /** Whether a function has a call that can return twice, such as a call of {@code setjmp}. */
  public static boolean hasCallThatReturnsTwice(IrFunction function) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.hasAttribute("returns_twice") || call.intrinsicFamily().equals("eh.sjlj.setjmp")) {
        return true;
      }
    }
    return false;
  }

  /** A call that closes a cycle, among functions in the order of {@link #calleesFirst}. */
  public static Optional<Instruction> recursiveCall(List<IrFunction> order) {
    Set<IrFunction> finished = new HashSet<>();
    for (IrFunction function : order) {
      for (Instruction call : calls(function.referrers())) {
        if (!finished.contains(call.calledFunction())) {
          return Optional.of(call);
        }
      }
      finished.add(function);
    }
    return Optional.empty();
  }
}
