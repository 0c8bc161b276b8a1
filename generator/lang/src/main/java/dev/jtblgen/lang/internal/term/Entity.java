package dev.jtblgen.lang.internal.term;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class, a def, or the prototype of defs in a loop or multiclass. It changes only while it is
 * built.
 */
public final class Entity {
  /** Orders of names. */
  public enum NameOrder implements Comparator<Entity> {
    BYTES,
    NUMERIC;

    @Override
    public int compare(Entity first, Entity second) {
      return this == BYTES
          ? first.name.compareTo(second.name)
          : ByteStrings.compareNumerically(first.name, second.name);
    }
  }

  private static final Term[] NO_VALUES = {};

  /** The name as bytes; empty until a def is finished. */
  public String name = "";

  public Term nameTerm;
  public final boolean isAnonymous;
  public long at;

  /** The index among the classes, or among the defs, in the order made. */
  public int ordinal = -1;

  public Ancestry ancestry;
  public Layout layout;

  /** One for each slot of the layout; the array may be longer. */
  public Term[] values = NO_VALUES;

  public List<Check> checks = List.of();
  public @Nullable History history;
  public @Nullable Expansion expansion;

  /** For a def that an expression made, the arguments of {@code Class<...>}. */
  public Term @Nullable [] arguments;

  /**
   * Whether it lacks a parent or a field because of an error, so that its uses must give no further
   * errors.
   */
  public boolean isDamaged;

  private @Nullable Template template;
  private @Nullable DefTerm reference;

  public Entity(Term nameTerm, boolean isAnonymous, long at, Ancestry ancestry, Layout layout) {
    this.nameTerm = nameTerm;
    this.isAnonymous = isAnonymous;
    this.at = at;
    this.ancestry = ancestry;
    this.layout = layout;
  }

  /** Makes this a class. */
  public void makeClass(String className, Variable recordName) {
    name = className;
    template = new Template(className, recordName, Type.recordOf(List.of(this)));
  }

  public boolean isClass() {
    return template != null;
  }

  public Template template() {
    return requireNonNull(template);
  }

  public DefTerm reference() {
    if (reference == null) {
      reference = new DefTerm(this);
    }
    return reference;
  }

  /** A def made from this prototype. */
  public Entity copy() {
    Entity copy = new Entity(nameTerm, isAnonymous, at, ancestry, layout);
    copy.values = Terms.copyOf(values, layout.size());
    copy.checks = checks;
    copy.history = history;
    copy.expansion = expansion;
    copy.isDamaged = isDamaged;
    return copy;
  }

  /** Adds an unset field, and returns its index. */
  public int declare(Layout.Slot slot) {
    int index = layout.size();
    layout = layout.plus(slot);
    if (index == values.length) {
      values = Terms.copyOf(values, index + 4 + index / 4);
    }
    values[index] = Conversions.unset(slot.type());
    return index;
  }

  public void addCheck(Check check) {
    if (checks.isEmpty()) {
      checks = new ArrayList<>(1);
    }
    checks.add(check);
  }

  public @Nullable Term valueOf(Symbol field) {
    int index = layout.indexOf(field);
    return index < 0 ? null : values[index];
  }

  /** The name for a message, also while it is not finished. */
  public String describe() {
    return nameTerm instanceof StringTerm text
        ? ByteStrings.decode(text.bytes)
        : nameTerm.describe();
  }

  /** The last step that gave a field its value, here or in a class. */
  public History.@Nullable Assigned lastAssignment(Symbol field) {
    History step = history;
    while (step != null) {
      if (step instanceof History.Assigned assigned && assigned.field() == field) {
        return assigned;
      }
      boolean descends =
          step instanceof History.Inherited inherited
              && inherited.parent().layout.indexOf(field) >= 0;
      step = descends ? ((History.Inherited) step).parent().history : step.earlier();
    }
    return null;
  }
}
