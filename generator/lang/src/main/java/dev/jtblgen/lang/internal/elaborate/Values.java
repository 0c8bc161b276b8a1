package dev.jtblgen.lang.internal.elaborate;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Limit;
import dev.jtblgen.lang.internal.base.Operator;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbol;
import dev.jtblgen.lang.internal.eval.Abort;
import dev.jtblgen.lang.internal.eval.EvaluationError;
import dev.jtblgen.lang.internal.eval.Wording;
import dev.jtblgen.lang.internal.eval.World;
import dev.jtblgen.lang.internal.syntax.Expression;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.Conversions;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.Operation;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.Type;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into terms. Each method reports what is wrong and then throws {@link Abort}. An
 * expected type only guides the typing of list literals; the caller converts the result.
 */
final class Values {
  private final Context context;
  private final World world;
  private final Operators operators;
  private final Slices slices;
  private final TemplateArguments arguments;

  Values(Context context) {
    this.context = context;
    this.world = context.world;
    this.operators = new Operators(context, this);
    this.slices = new Slices(context, this);
    this.arguments = new TemplateArguments(context, this);
  }

  Slices slices() {
    return slices;
  }

  TemplateArguments arguments() {
    return arguments;
  }

  Term of(Expression expression) {
    return of(expression, null, false);
  }

  Term of(Expression expression, @Nullable Type expected) {
    return of(expression, expected, false);
  }

  /** Reads an expression whose first word, unless it is a local name, is literal text. */
  Term asName(Expression expression) {
    return of(expression, null, true);
  }

  /** As {@link #of}, but returns null after an error, so that the caller can look for more. */
  @Nullable Term attempt(Expression expression, @Nullable Type expected) {
    try {
      return of(expression, expected, false);
    } catch (Abort reported) {
      return null;
    }
  }

  /** Reads every expression, even if some are wrong. */
  Term[] all(List<Expression> expressions, @Nullable Type expected) {
    Term[] terms = new Term[expressions.size()];
    boolean failed = false;
    for (int i = 0; i < terms.length; i++) {
      Term term = attempt(expressions.get(i), expected);
      failed |= term == null;
      terms[i] = term == null ? UnsetTerm.INSTANCE : term;
    }
    if (failed) {
      throw new Abort();
    }
    return terms;
  }

  private Term of(Expression expression, @Nullable Type expected, boolean isName) {
    if (expression instanceof Expression.Name name) {
      return name(name, isName);
    } else if (expression instanceof Expression.Numeral number) {
      return IntTerm.of(number.value());
    } else if (expression instanceof Expression.Text text) {
      return new StringTerm(text.bytes(), text.isCode());
    } else if (expression instanceof Expression.Dag dag) {
      return dag(dag);
    } else if (expression instanceof Expression.Bang bang) {
      return operators.apply(bang, expected);
    } else if (expression instanceof Expression.Member member) {
      return member(member, of(member.base(), expected, isName));
    } else if (expression instanceof Expression.Paste paste) {
      return paste(paste, of(paste.left(), expected, isName), expected);
    } else if (expression instanceof Expression.ListOf list) {
      return list(list, expected);
    } else if (expression instanceof Expression.Instance instance) {
      return instance(instance);
    } else if (expression instanceof Expression.Binary binary) {
      Limit.BITS_WIDTH.check(binary.width());
      return BitsTerm.of(binary.value(), binary.width());
    } else if (expression instanceof Expression.BitSlice slice) {
      return slices.bits(slice, of(slice.base(), expected, isName));
    } else if (expression instanceof Expression.Subscript subscript) {
      return slices.elements(subscript, of(subscript.base(), expected, isName));
    }
    return expression instanceof Expression.BitSequence sequence
        ? bitSequence(sequence)
        : UnsetTerm.INSTANCE;
  }

