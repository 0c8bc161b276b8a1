package dev.jtblgen.lang.internal.base;

import java.util.HashSet;
import java.util.Set;

/**
 * The names that statements with errors would have defined. A use of such a name gives no further
 * error.
 */
public final class PoisonedNames {
  private final Set<String> exact = new HashSet<>();
  private final Set<String> defPrefixes = new HashSet<>();
  private boolean isEverything;

  public void add(String name) {
    exact.add(name);
  }

  /** For a defm or a pasted name, of which only the start is known; that may be empty. */
  public void addDefsStartingWith(String prefix) {
    defPrefixes.add(prefix);
  }

  /** For text that could not be read at all. */
  public void addEverything() {
    isEverything = true;
  }

  public void addAll(PoisonedNames other) {
    exact.addAll(other.exact);
    defPrefixes.addAll(other.defPrefixes);
    isEverything |= other.isEverything;
  }

  /** Whether a class, multiclass, type or variable of this name may be lost. */
  public boolean has(String name) {
    return isEverything || exact.contains(name);
  }

  public boolean hasDef(String name) {
    return has(name) || defPrefixes.stream().anyMatch(name::startsWith);
  }

  public boolean isEverything() {
    return isEverything;
  }
}
