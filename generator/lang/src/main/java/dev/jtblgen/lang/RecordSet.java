package dev.jtblgen.lang;

import java.util.List;
import java.util.Optional;

/** The classes and defs of one load. Immutable and thread-safe. */
@SuppressWarnings({"DoNotCallSuggester", "UnusedVariable"})
public final class RecordSet {
  RecordSet() {}

  /** The def with this name. */
  public Optional<Definition> find(String name) {
    throw new UnsupportedOperationException();
  }

  /** The class with this name. Its fields hold their defaults. */
  public Optional<Definition> findClass(String name) {
    throw new UnsupportedOperationException();
  }

  /**
   * Every def, in the byte order of the names. Sort by {@link Definition#DEFINITION_ORDER} for
   * source order.
   */
  public List<Definition> defs() {
    throw new UnsupportedOperationException();
  }

  /** Every class, in the byte order of the names. */
  public List<Definition> classes() {
    throw new UnsupportedOperationException();
  }

  /**
   * The defs that derive from a class, in the byte order of the names; none if there is no such
   * class.
   */
  public List<Definition> derivedFrom(String className) {
    throw new UnsupportedOperationException();
  }

  /** The value of a top-level {@code defvar} or {@code defset}. */
  public Optional<Value> global(String name) {
    throw new UnsupportedOperationException();
  }
}
