package dev.jtblgen.lang.internal.term;

import dev.jtblgen.lang.internal.base.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The template arguments of a class or multiclass. */
public final class Template {
  /** One template argument. */
  public static final class Parameter {
    public final Symbol name;
    public final Variable variable;
    public final long at;

    /** The default as declared, or unset. */
    public Term fallback;

    /** A default that holds {@code ?} anywhere is no default. */
    public boolean isRequired = true;

    public boolean isUsed;

    public Parameter(Symbol name, Variable variable, long at) {
      this.name = name;
      this.variable = variable;
      this.at = at;
      this.fallback = Conversions.unset(variable.type());
    }
  }

  public final String name;
  public final List<Parameter> parameters = new ArrayList<>();

  /** The implicit argument {@code NAME}. */
  public final Variable recordName;

  /** The type that names this class. */
  public final Type instanceType;

  /** Whether the definition has been read to its end. */
  public boolean isComplete;

  /** Whether it was used as a value before that, as a recursive class is. */
  public boolean isRecursive;

  /** Whether some of the parameters were lost to an error. */
  public boolean isDamaged;

  /** Whether an error cost this multiclass some of its defs. */
  public boolean hasLostDefs;

  private final Map<Symbol, Integer> indices = new HashMap<>();

  public Template(String name, Variable recordName, Type instanceType) {
    this.name = name;
    this.recordName = recordName;
    this.instanceType = instanceType;
  }

  public void add(Parameter parameter) {
    indices.put(parameter.name, parameters.size());
    parameters.add(parameter);
  }

  /** The index of a parameter, or -1. */
  public int indexOf(Symbol parameter) {
    return indices.getOrDefault(parameter, -1);
  }

  public List<String> names() {
    return parameters.stream().map(parameter -> parameter.name.text).toList();
  }
}
