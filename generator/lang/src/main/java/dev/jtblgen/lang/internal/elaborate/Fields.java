package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.syntax.Statement;
import dev.jtblgen.lang.internal.syntax.Statement.Let.Mode;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.History;
import dev.jtblgen.lang.internal.term.Layout;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares and sets the fields of records. */
final class Fields {
  /** A {@code let} whose value has been read. After an error there, the value is null. */
  record Binding(Statement.Let syntax, List<Integer> bits, @Nullable Term value) {}

  private final Context context;
  private final Values values;
  private final Lints lints;

  Fields(Context context, Values values, Lints lints) {
    this.context = context;
    this.values = values;
    this.lints = lints;
  }

  void declare(Entity record, Statement.FieldDeclaration declaration) {
    Symbol name = declaration.name();
    if (name.text.equals("NAME") || context.scope.defines(name)) {
      throw context.reporter.error(
          "duplicate-name",
          declaration.at(),
          "'"
              + name
              + (context.scope.defines(name) ? "' is already a variable here" : "' is reserved"));
    }
    Type type;
    try {
      type = context.resolve(declaration.type());
    } catch (Abort reported) {
      record.isDamaged = true;
      throw reported;
    }
    context.world.spend(type.width);
    int slot = record.layout.indexOf(name);
    if (slot < 0) {
      lints.newField(record, declaration, type);
      slot = record.declare(new Layout.Slot(name, type, declaration.hasFieldKeyword()));
    } else {
      Type existing = record.layout.slot(slot).type();
      Term reset = Conversions.store(Conversions.unset(type), existing, declaration.at());
      if (reset == null) {
        throw context.reporter.error(
            "type-mismatch",
            declaration.at(),
            "the field '" + name + "' is already " + Wording.a(existing));
      }
      record.values[slot] = reset;
    }
    Expression written = declaration.value();
    long valueAt = written == null ? declaration.at() : written.at();
    record.history =
        new History.Assigned(
            record.history, name, declaration.at(), valueAt, true, false, List.of());
    if (written != null) {
      store(record, slot, List.of(), values.attempt(written, type), declaration.at(), valueAt);
    }
  }

  /** Reads a binding of {@code let ... in}, where the field's type is not known yet. */
  Binding read(Statement.Let let) {
    try {
      return new Binding(let, values.slices().positions(let.bits()), values.of(let.value()));
    } catch (Abort reported) {
      return new Binding(let, List.of(), null);
    }
  }

  /** Carries out a {@code let} in a record's body. */
  Binding set(Entity record, Statement.Let let) {
    int slot = slotFor(record, let);
    List<Integer> bits = let.bits().isEmpty() ? List.of() : values.slices().positions(let.bits());
    Type type = record.layout.slot(slot).type();
    Binding binding =
        new Binding(
            let,
            bits,
            values.attempt(
                let.value(), !bits.isEmpty() && type.isBits() ? Type.bits(bits.size()) : type));
    apply(record, binding);
    return binding;
  }

  void apply(Entity record, Binding binding) {
    Statement.Let let = binding.syntax();
    int slot = slotFor(record, let);
    boolean concatenates = let.mode() != Mode.REPLACE;
    record.history =
        new History.Assigned(
            record.history,
            let.name(),
            let.at(),
            let.value().at(),
            false,
            concatenates,
            binding.bits());
    lints.fieldSet(let.name());
    Term value = binding.value();
    if (concatenates && value != null) {
      value = concatenate(record, slot, let, value);
    }
    store(record, slot, binding.bits(), value, let.at(), let.value().at());
  }

  /** The field's value after {@code let append} or {@code let prepend}; null after an error. */
  private @Nullable Term concatenate(Entity record, int slot, Statement.Let let, Term value) {
    Term old = record.values[slot];
    Type type = record.layout.slot(slot).type();
    if (old instanceof UnsetTerm && let.bits().isEmpty()) {
      return value;
    }
    Operator operator = concatenation(type, let);
    if (old.has(Term.POISONED)) {
      return null;
    }
    long at = let.value().at();
    Term added = value instanceof UnsetTerm ? null : Conversions.coerce(value, type, at);
    if (added == null) {
      throw context.mismatch(at, "the field '" + let.name() + "' is " + Wording.a(type), value);
    }
    return let.mode() == Mode.APPEND
        ? context.apply(operator, type, at, old, added)
        : context.apply(operator, type, at, added, old);
  }

