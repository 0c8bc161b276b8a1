package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.mc.select.Condition;

/** Facts about the conditions of integer comparisons. */
final class Conditions {
  private Conditions() {}

  static boolean isSigned(Condition condition) {
    return unsigned(condition) != condition;
  }

  static Condition unsigned(Condition condition) {
    return switch (condition) {
      case SETLT -> Condition.SETULT;
      case SETLE -> Condition.SETULE;
      case SETGT -> Condition.SETUGT;
      case SETGE -> Condition.SETUGE;
      default -> condition;
    };
  }
}
