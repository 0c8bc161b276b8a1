package dev.jtblgen.lang.internal.elaborate;

import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typing rules of the bang operators. */
final class Operators {
  private final Context context;
  private final Values values;
  private final Iterations iterations;

  Operators(Context context, Values values) {
    this.context = context;
    this.values = values;
    this.iterations = new Iterations(context, values);
  }

  Term apply(Expression.Bang bang, @Nullable Type expected) {
    checkCount(bang);
    return switch (bang.operator()) {
      case ADD, SUB, MUL, DIV, AND, OR, XOR, SHL, SRA, SRL -> uniform(bang, Type.INT);
      case STRCONCAT -> uniform(bang, Type.STRING);
      case CON -> uniform(bang, Type.DAG);
      case LISTCONCAT, LISTREMOVE -> joinLists(bang, expected);
      case IF, COND, SWITCH -> new Choice(context, values, bang, expected).read();
      case FOREACH, FILTER, SORT -> iterations.map(bang, expected);
      case FOLDL -> iterations.fold(bang);
      default -> {
        Type subject = bang.type() == null ? Type.ANY_RECORD : context.resolve(bang.type());
        Term[] terms = values.all(bang.operands(), null);
        if (bang.operator() == Operator.EXISTS
            || (bang.operator() == Operator.CAST && subject.isRecord())) {
          context.observer.lookup(bang, terms[0]);
        }
        yield plain(new Operands(context, bang, terms), subject);
      }
    };
  }

  private void checkCount(Expression.Bang bang) {
    Operator operator = bang.operator();
    int count = bang.operands().size();
    int fewest = operator.fewestOperands;
    if (count < fewest || count > operator.mostOperands) {
      String wanted =
          operator.mostOperands == Operator.MANY
              ? "at least " + Wording.count(fewest, "operand")
              : (fewest == operator.mostOperands ? "" : fewest + " to ")
                  + Wording.count(operator.mostOperands, "operand");
      throw context.reporter.error(
          "operand-count", bang.at(), operator + " takes " + wanted + ", but got " + count);
    }
  }

  private Term uniform(Expression.Bang bang, Type type) {
    Operands operands = new Operands(context, bang, values.all(bang.operands(), type));
    for (int i = 0; i < operands.terms.length; i++) {
      operands.commonWith(i, type);
    }
    return operands.applyInPairs(type);
  }

  /** Each list tells the next what type to have, so that {@code []} may follow a typed one. */
  private Term joinLists(Expression.Bang bang, @Nullable Type expected) {
    Operands operands = new Operands(context, bang, new Term[bang.operands().size()]);
    Type type = expected;
    boolean failed = false;
    for (int i = 0; i < operands.terms.length; i++) {
      Term list = failed && type == null ? null : values.attempt(bang.operands().get(i), type);
      failed |= list == null;
      if (list != null) {
        operands.terms[i] = list;
        operands.require(i, list.type().isList(), "a list");
        type = type == null ? list.type() : operands.commonWith(i, type);
      }
    }
    if (failed || type == null) {
      throw new Abort();
    }
    return operands.applyInPairs(type);
  }

  /** The operators whose operands are each read on their own. */
  private Term plain(Operands operands, Type subject) {
    return switch (operands.bang.operator()) {
      case EQ, NE, LT, LE, GT, GE -> comparison(operands);
      case NOT, LOGTWO, INITIALIZED -> operands.apply(Type.INT);
      case TOLOWER, TOUPPER, REPR -> operands.apply(Type.STRING);
      case CAST -> operands.apply(subject);
      case ISA -> operands.applyTo(subject, Type.INT, operands.terms[0]);
      case EXISTS -> {
        operands.require(0, Type.STRING);
        yield operands.applyTo(subject, Type.INT, operands.terms[0]);
      }
      case INSTANCES -> {
        if (operands.terms.length > 0) {
          operands.require(0, Type.STRING);
        }
        Operation.Head head =
            new Operation.Head(
                Operator.INSTANCES, Type.listOf(subject), subject, List.of(), operands.bang.at());
        Term[] pattern = {operands.orElse(0, StringTerm.of(".*"))};
        // In an operator's body, evaluation waits until a def is finished, as it does in a record.
        yield iterations.isInBody() ? new Operation(head, pattern) : context.apply(head, pattern);
      }
      case SIZE, EMPTY -> {
        Type type = operands.type(0);
        operands.require(
            0,
            type.isList() || type.kind == Type.Kind.STRING || type.kind == Type.Kind.DAG,
            "a string, list or dag");
        yield operands.apply(Type.INT);
      }
      case SUBST -> {
        operands.require(2, !operands.isUnset(2), "a value");
        yield operands.apply(operands.type(2));
      }
      case SUBSTR, FIND, MATCH, INTERLEAVE -> onStrings(operands);
      case HEAD, TAIL, LISTFLATTEN, LISTSPLAT, RANGE -> onLists(operands);
      default -> onDags(operands, subject);
    };
  }

