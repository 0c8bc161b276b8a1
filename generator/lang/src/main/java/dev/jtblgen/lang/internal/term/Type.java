package dev.jtblgen.lang.internal.term;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The type of a value. A record type is a set of classes. */
public final class Type {
  public enum Kind {
    /** The type of {@code ?}, which fits everywhere. */
    UNSET,
    BIT,
    BITS,
    INT,
    STRING,
    DAG,
    LIST,
    RECORD
  }

  public static final Type UNSET = simple(Kind.UNSET);
  public static final Type BIT = simple(Kind.BIT);
  public static final Type INT = simple(Kind.INT);
  public static final Type STRING = simple(Kind.STRING);
  public static final Type DAG = simple(Kind.DAG);
  public static final Type ANY_RECORD = simple(Kind.RECORD);
  public static final Type INT_LIST = listOf(INT);

  public final Kind kind;

  /** The number of bits; for a list, how many lists are nested. */
  public final int width;

  private final @Nullable Type element;

  /** In name order. */
  private final List<Entity> classes;

  private Type(Kind kind, int width, @Nullable Type element, List<Entity> classes) {
    this.kind = kind;
    this.width = width;
    this.element = element;
    this.classes = classes;
  }

  private static Type simple(Kind kind) {
    return new Type(kind, 0, null, List.of());
  }

  public static Type bits(int width) {
    return new Type(Kind.BITS, width, null, List.of());
  }

  public static Type listOf(Type element) {
    return new Type(Kind.LIST, element.isList() ? element.width + 1 : 1, element, List.of());
  }

  public static Type recordOf(Collection<Entity> classes) {
    Entity[] sorted = classes.toArray(new Entity[0]);
    Arrays.sort(sorted, Entity.NameOrder.BYTES);
    return new Type(Kind.RECORD, 0, null, List.of(sorted));
  }

  public Type element() {
    return requireNonNull(element);
  }

  public List<Entity> classes() {
    return classes;
  }

  public boolean isList() {
    return kind == Kind.LIST;
  }

  public boolean isRecord() {
    return kind == Kind.RECORD;
  }

  public boolean isBits() {
    return kind == Kind.BITS;
  }

  public boolean isNumber() {
    return kind == Kind.INT || kind == Kind.BIT || kind == Kind.BITS;
  }

  /** Whether a value of this type is one of the other type as it stands. */
  public boolean isA(Type other) {
    if (kind != other.kind) {
      return false;
    }
    return switch (kind) {
      case BITS -> width == other.width;
      case LIST -> element().isA(other.element());
      case RECORD -> derivesFromAll(other.classes);
      default -> true;
    };
  }

  /** Whether some values of this type can be converted to the other. */
  public boolean convertsTo(Type other) {
    return switch (kind) {
      case INT -> other.isNumber();
      case BIT -> other.isNumber() && (!other.isBits() || other.width == 1);
      case BITS -> other.kind == Kind.INT || (other.kind == Kind.BIT && width == 1) || isA(other);
      case LIST -> other.isList() && element().convertsTo(other.element());
      default -> isA(other);
    };
  }

  /** The type that values of both types can take, if any. */
  public @Nullable Type commonWith(Type other) {
    if (equals(other)) {
      return this;
    } else if (isRecord() && other.isRecord()) {
      return commonClasses(other);
    } else if (convertsTo(other)) {
      return other;
    } else if (other.convertsTo(this)) {
      return this;
    }
    Type elements = isList() && other.isList() ? element().commonWith(other.element()) : null;
    return elements == null ? null : listOf(elements);
  }

  private Type commonClasses(Type other) {
    List<Entity> common = new ArrayList<>();
    Set<Entity> seen = new HashSet<>();
    Deque<Entity> pending = new ArrayDeque<>(classes);
    while (!pending.isEmpty()) {
      Entity candidate = pending.pop();
      if (seen.add(candidate)) {
        if (other.derivesFrom(candidate)) {
          common.add(candidate);
        } else {
          pending.addAll(candidate.ancestry.parents());
        }
      }
    }
    return common.equals(classes) ? this : recordOf(common);
  }

  private boolean derivesFromAll(List<Entity> required) {
    for (int i = 0; i < required.size(); i++) {
      if (!derivesFrom(required.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean derivesFrom(Entity ancestor) {
    for (int i = 0; i < classes.size(); i++) {
      if (classes.get(i) == ancestor || classes.get(i).ancestry.contains(ancestor)) {
        return true;
      }
    }
    return false;
  }

  /** Whether an earlier error left one of the classes without all its parents and fields. */
  public boolean isDamaged() {
    if (isList()) {
      return element().isDamaged();
    }
    for (Entity member : classes) {
      if (member.isDamaged) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return this == object
        || (object instanceof Type other
            && kind == other.kind
            && width == other.width
            && Objects.equals(element, other.element)
            && classes.equals(other.classes));
  }

  @Override
  public int hashCode() {
    return (kind.hashCode() * 31 + width) * 31 + classes.size();
  }

  @Override
  public String toString() {
    Type innermost = this;
    while (innermost.isList()) {
      innermost = innermost.element();
    }
    return switch (kind) {
      case UNSET -> "?";
      case BITS -> "bits<" + width + ">";
      case LIST -> "list<".repeat(width) + innermost + ">".repeat(width);
      case RECORD -> classNames();
      case BIT -> "bit";
      case INT -> "int";
      case STRING -> "string";
      case DAG -> "dag";
    };
  }

  private String classNames() {
    if (classes.size() == 1) {
      return classes.get(0).name;
    }
    StringJoiner names = new StringJoiner(", ", "{", "}");
    for (Entity member : classes) {
      names.add(member.name);
    }
    return names.toString();
  }
}
