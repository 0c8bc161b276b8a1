package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.lang.diagnostic.Severity;
import dev.jtblgen.lang.internal.base.Suggestions;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.Expansion;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A def or a class. Immutable and thread-safe; a load has one object for each record, so {@code ==}
 * compares them.
 *
 * <p>A {@code get} method throws {@link DiagnosticException} if the field is absent, unset or of
 * another type. A {@code find} method returns empty if it is absent or unset, and throws only for
 * another type. The exception's error is located where the field got its value.
 */
public final class Definition {
  /** The order in which the records were made. */
  public static final Comparator<Definition> DEFINITION_ORDER = DefinitionOrder.MADE;

  /** Name order in which runs of digits count as numbers: R2 comes before R10. */
  public static final Comparator<Definition> NUMERIC_NAME_ORDER = DefinitionOrder.NUMERIC_NAME;

  final RecordSet records;
  final Entity entity;

  /** Decoded when it is first asked for. Threads that race here get equal strings. */
  private @Nullable String name;

  Definition(RecordSet records, Entity entity) {
    this.records = records;
    this.entity = entity;
  }

  /** The name; {@code anonymous_N} if the source gave none. */
  public String name() {
    String known = name;
    if (known == null) {
      known = ByteStrings.decode(entity.name);
      name = known;
    }
    return known;
  }

  /** Whether the source gave no name. */
  public boolean isAnonymous() {
    return entity.isAnonymous;
  }

  /**
   * The template arguments, as far as they were given, if {@code Class<...>} in an expression made
   * this def. Empty for a def that a statement made.
   */
  public Optional<List<Value>> instanceArguments() {
    Term[] arguments = entity.arguments;
    return arguments == null
        ? Optional.empty()
        : Optional.of(new LazyList<>(arguments.length, index -> records.view(arguments[index])));
  }

  /** Whether this is a class. */
  public boolean isClass() {
    return entity.isClass();
  }

  /** Whether this derives from the class, directly or not. */
  public boolean isSubclassOf(String className) {
    Entity parent = records.load.classes().get(className);
    return parent != null && entity.ancestry.contains(parent);
  }

  /** The names of all superclasses, each after its own superclasses. */
  public List<String> superclasses() {
    return entity.ancestry.superclasses().stream().map(parent -> parent.name).distinct().toList();
  }

  /** The names of the classes that this lists as its parents, in that order. */
  public List<String> directSuperclasses() {
    return entity.ancestry.parents().stream().map(parent -> parent.name).toList();
  }

  /** The fields, in the order of their first declaration. */
  public List<Field> fields() {
    return new LazyList<>(entity.layout.size(), this::fieldAt);
  }

  /** Whether there is such a field, set or not. */
  public boolean hasField(String field) {
    return slotOf(field) >= 0;
  }

  /** A field, set or not. */
  public Optional<Field> field(String field) {
    int slot = slotOf(field);
    return slot < 0 ? Optional.empty() : Optional.of(fieldAt(slot));
  }

  /**
   * The name in the {@code def} or {@code class} statement, or the place of an anonymous record.
   */
  public Span span() {
    return records.load.sources().span(entity.at);
  }

  /**
   * The {@code defm} statements that led to this def, the innermost first, as notes for a
   * diagnostic.
   */
  public List<Note> instantiationChain() {
    return Expansion.chain(entity.expansion).stream()
        .map(step -> step.toNote(records.load.sources()))
        .toList();
  }

  /** The comment of the outermost {@code defm} that has one, or else of the record; or empty. */
  public String comment() {
    for (Expansion step = entity.expansion; step != null; step = step.inner()) {
      String comment = step.kind() == Expansion.Kind.PARENT ? "" : records.commentAt(step.at());
      if (!comment.isEmpty()) {
        return comment;
      }
    }
    return records.commentAt(entity.at);
  }

  /**
   * The expression that last gave the field its value; {@link #span()} if there is no such field.
   */
  public Span spanOf(String field) {
    return new Origins(this).spanOf(field);
  }

  /** Every declaration and {@code let} of the field, in the order applied. */
  public List<Assignment> assignments(String field) {
    return new Origins(this).assignments(field);
  }

  /** The last assignment of the whole field and the later ones that add to it, the latest first. */
  public List<Assignment> effectiveAssignments(String field) {
    return new Origins(this).effectiveAssignments(field);
  }

  /** An error at this record, with its instantiation chain. */
  public Diagnostic error(String tag, String message) {
    return Diagnostic.error(tag, span(), message).withNotes(instantiationChain());
  }

  /** A warning at this record, with its instantiation chain. */
  public Diagnostic warning(String tag, String message) {
    return Diagnostic.warning(tag, span(), message).withNotes(instantiationChain());
  }

  /**
   * An error about a field. It is placed at the field's value if the record sets that itself, and
   * otherwise at the record, with a note at the class that set it.
   */
  public Diagnostic errorAt(String field, String tag, String message) {
    return new Origins(this).diagnose(field, Severity.ERROR, tag, message);
  }