  private Operator concatenation(Type type, Statement.Let let) {
    String subject = "'let " + let.mode().word() + "' ";
    if (!let.bits().isEmpty()) {
      throw context.reporter.error("type-mismatch", let.at(), subject + "cannot set a bit range");
    }
    return switch (type.kind) {
      case LIST -> Operator.LISTCONCAT;
      case STRING -> Operator.STRCONCAT;
      case DAG -> Operator.CON;
      default ->
          throw context.reporter.error(
              "type-mismatch",
              let.at(),
              subject
                  + "needs a list, string or dag, but the field '"
                  + let.name()
                  + "' is "
                  + Wording.a(type));
    };
  }

  private int slotFor(Entity record, Statement.Let let) {
    int slot = record.layout.indexOf(let.name());
    if (slot >= 0) {
      context.observer.fieldSet(record, let);
      return slot;
    } else if (record.isDamaged) {
      throw new Abort();
    }
    boolean isArgument = record.isClass() && record.template().indexOf(let.name()) >= 0;
    String advice = isArgument ? "; a template argument cannot be set" : "";
    Diagnostic error =
        Diagnostic.error(
            "unknown-field",
            context.reporter.span(let.at()),
            Wording.record(record) + " has no field '" + let.name() + "'" + advice);
    if (!isArgument) {
      error = error.suggesting(let.name().text, context.world.candidates(record.layout.names()));
    }
    if (record != context.record || Place.start(let.at()) < Place.start(record.at)) {
      error = error.withNote(context.reporter.span(record.at), "the 'let' applies to this record");
    }
    throw context.reporter.error(error.withNotes(context.reporter.chain(record)));
  }

  /** Stores a value, or poison if it is null or wrong. */
  private void store(
      Entity record,
      int slot,
      List<Integer> bits,
      @Nullable Term value,
      long nameAt,
      long valueAt) {
    Layout.Slot field = record.layout.slot(slot);
    Term old = record.values[slot];
    record.values[slot] = context.world.poison(field.type());
    if (value == null) {
      return;
    }
    if (bits.isEmpty() && value instanceof Variable same && same.name == field.name()) {
      throw context.reporter.error(
          "field-cycle",
          nameAt,
          "the field '"
              + field.name()
              + "' cannot be set to itself; a field hides a template argument of the same name");
    }
    Term stored =
        bits.isEmpty()
            ? Conversions.store(value, field.type(), valueAt)
            : splice(field, old, bits, value, nameAt, valueAt);
    if (stored == null) {
      String subject =
          bits.isEmpty()
              ? "the field '" + field.name() + "' is " + Wording.a(field.type())
              : "this sets " + Wording.count(bits.size(), "bit") + " of '" + field.name() + "'";
      // llvm-tblgen blames the field's name; the value is more exact, if it is on that line.
      throw context.mismatch(
          context.reporter.sources.onSameLine(nameAt, valueAt) ? valueAt : nameAt, subject, value);
    }
    context.world.spend(field.type().width);
    record.values[slot] = stored;
  }

  private @Nullable Term splice(
      Layout.Slot field, Term old, List<Integer> positions, Term value, long nameAt, long valueAt) {
    if (!(old instanceof BitsTerm oldBits)) {
      throw old.has(Term.POISONED)
          ? new Abort()
          : context.reporter.error(
              "type-mismatch",
              nameAt,
              "only bits can be set in part, but '"
                  + field.name()
                  + "' is "
                  + Wording.a(field.type()));
    }
    Term source = Conversions.coerce(value, Type.bits(positions.size()), valueAt);
    Term[] bits = oldBits.toArray();

    BitSet isSet = new BitSet();
    for (int i = 0; source != null && i < positions.size(); i++) {
      int position = positions.get(i);
      if (position >= bits.length) {
        throw values.slices().outOfRange(nameAt, position, "'" + field.name() + "'", bits.length);
      } else if (isSet.get(position)) {
        throw context.reporter.error(
            "invalid-range",
            nameAt,
            "bit " + position + " of '" + field.name() + "' is listed twice");
      }
      isSet.set(position);
      bits[position] = Conversions.bitOf(source, i);
    }
    return source == null ? null : BitsTerm.of(bits);
  }
}