  private Term name(Expression.Name name, boolean isName) {
    Symbol symbol = name.symbol();
    context.observer.value(name, isName);
    Term found = context.scope.find(symbol);
    if (found == null && isName) {
      return StringTerm.of(symbol.text);
    } else if (found == null) {
      Entity def = world.defs.get(symbol.text);
      found = def != null ? def.reference() : world.globals.get(symbol.text);
    }
    if (found != null) {
      if (found.has(Term.POISONED) && found.type().kind == Type.Kind.UNSET) {
        throw new Abort();
      }
      return found;
    }
    Entity record = context.record;
    if (record != null
        && !record.isClass()
        && record.nameTerm instanceof StringTerm own
        && own.bytes.equals(symbol.text)) {
      // A def may mention itself; the lookup succeeds when it is finished.
      return new Operation(
          new Operation.Head(Operator.CAST, record.ancestry.type(), name.at()), new Term[] {own});
    } else if (context.scope.isDamaged()) {
      throw new Abort();
    }
    List<Collection<String>> known =
        List.of(context.scope.visibleNames(), world.globals.keySet(), world.defs.keySet());
    throw context.unknown(
        "name", symbol, name.at(), () -> known.stream().flatMap(Collection::stream).iterator());
  }

  private Term member(Expression.Member member, Term base) {
    Symbol field = member.field().symbol();
    List<Entity> holders =
        base instanceof DefTerm reference ? List.of(reference.def) : base.type().classes();
    for (Entity holder : holders) {
      int slot = holder.layout.indexOf(field);
      if (slot >= 0) {
        context.observer.fieldRead(holder, member.field());
        try {
          return world.folder.field(
              base, field, holder.layout.slot(slot).type(), member.at(), context.record);
        } catch (EvaluationError error) {
          throw context.failed(error);
        }
      }
    }
    if (!base.type().isRecord()) {
      throw context.mismatch(
          member.field().at(), "only a record has a field such as '" + field + "'", base);
    }
    List<String> known = new ArrayList<>();
    for (Entity holder : holders) {
      if (holder.isDamaged) {
        throw new Abort();
      }
      known.addAll(holder.layout.names());
    }
    String subject =
        base instanceof DefTerm reference && !reference.def.isAnonymous
            ? "'" + base.describe() + "'"
            : Wording.a(base.type());
    throw context.reporter.error(
        Diagnostic.error(
                "unknown-field",
                context.reporter.span(member.field().at()),
                subject + " has no field '" + field + "'")
            .suggesting(field.text, world.candidates(known)));
  }

  private Term paste(Expression.Paste paste, Term left, @Nullable Type expected) {
    Expression right = paste.right();
    if (left.type().isList()) {
      if (right == null) {
        return left;
      }
      Term more = of(right, expected);
      if (!more.type().isList() && !(more instanceof UnsetTerm)) {
        throw context.mismatch(right.at(), "only a list can be pasted to a list", more);
      }
      return context.apply(Operator.LISTCONCAT, left.type(), paste.at(), left, more);
    }
    Term start = asString(left, paste.left().at());
    Term end = right == null ? StringTerm.EMPTY : asString(asName(right), right.at());
    return context.apply(Operator.STRCONCAT, Type.STRING, paste.at(), start, end);
  }

  private Term asString(Term term, long at) {
    if (term instanceof UnsetTerm) {
      throw context.reporter.error("type-mismatch", at, "'?' cannot be pasted");
    }
    return term.type().kind == Type.Kind.STRING
        ? term
        : context.apply(Operator.CAST, Type.STRING, at, term);
  }

