package dev.jtblgen.lang.internal.eval;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.FieldOf;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.Operation.Head;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import org.jspecify.annotations.Nullable;

/** Applies operators. An operator whose operands are not known well enough stays an operation. */
public final class Folder {
  private final World world;
  private final RecordOperators records;
  private final ListOperators lists;
  private final StringOperators strings;

  Folder(World world) {
    this.world = world;
    this.records = new RecordOperators(world);
    this.lists = new ListOperators(world);
    this.strings = new StringOperators(world);
  }

  /**
   * Applies an operator, or throws {@link EvaluationError}.
   *
   * @param owner the record in which it stands, if any
   * @param isFinal whether that record is being finished
   */
  public Term apply(Head head, Term[] operands, @Nullable Entity owner, boolean isFinal) {
    Term result = null;
    try {
      result = fold(head, operands, owner, isFinal);
    } catch (EvaluationError error) {
      if (!world.speculation.forgivesError()) {
        throw error;
      }
      world.uncacheableResults++;
    }
    return result == null ? new Operation(head, operands) : result;
  }

  /** Evaluates {@code record.field}. */
  public Term field(Term record, Symbol field, Type type, long at, @Nullable Entity owner) {
    if (record instanceof DefTerm reference) {
      Entity def = reference.def;
      if (def == owner) {
        throw new EvaluationError(
            "self-reference",
            at,
            "'"
                + def.name
                + "' cannot read its own field through its name; write just '"
                + field
                + "'");
      }
      Term value = def.valueOf(field);
      if (value != null && !value.has(Term.OPEN)) {
        return value;
      } else if (value == null ? def.isDamaged : value.has(Term.POISONED)) {
        return world.poison(type);
      }
    }
    return new FieldOf(record, field, type, at);
  }

  private @Nullable Term fold(Head head, Term[] operands, @Nullable Entity owner, boolean isFinal) {
    Term first = operands[0];
    return switch (head.operator()) {
      case ADD, SUB, MUL, DIV, AND, OR, XOR, SHL, SRA, SRL ->
          NumberOperators.arithmetic(head, first, operands[1]);
      case EQ, NE, LT, LE, GT, GE -> NumberOperators.compare(head.operator(), first, operands[1]);
      case NOT, LOGTWO -> NumberOperators.unary(head, first);
      case IF -> {
        IntTerm test = Conversions.toInt(first);
        yield test == null ? null : operands[test.value != 0 ? 1 : 2];
      }
      case COND, SWITCH -> choose(head, operands);
      case INITIALIZED -> first.has(Term.OPEN) ? null : IntTerm.of(!(first instanceof UnsetTerm));
      case SIZE, EMPTY -> {
        int size = sizeOf(first);
        yield size < 0
            ? null
            : head.operator() == Operator.SIZE ? IntTerm.of(size) : IntTerm.of(size == 0);
      }
      case CAST -> records.cast(head, first, owner, isFinal);
      case ISA -> RecordOperators.isA(first, head.subject());
      case EXISTS -> records.exists(head, first, owner, isFinal);
      case INSTANCES -> owner == null || isFinal ? records.instances(head, first) : null;
      case SUBST -> strings.substitute(head, first, operands[1], operands[2]);
      case STRCONCAT, SUBSTR, FIND, MATCH, TOLOWER, TOUPPER, INTERLEAVE, REPR ->
          strings.fold(head, operands);
      case HEAD,
          TAIL,
          LISTCONCAT,
          LISTFLATTEN,
          LISTREMOVE,
          LISTSPLAT,
          RANGE,
          INTERVAL,
          ELEMENT,
          SLICE ->
          lists.fold(head, operands);
      case FOREACH, FILTER, FOLDL, SORT -> lists.iterate(head, operands, owner);
      case DAG -> DagOperators.build(first, operands[1], operands[2]);
      case CON,
          GETDAGOP,
          GETDAGOPNAME,
          GETDAGARG,
          GETDAGNAME,
          SETDAGOP,
          SETDAGOPNAME,
          SETDAGARG,
          SETDAGNAME -> {
        world.spend((sizeOf(first) + sizeOf(operands[operands.length - 1]) + 2L) >> 1);
        yield first instanceof DagTerm dag ? DagOperators.fold(head, dag, operands) : null;
      }
    };
  }

  private static int sizeOf(Term term) {
    if (term instanceof ListTerm list) {
      return list.parts.length;
    } else if (term instanceof DagTerm dag) {
      return dag.argumentCount();
    }
    return term instanceof StringTerm text ? text.bytes.length() : -1;
  }

  private static @Nullable Term choose(Head head, Term[] clauses) {
    for (int i = 0; i < clauses.length; i += 2) {
      IntTerm test = Conversions.toInt(clauses[i]);
      if (test == null) {
        return null;
      } else if (test.value != 0) {
        Term chosen = Conversions.convert(clauses[i + 1], head.type());
        if (chosen != null) {
          return chosen;
        }
        // Bits that are not all known cannot become an int. The !cond keeps them for a user that
        // wants bits.
        return head.type().kind == Type.Kind.INT && clauses[i + 1].type().isNumber()
            ? new Operation(head, new Term[] {IntTerm.of(true), clauses[i + 1]})
            : Conversions.coerce(clauses[i + 1], head.type(), head.at());
      }
    }
    throw new EvaluationError("no-true-condition", head.at(), "no test of this !cond is true");
  }
}
