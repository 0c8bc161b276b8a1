package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The names of the module, of a function or of a block in braces. */
final class Scope {
  /** {@code %r<100>}: its registers get slots only when they are used. */
  private record Family(int count, Supplier<Symbol> register) {}

  private final @Nullable Scope parent;
  private final Map<String, Symbol> symbols = new HashMap<>();
  private final Map<String, Family> families = new HashMap<>();
  private final Map<String, Integer> labels = new HashMap<>();
  private final List<Label> references = new ArrayList<>();

  Scope(@Nullable Scope parent) {
    this.parent = parent;
  }

  void declare(Token name, Symbol symbol) {
    if (symbols.putIfAbsent(name.text(), symbol) != null) {
      throw declaredTwice(name);
    }
  }

  void declareFamily(Token prefix, int count, Supplier<Symbol> register) {
    if (families.putIfAbsent(prefix.text(), new Family(count, register)) != null) {
      throw declaredTwice(prefix);
    }
  }

  void defineLabel(Token name, int stepIndex) {
    if (labels.putIfAbsent(name.text(), stepIndex) != null) {
      throw declaredTwice(name);
    }
  }

  Label referToLabel(Token name) {
    Label label = new Label(name);
    references.add(label);
    return label;
  }

  /** Binds the labels used in this scope, and leaves the rest to the enclosing one. */
  void close() {
    for (Label label : references) {
      Integer index = labels.get(label.name().text());
      if (index != null) {
        label.bind(index);
      } else if (parent != null && parent.parent != null) {
        parent.references.add(label);
      } else {
        throw label.name().error("the label '" + label.name().text() + "' is not defined");
      }
    }
  }

  Symbol resolve(Token name) {
    Symbol symbol = find(name.text());
    if (symbol == null) {
      throw name.error("'" + name.text() + "' is not declared");
    }
    return symbol;
  }

  @Nullable Symbol find(String name) {
    Symbol symbol = findHere(name);
    return symbol != null || parent == null ? symbol : parent.find(name);
  }

  @Nullable Symbol findHere(String name) {
    Symbol symbol = symbols.get(name);
    int split = name.length();
    while (symbol == null
        && --split > Math.max(0, name.length() - 10)
        && Character.isDigit(name.charAt(split))) {
      Family family = families.get(name.substring(0, split));
      boolean canonical = name.charAt(split) != '0' || split == name.length() - 1;
      if (family != null && canonical && Integer.parseInt(name.substring(split)) < family.count()) {
        symbol = family.register().get();
        symbols.put(name, symbol);
      }
    }
    return symbol;
  }

  private static Fault declaredTwice(Token name) {
    return name.error("'" + name.text() + "' is declared twice");
  }
}
