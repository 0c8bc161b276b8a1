package dev.jtblgen.mc.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.behaviour.Behaviours.Argument;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One row of the table with its operands filled in. It turns the row's steps into effects. */
final class Activation {
  final BoundTable machine;
  final EffectList effects;
  final Term address;
  final Term nextAddress;
  final Map<String, Term> temporaries = new HashMap<>();
  final Places places;
  final Values values;

  Activation(BoundTable machine, EffectList effects, Term address, Term nextAddress) {
    this.machine = machine;
    this.effects = effects;
    this.address = address;
    this.nextAddress = nextAddress;
    this.places = new Places(this);
    this.values = new Values(this);
  }

  /** An activation for another row, within the same instruction. */
  Activation another() {
    return new Activation(machine, effects, address, nextAddress);
  }

  void run(InstructionDescriptor instruction, List<Argument> arguments) {
    places.bindOperands(instruction, arguments);
    List<String> steps = requireNonNull(machine.table.rows.get(instruction.opcode().name()));
    List<Effect> body = effects.collect(() -> steps.forEach(text -> step(machine.form(text))));
    effects.addAll(places.savedInputs());
    effects.addAll(body);
  }

  void steps(List<SExpression> steps) {
    for (SExpression each : steps) {
      step(each);
    }
  }

  private void step(SExpression step) {
    switch (step.name()) {
      case "do" -> steps(step.operands());
      case "let" ->
          temporaries.put(step.operand(0).name(), effects.keep(values.of(step.operand(1))));
      case "set" -> {
        Places.Place place = places.of(step.operand(0));
        place.write(values.of(step.operand(1)));
      }
      case "store" -> {
        List<Term> both = values.ofAll(step.operands().subList(0, 2));
        machine.memories.store(Values.space(step, 2), both.get(1), both.get(0), effects);
      }
      case "when" -> when(Terms.truth(values.of(step.operand(0))), step.from(1));
      case "unless" -> when(Terms.not(Terms.truth(values.of(step.operand(0)))), step.from(1));
      case "choose" -> choose(step);
      case "for_each" -> forEach(step);
      case "as" -> invoke(step);
      case "br" -> effects.add(new Effect.Jump(values.of(step.operand(0))));
      case "skip_next" -> effects.add(new Effect.Skip());
      case "system_call" -> effects.add(new Effect.SystemCall());
      case "halt" -> effects.add(new Effect.Halt());
      case "trap" -> effects.add(new Effect.Trap());
      default -> throw new IllegalArgumentException("no step is called " + step.name());
    }
  }

  private void when(Term condition, List<SExpression> steps) {
    if (Terms.known(condition) == null) {
      effects.when(condition, () -> places.conditionally(() -> steps(steps)));
    } else {
      effects.when(condition, () -> steps(steps));
    }
  }

  private void choose(SExpression choice) {
    Term selector = effects.keep(values.of(choice.operand(0)));
    Term isOther = Terms.TRUE;
    int at = 1;
    for (; at + 1 < choice.operands().size(); at += 2) {
      Term isThis = Terms.equal(selector, choice.operand(at).number());
      when(isThis, List.of(choice.operand(at + 1)));
      isOther = Terms.binary(Operation.AND, isOther, Terms.not(isThis));
    }
    when(isOther, choice.from(at));
  }

  private void forEach(SExpression loop) {
    Term mask = places.number(loop.operand(1));
    for (Register member : machine.registers.members(loop.operand(0).name())) {
      long encoding = machine.registers.encoding(member);
      if (encoding < Long.SIZE) {
        Term earlier = Terms.binary(Operation.AND, mask, (1L << encoding) - 1);
        places.bind(loop.operand(2).name(), new Argument.InRegister(member));
        places.bind(
            loop.operand(3).name(),
            new Argument.Immediate(Terms.apply(Operation.CTPOP, mask.type(), earlier)));
        when(Terms.field(mask, (int) encoding, 1), loop.from(4));
      }
    }
  }

  private void invoke(SExpression step) {
    List<Argument> arguments = new ArrayList<>();
    for (SExpression each : step.from(1)) {
      boolean isPassedOn = each.isAtom() && each.type() == null && !each.name().startsWith("%");
      arguments.add(
          isPassedOn
              ? places.argument(each)
              : new Argument.Immediate(effects.keep(values.of(each))));
    }
    Activation callee = another();
    callee.run(machine.instruction(step.operand(0).name()), arguments);
    places.takeOutputsOf(callee.places);
  }
}
