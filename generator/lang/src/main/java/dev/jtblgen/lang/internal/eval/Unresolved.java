package dev.jtblgen.lang.internal.eval;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.Compound;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.FieldOf;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import dev.jtblgen.lang.internal.text.ByteStrings;
import org.jspecify.annotations.Nullable;

/** Explains why a term is still unresolved after the last pass. */
final class Unresolved {
  private static final String TAG = "unresolved";

  private Unresolved() {}

  /** The first innermost part that is stuck. */
  static Term cause(Term term) {
    Term cause = term;
    for (Term inner = firstOpenPart(cause); inner != null; inner = firstOpenPart(cause)) {
      cause = inner;
    }
    return cause;
  }

  private static @Nullable Term firstOpenPart(Term term) {
    if (term instanceof BitOf bit) {
      return bit.source;
    } else if (term instanceof Compound compound) {
      int count = compound.parts.length;
      if (term instanceof Operation operation) {
        // An operator's body always waits for its variable, and the arms of an !if do not delay its
        // choice, so neither is the cause.
        count =
            operation.operator() == Operator.IF
                ? 1
                : operation.head.bound().isEmpty() ? count : count - 1;
      }
      for (int i = 0; i < count; i++) {
        if (compound.parts[i].has(Term.OPEN)) {
          return compound.parts[i];
        }
      }
    }
    return null;
  }

  /** The error for a result of {@link #cause}; {@code at} serves if the cause has no place. */
  static EvaluationError explain(Term cause, @Nullable Entity record, long at) {
    if (cause instanceof Operation operation) {
      return explain(operation);
    } else if (cause instanceof FieldOf access) {
      Term base = access.parts[0];
      return new EvaluationError(
          TAG,
          access.at,
          base instanceof DefTerm
              ? "the field '"
                  + access.field
                  + "' of '"
                  + base.describe()
                  + "' is not fully known, so it cannot be read from outside"
              : "cannot read the field '" + access.field + "' of " + base.describe());
    } else if (cause instanceof Variable variable
        && record != null
        && record.valueOf(variable.name) != null) {
      return explainField(variable, record, at);
    }
    return new EvaluationError(TAG, at, cause.describe() + " has no value here");
  }

  private static EvaluationError explainField(Variable field, Entity record, long at) {
    Term value = requireNonNull(record.valueOf(field.name));
    String subject = "the field '" + field.name + "' ";
    if (value instanceof UnsetTerm) {
      return new EvaluationError(TAG, at, subject + "is read, but it is unset");
    }
    return value instanceof BitsTerm && Conversions.isIncomplete(value)
        ? new EvaluationError(TAG, at, subject + "is read, but some of its bits are unset")
        : new EvaluationError("field-cycle", at, subject + "depends on itself");
  }

  private static EvaluationError explain(Operation operation) {
    Term first = operation.parts[0];
    Term last = operation.parts[operation.parts.length - 1];
    long at = operation.head.at();
    switch (operation.operator()) {
      case CAST -> {
        return explainCast(first, operation.type(), at);
      }
      case HEAD, TAIL -> {
        if (first instanceof ListTerm) {
          return new EvaluationError("empty-list", at, operation.operator() + " of an empty list");
        }
      }
      case ELEMENT, SLICE -> {
        for (Term index : last instanceof ListTerm indices ? indices.parts : new Term[] {last}) {
          if (first instanceof ListTerm list
              && index instanceof IntTerm number
              && (number.value < 0 || number.value >= list.parts.length)) {
            return new EvaluationError(
                "out-of-range",
                at,
                "index "
                    + number.value
                    + " is out of range for a list of "
                    + Wording.count(list.parts.length, "element"));
          }
        }
      }
      case SORT -> {
        if (first instanceof ListTerm) {
          Type key = last.type();
          return new EvaluationError(
              TAG,
              at,
              key.isNumber() || key.kind == Type.Kind.STRING || key.kind == Type.Kind.UNSET
                  ? "!sort cannot order this list, because an element's key has no value"
                  : "the key of !sort must be a string or a number, but is " + Wording.a(key));
        }
      }
      case DAG -> {
        if (operation.parts[1] instanceof ListTerm values && last instanceof ListTerm names) {
          return new EvaluationError(
              "invalid-operand",
              at,
              "!dag got "
                  + Wording.count(values.parts.length, "argument")
                  + " but "
                  + Wording.count(names.parts.length, "name"));
        }
      }
      default -> {}
    }
    boolean lacksValue = false;
    for (Term operand : operation.parts) {
      lacksValue |= Conversions.isIncomplete(operand);
    }
    return new EvaluationError(
        TAG,
        at,
        operation.describe()
            + " cannot be evaluated"
            + (lacksValue ? ", because an operand is unset" : ""));
  }

  private static EvaluationError explainCast(Term value, Type type, long at) {
    if (value instanceof ListTerm list && type.isList()) {
      for (Term element : list.parts) {
        if (Conversions.convert(element, type.element()) == null) {
          return explainCast(element, type.element(), at);
        }
      }
    } else if (value instanceof IntTerm number && type.isNumber()) {
      return new EvaluationError(
          "does-not-fit",
          at,
          number.value
              + " does not fit in "
              + Wording.count(type.isBits() ? type.width : 1, "bit"));
    } else if (value instanceof BitsTerm bits && bits.toInt() == null) {
      return new EvaluationError(
          TAG,
          at,
          bits.describe()
              + " cannot become "
              + Wording.a(type)
              + ", because some of its bits are unset");
    } else if (value instanceof StringTerm name && type.isRecord()) {
      return new EvaluationError(
          "unknown-def",
          at,
          "no def is named '" + ByteStrings.decode(name.bytes) + "' at this point");
    }
    return new EvaluationError(
        "type-mismatch", at, Wording.whatItIs(value) + ", and cannot become " + Wording.a(type));
  }
}