  private Term list(Expression.ListOf list, @Nullable Type expected) {
    if (expected != null && !expected.isList()) {
      throw context.reporter.error(
          "type-mismatch", list.at(), "expected " + Wording.a(expected) + ", but this is a list");
    }
    Type wanted = expected == null ? null : expected.element();
    Term[] elements = all(list.elements(), wanted);
    Type type = null;
    for (int i = 0; i < elements.length; i++) {
      if (!(elements[i] instanceof UnsetTerm)) {
        Type common = type == null ? elements[i].type() : type.commonWith(elements[i].type());
        if (common == null) {
          throw context.mismatch(
              list.elements().get(i).at(),
              "the elements before this one are each " + Wording.a(requireNonNull(type)),
              elements[i]);
        }
        type = common;
      }
    }
    if (list.elementType() != null) {
      type = requireElements(list, elements, type, context.resolve(list.elementType()), true);
    }
    if (wanted != null) {
      type = requireElements(list, elements, type, wanted, false);
    }
    if (type == null) {
      throw context.reporter.error(
          "untyped-list",
          list.at(),
          "the type of this list is not known; write it after the list, as in []<int>");
    }
    return new ListTerm(
        type.equals(wanted) ? requireNonNull(expected) : Type.listOf(type), elements);
  }

  /**
   * Checks that elements of the type {@code actual} will do as {@code wanted}, and returns the type
   * to go on with.
   */
  private Type requireElements(
      Expression.ListOf list,
      Term[] elements,
      @Nullable Type actual,
      Type wanted,
      boolean takesWanted) {
    if (actual == null || actual.convertsTo(wanted)) {
      return actual == null || takesWanted ? wanted : actual;
    }
    String expectation = "each element must be " + Wording.a(wanted);
    // llvm-tblgen reports this where the list ends.
    long end = Place.of(Place.end(list.at()) - 1, Place.end(list.at()));
    for (int i = 0; i < elements.length; i++) {
      long at = list.elements().get(i).at();
      if (!(elements[i] instanceof UnsetTerm) && !elements[i].type().convertsTo(wanted)) {
        int before = context.reporter.diagnostics().size();
        boolean isInline = context.reporter.sources.onSameLine(at, end);
        Abort abort = context.mismatch(isInline ? at : end, expectation, elements[i]);
        if (!isInline && context.reporter.diagnostics().size() > before) {
          List<Diagnostic> all = context.reporter.diagnostics();
          all.set(
              before, all.get(before).withNote(context.reporter.span(at), "that element is here"));
        }
        throw abort;
      }
    }
    throw context.reporter.error(
        "type-mismatch",
        list.at(),
        expectation + ", but this is " + Wording.a(Type.listOf(actual)));
  }

  private Term dag(Expression.Dag dag) {
    List<Expression> parts = new ArrayList<>(dag.parts().size());
    @Nullable String[] names = new String[dag.parts().size()];
    for (Expression.DagPart part : dag.parts()) {
      names[parts.size()] = part.name();
      parts.add(part.value());
    }
    return new DagTerm(all(parts, null), names);
  }

  private Term bitSequence(Expression.BitSequence sequence) {
    Term[] parts = all(sequence.parts(), null);
    List<Term> bits = new ArrayList<>();
    for (int i = parts.length - 1; i >= 0; i--) {
      Term part = parts[i];
      long at = sequence.parts().get(i).at();
      if (part.type().isBits() && (part instanceof BitsTerm || part instanceof Variable)) {
        int width = part.type().width;
        Limit.BITS_WIDTH.check((long) bits.size() + width);
        for (int bit = 0; bit < width; bit++) {
          bits.add(Conversions.bitOf(part, bit));
        }
        continue;
      }
      Term bit = Conversions.coerce(part, Type.BIT, at);
      if (bit == null) {
        throw context.mismatch(
            at, "a part in braces must be a bit, or bits that are named or written out", part);
      }
      bits.add(bit);
    }
    return BitsTerm.of(bits.toArray(new Term[0]));
  }

  private Term instance(Expression.Instance instance) {
    Entity target = context.findClass(instance.name().symbol(), instance.name().at());
    target.template().isRecursive |= !target.template().isComplete;
    TemplateArguments.Checked checked = arguments.check(target.template(), instance, true);
    return world.calls.call(target, checked.positions(), checked.values(), instance.at(), false);
  }
}
