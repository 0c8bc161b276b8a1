package dev.jtblgen.sim.internal.amdil;

import dev.jtblgen.sim.internal.machine.Fault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Turns the nested constructs of one function or macro into jumps. */
final class ControlFlow {
  /** An open {@code if}, {@code whileloop} or {@code switch}. */
  private static final class Construct {
    final Statement opener;
    final String closer;

    /** The top of a loop, the {@code else} arm or the {@code default} case. */
    final Code.Label other = new Code.Label();

    final Code.Label end = new Code.Label();
    final Map<Integer, Code.Label> cases = new HashMap<>();
    boolean otherIsPlaced;

    Construct(Statement opener, String closer) {
      this.opener = opener;
      this.closer = closer;
    }
  }

  private final Operands operands;
  private final Code code;
  private final boolean inMacro;
  private final Deque<Construct> open = new ArrayDeque<>();

  ControlFlow(Operands operands, boolean inMacro) {
    this.operands = operands;
    this.code = operands.code();
    this.inMacro = inMacro;
  }

  /** Returns false if the statement is not one of these. */
  boolean decode(Statement statement) {
    switch (statement.shape()) {
      case "if_logicalnz", "if_logicalz", "ifc_relop()" ->
          jump(condition(statement).negate(), begin(statement, "endif").other);
      case "else" -> {
        Construct construct = innermost(statement, "endif", 0);
        jump(r -> true, construct.end);
        placeOther(construct, statement);
      }
      case "whileloop" -> {
        statement.operands(0);
        placeOther(begin(statement, "endloop"), statement);
      }
      case "switch" -> {
        int selector = operands.input(statement.operand()).first();
        Construct construct = begin(statement, "endswitch");
        code.emit(
            (thread, r) ->
                thread.jump(construct.cases.getOrDefault(r[selector], construct.other).index));
      }
      case "case" -> {
        Code.Label label = new Code.Label();
        code.place(label);
        if (innermost(statement, "endswitch", 1).cases.put(statement.operand().bits(), label)
            != null) {
          throw statement.error("repeats a value of this switch");
        }
      }
      case "default" -> placeOther(innermost(statement, "endswitch", 0), statement);
      case "endif", "endloop", "endswitch" -> end(statement);
      case "break", "break_logicalnz", "break_logicalz", "breakc_relop()" ->
          jump(condition(statement), enclosing(statement, "loop or switch").end);
      case "continue", "continue_logicalnz", "continue_logicalz", "continuec_relop()" ->
          jump(condition(statement), enclosing(statement, "loop").other);
      case "ret", "ret_dyn", "ret_logicalnz" -> leave(statement);
      default -> {
        return false;
      }
    }
    return true;
  }

  /** Checks that nothing is open at the statement that ends the function. */
  void finish(Statement last) {
    Construct construct = open.peek();
    if (construct != null) {
      throw unclosed(last, construct);
    }
  }

  private static Fault unclosed(Statement statement, Construct construct) {
    Token opener = construct.opener.mnemonic();
    return statement.error(
        "comes before the '%s' of the '%s' at line %d"
            .formatted(construct.closer, opener.text(), opener.location().line()));
  }

  private Construct begin(Statement opener, String closer) {
    Construct construct = new Construct(opener, closer);
    open.push(construct);
    return construct;
  }

  private void end(Statement statement) {
    Construct construct = innermost(statement, statement.shape(), 0);
    open.pop();
    if (statement.is("endloop")) {
      jump(r -> true, construct.other);
    } else if (!construct.otherIsPlaced) {
      code.place(construct.other);
    }
    code.place(construct.end);
  }

  private void placeOther(Construct construct, Statement statement) {
    if (construct.otherIsPlaced) {
      throw statement.error("occurs twice in one construct");
    }
    construct.otherIsPlaced = true;
    code.place(construct.other);
  }

  private Construct innermost(Statement statement, String closer, int operandCount) {
    statement.operands(operandCount);
    Construct construct = open.peek();
    if (construct == null) {
      throw statement.error("belongs to no open construct");
    }
    if (!construct.closer.equals(closer)) {
      throw unclosed(statement, construct);
    }
    return construct;
  }

  private Construct enclosing(Statement statement, String kinds) {
    for (Construct construct : open) {
      if (construct.closer.equals("endloop")
          || (construct.closer.equals("endswitch") && kinds.contains("switch"))) {
        return construct;
      }
    }
    throw statement.error("is not inside a " + kinds);
  }

  private void leave(Statement statement) {
    if (inMacro) {
      throw statement.error("is not modelled in a macro");
    }
    if (statement.is("ret") && !open.isEmpty()) {
      throw statement.error("is inside a construct, where 'ret_dyn' is needed");
    }
    Predicate<int[]> condition = condition(statement);
    code.emit(
        (thread, r) -> {
          if (condition.test(r)) {
            thread.leave();
          }
        });
  }

  private Predicate<int[]> condition(Statement statement) {
    String shape = statement.shape();
    if (shape.endsWith("_relop()")) {
      Relation relation = Relation.named(statement.option(0));
      int[] slots =
          statement.operands(2).stream()
              .mapToInt(word -> operands.input(word).lane(0, SourceOperand.Kind.FLOAT))
              .toArray();
      return r ->
          relation.holds(FloatInstructions.read(r[slots[0]]), FloatInstructions.read(r[slots[1]]));
    }
    if (!shape.contains("_logical")) {
      statement.operands(0);
      return r -> true;
    }
    int slot = operands.input(statement.operand()).lane(0, SourceOperand.Kind.UNKNOWN);
    return shape.endsWith("nz") ? r -> r[slot] != 0 : r -> r[slot] == 0;
  }

  private void jump(Predicate<int[]> condition, Code.Label target) {
    code.emit(
        (thread, r) -> {
          if (condition.test(r)) {
            thread.jump(target.index);
          }
        });
  }
}
