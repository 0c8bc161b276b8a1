package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A def or a class. Immutable and thread-safe; a load has one object for each record, so {@code ==}
 * compares them.
 *
 * <p>A {@code get} method throws {@link DiagnosticException} if the field is absent, unset or of
 * another type. A {@code find} method returns empty if it is absent or unset, and throws only for
 * another type. The exception's error is located where the field got its value.
 */
@SuppressWarnings({"DoNotCallSuggester", "UnusedVariable"})
public final class Definition {
  /** The order in which the records were made. */
  public static final Comparator<Definition> DEFINITION_ORDER = (a, b) -> 0;

  /** Name order in which runs of digits count as numbers: R2 comes before R10. */
  public static final Comparator<Definition> NUMERIC_NAME_ORDER = (a, b) -> 0;

  Definition() {}

  /** The name; {@code anonymous_N} if the source gave none. */
  public String name() {
    throw new UnsupportedOperationException();
  }

  /** Whether the source gave no name. */
  public boolean isAnonymous() {
    throw new UnsupportedOperationException();
  }

  /** Whether this is a class. */
  public boolean isClass() {
    throw new UnsupportedOperationException();
  }

  /** Whether this derives from the class, directly or not. */
  public boolean isSubclassOf(String className) {
    throw new UnsupportedOperationException();
  }

  /** The names of all superclasses, each after its own superclasses. */
  public List<String> superclasses() {
    throw new UnsupportedOperationException();
  }

  /** The names of the classes that this lists as its parents, in that order. */
  public List<String> directSuperclasses() {
    throw new UnsupportedOperationException();
  }

  /** The fields, in the order of their first declaration. */
  public List<Field> fields() {
    throw new UnsupportedOperationException();
  }

  /** Whether there is such a field, set or not. */
  public boolean hasField(String field) {
    throw new UnsupportedOperationException();
  }

  /** A field, set or not. */
  public Optional<Field> field(String field) {
    throw new UnsupportedOperationException();
  }

  /**
   * The name in the {@code def} or {@code class} statement, or the place of an anonymous record.
   */
  public Span span() {
    throw new UnsupportedOperationException();
  }

  /**
   * The {@code defm} statements that led to this def, the innermost first, as notes for a
   * diagnostic.
   */
  public List<Note> instantiationChain() {
    throw new UnsupportedOperationException();
  }

  /**
   * The expression that last gave the field its value; {@link #span()} if there is no such field.
   */
  public Span spanOf(String field) {
    throw new UnsupportedOperationException();
  }

  /** Every declaration and {@code let} of the field, in the order applied. */
  public List<Assignment> assignments(String field) {
    throw new UnsupportedOperationException();
  }

  /** An error at this record, with its instantiation chain. */
  public Diagnostic error(String tag, String message) {
    throw new UnsupportedOperationException();
  }

  /** A warning at this record, with its instantiation chain. */
  public Diagnostic warning(String tag, String message) {
    throw new UnsupportedOperationException();
  }

  /**
   * An error about a field. It is placed at the field's value if the record sets that itself, and
   * otherwise at the record, with a note at the class that set it.
   */
  public Diagnostic errorAt(String field, String tag, String message) {
    throw new UnsupportedOperationException();
  }

  /** A warning about a field, placed as by {@link #errorAt}. */
  public Diagnostic warningAt(String field, String tag, String message) {
    throw new UnsupportedOperationException();
  }

  /** The value of a field, which may be unset. Throws if there is no such field. */
  public Value getValue(String field) {
    throw new UnsupportedOperationException();
  }

  /** A string or code field. */
  public String getString(String field) {
    throw new UnsupportedOperationException();
  }

  /** An int field, or a bit or bits field whose bits are all known. */
  public long getInt(String field) {
    throw new UnsupportedOperationException();
  }

  /** A bit field, or another number that is 0 or 1. */
  public boolean getBit(String field) {
    throw new UnsupportedOperationException();
  }

  /** A bits field; its bits may be unset. */
  public Value.Bits getBits(String field) {
    throw new UnsupportedOperationException();
  }

  /** A field that holds a def. */
  public Definition getDef(String field) {
    throw new UnsupportedOperationException();
  }

  /** A dag field. */
  public Value.Dag getDag(String field) {
    throw new UnsupportedOperationException();
  }

  /** A list field. */
  public List<Value> getList(String field) {
    throw new UnsupportedOperationException();
  }

  /** A list of defs. */
  public List<Definition> getDefs(String field) {
    throw new UnsupportedOperationException();
  }

  /** A list of strings. */
  public List<String> getStrings(String field) {
    throw new UnsupportedOperationException();
  }

  /** A list of numbers. */
  public List<Long> getInts(String field) {
    throw new UnsupportedOperationException();
  }

  /** A list of dags. */
  public List<Value.Dag> getDags(String field) {
    throw new UnsupportedOperationException();
  }

  /** The value of a field that is present and not {@code ?}. */
  public Optional<Value> findValue(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getString}, if set. */
  public Optional<String> findString(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getInt}, if set; bits that are all unset count as unset. */
  public OptionalLong findInt(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getBit}, if set. */
  public Optional<Boolean> findBit(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getBits}, if present. */
  public Optional<Value.Bits> findBits(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getDef}, if set. */
  public Optional<Definition> findDef(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getDag}, if set. */
  public Optional<Value.Dag> findDag(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getList}, if set. */
  public Optional<List<Value>> findList(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getDefs}, if set. */
  public Optional<List<Definition>> findDefs(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getStrings}, if set. */
  public Optional<List<String>> findStrings(String field) {
    throw new UnsupportedOperationException();
  }

  /** As {@link #getInts}, if set. */
  public Optional<List<Long>> findInts(String field) {
    throw new UnsupportedOperationException();
  }
}