  private static Term comparison(Operands operands) {
    Operator operator = operands.bang.operator();
    operands.requireComparable(0, operator == Operator.EQ || operator == Operator.NE);
    operands.commonWith(1, operands.type(0));
    return operands.apply(Type.BIT);
  }

  private static Term onStrings(Operands operands) {
    Term[] terms = operands.terms;
    switch (operands.bang.operator()) {
      case SUBSTR -> {
        operands.requireOrUnset(0, Type.STRING);
        operands.requireOrUnset(1, Type.INT);
        operands.requireOrUnset(2, Type.INT);
        return operands.apply(
            Type.STRING, terms[0], terms[1], operands.orElse(2, IntTerm.of(Long.MAX_VALUE)));
      }
      case FIND -> {
        operands.requireOrUnset(0, Type.STRING);
        operands.requireOrUnset(1, Type.STRING);
        operands.requireOrUnset(2, Type.INT);
        return operands.apply(Type.INT, terms[0], terms[1], operands.orElse(2, IntTerm.of(0)));
      }
      case MATCH -> {
        operands.require(0, Type.STRING);
        operands.require(1, Type.STRING);
        return operands.apply(Type.BIT);
      }
      default -> {
        Type type = operands.type(0);
        operands.require(
            0,
            type.isList() && (type.element().isNumber() || type.element().kind == Type.Kind.STRING),
            "a list of strings or numbers");
        operands.require(1, Type.STRING);
        return operands.apply(Type.STRING);
      }
    }
  }

  private Term onLists(Operands operands) {
    Operator operator = operands.bang.operator();
    Type type = operands.type(0);
    if (operator == Operator.RANGE) {
      return range(operands);
    } else if (operator == Operator.LISTSPLAT) {
      operands.require(0, !operands.isUnset(0), "a value");
      operands.require(1, Type.INT);
      return operands.apply(Type.listOf(type));
    }
    operands.require(0, type.isList(), "a list");
    if (operands.terms[0] instanceof ListTerm list
        && list.parts.length == 0
        && context.world.speculation.untaken == 0) {
      throw context.reporter.error(
          "empty-list", operands.bang.at(), operator + " of an empty list");
    }
    boolean unwraps =
        operator == Operator.HEAD || (operator == Operator.LISTFLATTEN && type.element().isList());
    return operands.apply(unwraps ? type.element() : type);
  }

  private Term range(Operands operands) {
    Term[] terms = operands.terms;
    if (terms.length == 1 && operands.type(0).isList()) {
      Term size = context.apply(Operator.SIZE, Type.INT, operands.bang.at(), terms[0]);
      return operands.apply(Type.INT_LIST, IntTerm.of(0), size, IntTerm.of(1));
    }
    for (int i = 0; i < terms.length; i++) {
      operands.require(i, Type.INT);
    }
    Term start = terms.length == 1 ? IntTerm.of(0) : terms[0];
    return operands.apply(
        Type.INT_LIST, start, operands.orElse(1, terms[0]), operands.orElse(2, IntTerm.of(1)));
  }

  private static Term onDags(Operands operands, Type subject) {
    Operator operator = operands.bang.operator();
    switch (operator) {
      case DAG -> {
        operands.require(
            1,
            operands.type(1).isList() || (operands.isUnset(1) && !operands.isUnset(2)),
            "a list");
        operands.requireOrUnset(2, Type.listOf(Type.STRING));
      }
      case SETDAGARG, SETDAGNAME -> {
        operands.requireOrUnset(0, Type.DAG);
        operands.require(
            1,
            operands.type(1).kind == Type.Kind.INT || operands.type(1).kind == Type.Kind.STRING,
            "an index or a name");
        if (operator == Operator.SETDAGNAME) {
          operands.requireOrUnset(2, Type.STRING);
        }
      }
      case GETDAGOP, GETDAGOPNAME -> {
        if (operator == Operator.GETDAGOP && !subject.isRecord()) {
          throw operands.wrong(0, "a class in the angle brackets");
        }
        return operands.apply(operator == Operator.GETDAGOP ? subject : Type.STRING);
      }
      default -> {
        operands.require(0, Type.DAG);
        switch (operator) {
          case SETDAGOP -> operands.commonWith(1, Type.ANY_RECORD);
          case SETDAGOPNAME -> operands.require(1, Type.STRING);
          case GETDAGNAME -> operands.commonWith(1, Type.INT);
          default -> operands.require(1, !operands.isUnset(1), "an index or a name");
        }
      }
    }
    return operands.apply(
        operator == Operator.GETDAGARG
            ? subject
            : operator == Operator.GETDAGNAME ? Type.STRING : Type.DAG);
  }
}