  /** A warning about a field, placed as by {@link #errorAt}. */
  public Diagnostic warningAt(String field, String tag, String message) {
    return new Origins(this).diagnose(field, Severity.WARNING, tag, message);
  }

  /** The value of a field, which may be unset. Throws if there is no such field. */
  public Value getValue(String field) {
    int slot = slotOf(field);
    if (slot < 0) {
      throw new DiagnosticException(
          error(
              "missing-field",
              "'"
                  + name()
                  + "' has no field '"
                  + field
                  + "'"
                  + Suggestions.didYouMean(field, entity.layout.names())));
    }
    return records.view(entity.values[slot]);
  }

  /** A string or code field. */
  public String getString(String field) {
    return FieldKind.TEXT.get(this, field);
  }

  /** An int field, or a bit or bits field whose bits are all known. */
  public long getInt(String field) {
    return FieldKind.NUMBER.get(this, field);
  }

  /** A bit field, or another number that is 0 or 1. */
  public boolean getBit(String field) {
    return FieldKind.BIT.get(this, field);
  }

  /** A bits field; its bits may be unset. */
  public Value.Bits getBits(String field) {
    return FieldKind.BITS.get(this, field);
  }

  /** A field that holds a def. */
  public Definition getDef(String field) {
    return FieldKind.DEF.get(this, field);
  }

  /** A dag field. */
  public Value.Dag getDag(String field) {
    return FieldKind.DAG.get(this, field);
  }

  /** A list field. */
  public List<Value> getList(String field) {
    return FieldKind.LIST.get(this, field);
  }

  /** A list of defs. */
  public List<Definition> getDefs(String field) {
    return FieldKind.DEFS.get(this, field);
  }

  /** A list of strings. */
  public List<String> getStrings(String field) {
    return FieldKind.TEXTS.get(this, field);
  }

  /** A list of numbers. */
  public List<Long> getInts(String field) {
    return FieldKind.NUMBERS.get(this, field);
  }

  /** A list of dags. */
  public List<Value.Dag> getDags(String field) {
    return FieldKind.DAGS.get(this, field);
  }

  /** The value of a field that is present and not {@code ?}. */
  public Optional<Value> findValue(String field) {
    int slot = slotOf(field);
    return slot < 0 || entity.values[slot] instanceof UnsetTerm
        ? Optional.empty()
        : Optional.of(records.view(entity.values[slot]));
  }

  /** As {@link #getString}, if set. */
  public Optional<String> findString(String field) {
    return FieldKind.TEXT.find(this, field);
  }

  /** As {@link #getInt}, if set; bits that are all unset count as unset. */
  public OptionalLong findInt(String field) {
    Optional<Long> number = FieldKind.NUMBER.find(this, field);
    return number.isPresent() ? OptionalLong.of(number.get()) : OptionalLong.empty();
  }

  /** As {@link #getBit}, if set. */
  public Optional<Boolean> findBit(String field) {
    return FieldKind.BIT.find(this, field);
  }

  /** As {@link #getBits}, if present. */
  public Optional<Value.Bits> findBits(String field) {
    return FieldKind.BITS.find(this, field);
  }

  /** As {@link #getDef}, if set. */
  public Optional<Definition> findDef(String field) {
    return FieldKind.DEF.find(this, field);
  }

  /** As {@link #getDag}, if set. */
  public Optional<Value.Dag> findDag(String field) {
    return FieldKind.DAG.find(this, field);
  }

  /** As {@link #getList}, if set. */
  public Optional<List<Value>> findList(String field) {
    return FieldKind.LIST.find(this, field);
  }

  /** As {@link #getDefs}, if set. */
  public Optional<List<Definition>> findDefs(String field) {
    return FieldKind.DEFS.find(this, field);
  }

  /** As {@link #getStrings}, if set. */
  public Optional<List<String>> findStrings(String field) {
    return FieldKind.TEXTS.find(this, field);
  }

  /** As {@link #getInts}, if set. */
  public Optional<List<Long>> findInts(String field) {
    return FieldKind.NUMBERS.find(this, field);
  }

  int slotOf(String field) {
    Symbol symbol = records.load.symbols().find(field);
    return symbol == null ? -1 : entity.layout.indexOf(symbol);
  }

  private Field fieldAt(int index) {
    Layout.Slot slot = entity.layout.slot(index);
    return new Field(
        slot.name().text,
        slot.type().toString(),
        slot.hasFieldKeyword(),
        records.view(entity.values[index]));
  }

  /** The same in every run, so that the order of a hash table of definitions is too. */
  @Override
  public int hashCode() {
    return entity.name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** Returns the name. */
  @Override
  public String toString() {
    return name();
  }

  /**
   * The parents as they are written, with their template arguments, in the order of {@link
   * #directSuperclasses()}.
   */
  public List<Span> parentSpans() {
    return new Origins(this).parentSpans();
  }
}
