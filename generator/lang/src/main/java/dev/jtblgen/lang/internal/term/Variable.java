package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * A name whose value is not known yet.
 *
 * <p>Variables are matched by name, not by declaration. So a loop variable also replaces an
 * inherited reference to a field of the same name, which is what llvm-tblgen does.
 */
public final class Variable extends Term {
  public final Symbol name;
  private final Type type;

  /**
   * Whether this stands for the generated name of a record, which may change until it is finished.
   */
  public final boolean isGeneratedName;

  /**
   * A variable of the kind {@link #ARGUMENT}, {@link #ITERATOR}, {@link #FIELD} or {@link
   * #POISONED}.
   */
  public Variable(Symbol name, Type type, int kind) {
    this(name, type, kind, false);
  }

  private Variable(Symbol name, Type type, int kind, boolean isGeneratedName) {
    super(Shape.leaf(kind | OPEN));
    this.name = name;
    this.type = type;
    this.isGeneratedName = isGeneratedName;
  }

  public static Variable generatedName(Symbol name) {
    return new Variable(name, Type.STRING, FIELD, true);
  }

  @Override
  public Type type() {
    return type;
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof Variable other && name == other.name && type.equals(other.type);
  }

  @Override
  public int hashCode() {
    return name.id * 0x9E3779B9;
  }
}
