package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import java.util.List;

/** Phrases that several messages use. */
public final class Wording {
  private Wording() {}

  /** A type with its article: "an int", "a Register". */
  public static String a(Type type) {
    if (type.isRecord() && type.classes().size() != 1) {
      return type.classes().isEmpty() ? "a def" : "a def of the classes " + type;
    }
    String name = type.toString();
    return type.kind == Type.Kind.UNSET
        ? "unset"
        : ("aeioAEIO".indexOf(name.charAt(0)) >= 0 ? "an " : "a ") + name;
  }

  /** "x is an int". */
  public static String whatItIs(Term value) {
    boolean hasNoClass = value.type().isRecord() && value.type().classes().isEmpty();
    return value.describe() + " is " + a(value.type()) + (hasNoClass ? " with no class" : "");
  }

  public static String record(Entity record) {
    List<Entity> parents = record.ancestry.parents();
    return record.isAnonymous && !parents.isEmpty()
        ? "an instance of '" + parents.get(0).name + "'"
        : "'" + record.describe() + "'";
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
