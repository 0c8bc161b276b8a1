package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.mc.select.Condition;
import java.util.List;

/** Facts about the conditions of comparisons. */
final class Conditions {
  private Conditions() {}

  static boolean isSigned(Condition condition) {
    return unsigned(condition) != condition;
  }

  /** The condition that holds exactly when this one does not. */
  static Condition inverse(Condition condition, boolean ofFloats) {
    String name = condition.name().substring("SET".length());
    if (name.equals("O") || name.equals("UO")) {
      return name.equals("O") ? Condition.SETUO : Condition.SETO;
    }
    String order = prefixOf(condition);
    String opposite = ofFloats ? (order.equals("O") ? "U" : "O") : order;
    return replace(condition, opposite, "EQ NE LT GE GT LE");
  }

  /** The same condition for operands in the other order. */
  static Condition swapped(Condition condition) {
    return replace(condition, prefixOf(condition), "LT GT LE GE");
  }

  /** Less or equal for less, and so on. */
  static Condition withOtherStrictness(Condition condition) {
    return replace(condition, prefixOf(condition), "LT LE GT GE");
  }

  private static String prefixOf(Condition condition) {
    return condition
        .name()
        .substring("SET".length(), Math.max("SET".length(), condition.name().length() - 2));
  }

  /** {@code pairs} lists relations, each beside the one that replaces it. */
  private static Condition replace(Condition condition, String prefix, String pairs) {
    List<String> relations = List.of(pairs.split(" "));
    int index = relations.indexOf(condition.name().substring(condition.name().length() - 2));
    return index < 0 ? condition : Condition.valueOf("SET" + prefix + relations.get(index ^ 1));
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
