package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Template;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Terms;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values for template arguments and loop variables. Immutable. */
public final class Bindings {
  static final Bindings NONE = new Bindings(new Symbol[0], new Term[0], new boolean[0], 0);

  private static final int LONGEST_SCAN = 48;

  private final Symbol[] names;
  final Term[] values;

  /** Which values are defaults, and so may mention the other arguments. */
  final boolean[] isDefault;

  /** The flags of the terms that may mention one of the names. */
  final int mask;

  private final @Nullable Map<Symbol, Integer> indices;

  private Bindings(Symbol[] names, Term[] values, boolean[] isDefault, int mask) {
    this.names = names;
    this.values = values;
    this.isDefault = isDefault;
    this.mask = mask;
    this.indices = names.length > LONGEST_SCAN && mask == Term.ARGUMENT ? index(names) : null;
  }

  private static Map<Symbol, Integer> index(Symbol[] names) {
    Map<Symbol, Integer> indices = new HashMap<>();
    for (int i = 0; i < names.length; i++) {
      indices.put(names[i], i);
    }
    return indices;
  }

  /**
   * Binds the parameters of a template.
   *
   * @param positions as in {@link ClassCall#positions}
   * @param recordName the value of {@code NAME}; llvm-tblgen leaves it unbound in a class call
   */
  public static Bindings of(
      Template template, int[] positions, Term[] arguments, @Nullable Term recordName) {
    int count = template.parameters.size();
    int total = recordName == null ? count : count + 1;
    Symbol[] names = new Symbol[total];
    Term[] values = new Term[total];
    boolean[] isDefault = new boolean[total];
    for (int i = 0; i < count; i++) {
      Template.Parameter parameter = template.parameters.get(i);
      names[i] = parameter.variable.name;
      values[i] = parameter.fallback;
      isDefault[i] = true;
    }
    for (int i = 0; i < positions.length; i++) {
      int index = positions[i] < 0 ? ~positions[i] : positions[i];
      values[index] = arguments[i];
      isDefault[index] = false;
    }
    if (recordName != null) {
      names[count] = template.recordName.name;
      values[count] = recordName;
    }
    return new Bindings(names, values, isDefault, Term.ARGUMENT);
  }

  /**
   * These bindings and one for an iteration variable, which wins over an earlier one of its name.
   */
  Bindings plus(Symbol variable, Term value) {
    int count = names.length;
    Symbol[] moreNames = new Symbol[count + 1];
    System.arraycopy(names, 0, moreNames, 0, count);
    Term[] moreValues = Terms.copyOf(values, count + 1);
    moreNames[count] = variable;
    moreValues[count] = value;
    int kinds = Term.ITERATOR | (variable.isReadAsField ? Term.FIELD : 0);
    return new Bindings(moreNames, moreValues, Arrays.copyOf(isDefault, count + 1), mask | kinds);
  }

  int indexOf(Symbol name) {
    if (indices != null) {
      return indices.getOrDefault(name, -1);
    }
    int index = names.length - 1;
    while (index >= 0 && names[index] != name) {
      index--;
    }
    return index;
  }
}
