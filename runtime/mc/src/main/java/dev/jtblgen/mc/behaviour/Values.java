package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns the values of one {@link Activation} into terms. */
final class Values {
  private final Activation activation;
  private final EffectList effects;

  Values(Activation activation) {
    this.activation = activation;
    this.effects = activation.effects;
  }

  /** The address space of an access: its operand {@code index}, or 0 if that operand is absent. */
  static int space(SExpression access, int index) {
    return access.operands().size() > index ? (int) access.operand(index).number() : 0;
  }

  Term of(SExpression form) {
    if (form.isAtom()) {
      char first = form.name().charAt(0);
      if (first == '-' || Character.isDigit(first)) {
        return Terms.number(form.statedType(), form.number());
      }
      return first == '%'
          ? requireNonNull(activation.temporaries.get(form.name()), form.name())
          : activation.places.read(form);
    }
    return switch (form.name()) {
      case "this_pc" -> activation.address;
      case "next_pc" -> activation.nextAddress;
      case "number_of" ->
          Terms.resize(activation.places.number(form.operand(0)), form.statedType());
      case "register_at" -> activation.places.of(form).read();
      case "choose" -> choice(form);
      case "means" -> meaning(form);
      case "load" -> {
        Term address = of(form.operand(0));
        yield activation.machine.memories.load(form.typeAfter(address), space(form, 1), address);
      }
      case "then" -> {
        int last = form.operands().size() - 1;
        activation.steps(form.operands().subList(0, last));
        yield of(form.operand(last));
      }
      default -> operation(form, ofAll(form.operands()));
    };
  }

  /** Evaluates from the left: the steps of a later value do not change an earlier one. */
  List<Term> ofAll(List<SExpression> forms) {
    List<Term> terms = new ArrayList<>();
    for (SExpression form : forms) {
      int mark = effects.mark();
      int changes = effects.changes();
      Term term = of(form);
      if (effects.changes() != changes) {
        for (int at = terms.size() - 1; at >= 0; at--) {
          terms.set(at, effects.keepAt(mark, terms.get(at)));
        }
      }
      terms.add(term);
    }
    return terms;
  }

  private Term operation(SExpression form, List<Term> operands) {
    String name = form.name();
    Term first = operands.get(0);
    Term last = operands.get(operands.size() - 1);
    ValueType type = form.typeAfter(last);
    return switch (name) {
      case "zext", "trunc" -> Terms.resize(first, type);
      case "sext" -> Terms.apply(Operation.SIGN_EXTEND, type, first);
      case "bitcast" -> Terms.cast(first, type);
      case "select" -> Terms.select(Terms.truth(first), operands.get(1), last);
      case "bits" -> Bits.extracted(first, last, type);
      case "concat" -> Bits.joined(operands);
      case "add_carry", "sub_borrow" -> Bits.carry(name.startsWith("sub"), operands, effects);
      case "add_overflow", "sub_overflow" ->
          Bits.overflow(name.startsWith("sub"), operands, effects);
      case "shl", "srl", "sra", "rotl", "rotr" ->
          Terms.shift(Operation.valueOf(upper(name)), first, last);
      default ->
          name.startsWith("set")
              ? Terms.compare(Condition.valueOf(upper(name)), first, last)
              : Terms.apply(Operation.valueOf(upper(name)), type, operands.toArray(new Term[0]));
    };
  }

  private static String upper(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private Term meaning(SExpression use) {
    Activation inner = activation.another();
    for (SExpression argument : use.from(1)) {
      inner.temporaries.put("%value", of(argument));
    }
    BoundTable machine = activation.machine;
    return inner.values.of(
        machine.form(requireNonNull(machine.table.meanings.get(use.operand(0).name()))));
  }

  private Term choice(SExpression choice) {
    return choice(effects.keep(of(choice.operand(0))), choice.from(1), Terms.TRUE);
  }

  /**
   * The value of the first of {@code entries} that fits, whose steps happen only {@code ifReached}.
   */
  private Term choice(Term selector, List<SExpression> entries, Term ifReached) {
    if (entries.size() <= 2) {
      return guarded(entries.get(entries.size() - 1), ifReached);
    }
    Term isThis = Terms.equal(selector, entries.get(0).number());
    List<SExpression> rest = entries.subList(2, entries.size());
    BitValue known = Terms.known(isThis);
    if (known != null) {
      return known.isZero()
          ? choice(selector, rest, ifReached)
          : guarded(entries.get(1), ifReached);
    }
    Term value = guarded(entries.get(1), Terms.binary(Operation.AND, ifReached, isThis));
    Term other = choice(selector, rest, Terms.binary(Operation.AND, ifReached, Terms.not(isThis)));
    return Terms.select(isThis, value, other);
  }

  private Term guarded(SExpression entry, Term condition) {
    if (Terms.known(condition) != null) {
      return of(entry);
    }
    List<Term> value = new ArrayList<>();
    effects.addGuarded(condition, effects.collect(() -> value.add(of(entry))));
    return value.get(0);
  }
}
