package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;

/** Branches, calls and the ways to stop. */
final class ControlFlow {
  private ControlFlow() {}

  static DecodedInstruction decode(Instruction in) {
    // Threads are independent here, so a promise of uniformity changes nothing.
    if (List.of("bra", "brx", "call", "ret").contains(in.opcode())) {
      in.flag(".uni");
    }
    return switch (in.opcode()) {
      case "bra" -> {
        Label label = in.slots().scope().referToLabel(name(in.operand()));
        yield (thread, r) -> thread.jump(label.index());
      }
      case "brx" -> indexedBranch(in);
      case "call" -> call(in);
      case "ret" -> (thread, r) -> thread.leave();
      case "exit" -> (thread, r) -> thread.exit();
      case "nanosleep" -> {
        int duration = in.source(in.type(Type.U32));
        yield (thread, r) -> {
          thread.device().sleep(r[duration]);
          thread.pause();
        };
      }
      // There are no profiler, no other grid and no limit on registers.
      case "pmevent" -> {
        in.flag(".mask");
        in.source(Type.U32);
        yield (thread, r) -> {};
      }
      case "griddepcontrol" -> {
        in.choice(".launch_dependents", ".wait");
        yield (thread, r) -> {};
      }
      case "setmaxnreg" -> {
        in.choice(".inc", ".dec");
        in.choice(".sync");
        in.choice(".aligned");
        in.source(in.type(Type.U32));
        yield (thread, r) -> {};
      }
      default ->
          (thread, r) -> {
            throw new Trap("the kernel executed '" + in.opcode() + "'");
          };
    };
  }

  private static Token name(Operand operand) {
    if (operand instanceof Operand.Name name
        && name.equals(new Operand.Name(name.token(), "", false, 0))) {
      return name.token();
    }
    throw operand.token().error("expected a name");
  }

  private static DecodedInstruction indexedBranch(Instruction in) {
    in.choice(".idx");
    int index = in.source(Type.U32);
    Token list = name(in.operand());
    if (!(in.slots().scope().resolve(list) instanceof Symbol.BranchTargets targets)) {
      throw list.error("expected the label of a .branchtargets list");
    }
    List<Label> labels = targets.labels();
    return (thread, r) -> {
      if (r[index] >= labels.size()) {
        throw new Trap("index " + r[index] + " is outside a list of " + labels.size() + " targets");
      }
      thread.jump(labels.get((int) r[index]).index());
    };
  }

  private static DecodedInstruction call(Instruction in) {
    Slots slots = in.slots();
    Operand callee = in.operand();
    List<ArgumentLocation> results = List.of();
    if (callee instanceof Operand.Group group) {
      results = group.items().stream().map(item -> variable(slots, item)).toList();
      callee = in.operand();
    }
    List<ArgumentLocation> arguments = List.of();
    Operand rest = in.hasOperand() ? in.operand() : null;
    if (rest instanceof Operand.Group group) {
      arguments = group.items().stream().map(item -> argument(slots, item)).toList();
      rest = in.hasOperand() ? in.operand() : null;
    }
    CallSite site = new CallSite(arguments, results);
    if (slots.scope().resolve(name(callee)) instanceof PtxFunction function) {
      if (rest != null) {
        throw rest.token().error("a direct call takes no prototype");
      }
      return (thread, r) -> thread.call(function, site, true);
    }
    int pointer = slots.register(callee).slot();
    Symbol targets = rest == null ? null : slots.scope().resolve(name(rest));
    if (!(targets instanceof Symbol.CallTargets) && !(targets instanceof Symbol.StaticVariable)) {
      throw in.error("through a register needs a prototype or a list of targets");
    }
    boolean mayReturn = !(targets instanceof Symbol.CallTargets prototype) || prototype.mayReturn();
    Program program = in.program();
    return (thread, r) -> thread.call(program.functionAt(r[pointer]), site, mayReturn);
  }

  private static ArgumentLocation argument(Slots slots, Operand operand) {
    return operand instanceof Operand.Literal literal
        ? new ArgumentLocation(
            true,
            slots.layout().constant(literal.bits()),
            literal.type().isFloat() ? literal.type().size() : 0)
        : variable(slots, operand);
  }

  private static ArgumentLocation variable(Slots slots, Operand operand) {
    return ArgumentLocation.of(slots.scope().resolve(name(operand)), operand.token());
  }
}
