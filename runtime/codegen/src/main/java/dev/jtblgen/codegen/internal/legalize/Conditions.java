package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.mc.select.Condition;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Facts about the conditions of comparisons. */
final class Conditions {
  private static final Map<Condition, Condition> SWAPPED = table("LT GT LE GE");
  private static final Map<Condition, Condition> OTHER_STRICTNESS = table("LT LE GT GE");
  private static final Map<Condition, Condition> OPPOSITE_RELATION = table("EQ NE LT GE GT LE");

  private Conditions() {}

  static boolean isSigned(Condition condition) {
    return unsigned(condition) != condition;
  }

  /** The condition that holds exactly when this one does not. */
  static Condition inverse(Condition condition, boolean ofFloats) {
    if (condition == Condition.SETO || condition == Condition.SETUO) {
      return condition == Condition.SETO ? Condition.SETUO : Condition.SETO;
    }
    Condition opposite = OPPOSITE_RELATION.getOrDefault(condition, condition);
    return ofFloats
        ? Condition.valueOf(
            (condition.name().startsWith("SETO") ? "SETU" : "SETO") + relationOf(opposite))
        : opposite;
  }

  /** The same condition for operands in the other order. */
  static Condition swapped(Condition condition) {
    return SWAPPED.getOrDefault(condition, condition);
  }

  /** Less or equal for less, and so on. */
  static Condition withOtherStrictness(Condition condition) {
    return OTHER_STRICTNESS.getOrDefault(condition, condition);
  }

  private static String relationOf(Condition condition) {
    return condition.name().substring(condition.name().length() - 2);
  }

  /** {@code pairs} lists relations, each beside the one that replaces it. */
  private static Map<Condition, Condition> table(String pairs) {
    List<String> relations = List.of(pairs.split(" "));
    Map<Condition, Condition> table = new EnumMap<>(Condition.class);
    for (Condition each : Condition.values()) {
      int index = relations.indexOf(relationOf(each));
      if (index >= 0) {
        table.put(
            each,
            Condition.valueOf(
                each.name().substring(0, each.name().length() - 2) + relations.get(index ^ 1)));
      }
    }
    return table;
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
