package dev.jtblgen.model.internal.behaviour;

import java.util.ArrayList;
import java.util.List;

/** A checked value or step, in which fragments are expanded and every type is known. */
record Expr(String head, Type type, boolean isAtom, List<Expr> operands) {
  static Expr atom(String text, Type type) {
    return new Expr(text, type, true, List.of());
  }

  /** A name that the runtime looks up, such as that of a class. */
  static Expr word(String text) {
    return atom(text, Type.NONE);
  }

  static Expr number(long value, Type type) {
    return atom(value + ":" + type, type);
  }

  /** A value. Its type is spelled unless it is that of the last operand. */
  static Expr of(String head, Type type, List<Expr> operands) {
    boolean isImplied = !operands.isEmpty() && operands.get(operands.size() - 1).type.equals(type);
    return new Expr(isImplied ? head : head + ":" + type, type, false, List.copyOf(operands));
  }

  static Expr of(String head, Type type, Expr... operands) {
    return of(head, type, List.of(operands));
  }

  static Expr step(String head, List<Expr> operands) {
    return new Expr(head, Type.NONE, false, List.copyOf(operands));
  }

  static Expr step(String head, Expr... operands) {
    return step(head, List.of(operands));
  }

  /** One step for any number. */
  static Expr inOrder(List<Expr> steps) {
    List<Expr> all = steps.stream().flatMap(each -> each.steps().stream()).toList();
    return all.size() == 1 ? all.get(0) : step("do", all);
  }

  /** The steps that this step consists of. */
  List<Expr> steps() {
    return !isAtom && head.equals("do") ? operands : List.of(this);
  }

  /** This value, computed after some steps. */
  Expr after(List<Expr> steps) {
    List<Expr> all = new ArrayList<>(inOrder(steps).steps());
    all.add(this);
    return all.size() == 1 ? this : of("then", type, all);
  }

  /** This integer, cut or extended with zeros. */
  Expr resized(Type to) {
    return to.equals(type) ? this : of(to.bits() < type.bits() ? "trunc" : "zext", to, this);
  }

  /** The head without its type. */
  String name() {
    int colon = head.indexOf(':');
    return colon < 0 ? head : head.substring(0, colon);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    print(text);
    return text.toString();
  }

  private void print(StringBuilder text) {
    text.append(isAtom ? "" : "(").append(head);
    operands.forEach(each -> each.print(text.append(' ')));
    text.append(isAtom ? "" : ")");
  }
}
