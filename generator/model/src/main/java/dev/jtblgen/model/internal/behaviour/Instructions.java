package dev.jtblgen.model.internal.behaviour;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.model.internal.common.Values;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what each instruction does: what it states, or else what its other fields imply. */
final class Instructions {
  /** The steps of an instruction, or why it has none. Both are empty if nothing is said of it. */
  record Outcome(Optional<Expr> steps, Optional<String> whyUnknown) {
    static Outcome of(Expr steps) {
      return new Outcome(Optional.of(steps), Optional.empty());
    }

    static Outcome unknown(String why) {
      return new Outcome(Optional.empty(), Optional.of(why));
    }
  }

  private static final Outcome UNSAID = new Outcome(Optional.empty(), Optional.empty());

  private final Processor processor;
  private final Map<String, Instruction> byName = new HashMap<>();
  private final Map<Definition, Definition> stated;
  private final Map<String, Outcome> outcomes = new HashMap<>();
  private final Set<String> translating = new HashSet<>();
  private final ShortForms shortForms;

  Instructions(Processor processor, List<Instruction> all) {
    this.processor = processor;
    all.forEach(each -> byName.put(each.name(), each));
    this.stated = processor.library.bySubject("BehaviourOf", "Subject");
    this.shortForms = new ShortForms(processor.description);
  }

  Instruction named(String name) {
    return requireNonNull(byName.get(name), name);
  }

  /** Throws for a fault in stated steps. A pattern that does not say enough is no fault. */
  Outcome of(Instruction instruction) {
    Outcome known = outcomes.get(instruction.name());
    if (known == null) {
      translating.add(instruction.name());
      try {
        known = translate(instruction);
      } finally {
        translating.remove(instruction.name());
      }
      outcomes.put(instruction.name(), known);
    }
    return known;
  }

  boolean isFromPattern(Instruction instruction) {
    return !states(instruction.record()) && hasPattern(instruction);
  }

  private boolean states(Definition record) {
    return stated.containsKey(record)
        || (processor.library.is(record, "Behaviour") && record.findList("Behaviour").isPresent());
  }

  private Outcome translate(Instruction instruction) {
    Definition record = instruction.record();
    Translation translation = new Translation(processor, instruction);
    if (states(record)) {
      Definition source = stated.getOrDefault(record, record);
      Scope scope = Scope.ofInstruction(translation, source, "Behaviour");
      Expr steps = Steps.sequence(source.getList("Behaviour"), scope);
      Optional<String> unset = unsetOutput(instruction, steps, translation);
      if (unset.isPresent()) {
        throw scope.error(
            "set", "no step sets $%s, an output of '%s'".formatted(unset.get(), record.name()));
      }
      return Outcome.of(predicated(steps, instruction, scope));
    }
    try {
      return implied(instruction, Scope.ofInstruction(translation, record, "Pattern"));
    } catch (DiagnosticException lack) {
      Diagnostic reworded = processor.description.names().reword(lack.diagnostic());
      return Outcome.unknown(reworded.message());
    }
  }

  private Outcome implied(Instruction instruction, Scope scope) {
    if (!instruction.steps().isEmpty()) {
      return UNSAID;
    }
    Expr steps;
    if (hasPattern(instruction)) {
      steps = pattern(scope);
    } else if (isCopy(instruction)) {
      steps = Steps.set(Operands.flat(0, scope), Operands.flat(1, scope), scope);
    } else {
      return shortForms.longForm(instruction, scope).map(Outcome::of).orElse(UNSAID);
    }
    return lack(instruction, steps, scope)
        .map(Outcome::unknown)
        .orElseGet(() -> Outcome.of(predicated(steps, instruction, scope)));
  }

  private static boolean hasPattern(Instruction instruction) {
    List<Value> pattern = instruction.record().getList("Pattern");
    return !pattern.isEmpty() && pattern.stream().noneMatch(Values::usesNullFrag);
  }

  private static boolean isCopy(Instruction instruction) {
    OperandList operands = instruction.operands();
    return instruction.record().getBit("isMoveReg")
        && operands.outputCount() == 1
        && !operands.inputs().isEmpty()
        && operands.flat().get(1).kind() instanceof Operand.Kind.InClass;
  }

  /** What the {@code Pattern} of the instruction that is being translated says. */
  Expr pattern(Scope user) {
    Translation translation = user.translation;
    Instruction instruction = translation.instruction("as_pattern", user);
    if (!hasPattern(instruction) || translation.isInPattern) {
      throw user.error("as_pattern", "'" + instruction.record().name() + "' has no Pattern");
    }
    translation.isInPattern = true;
    Scope scope = Scope.ofInstruction(translation, instruction.record(), "Pattern");
    Expr steps = Steps.sequence(instruction.record().getList("Pattern"), scope);
    translation.isInPattern = false;
    return steps;
  }

  /** The effects that the record declares and that {@code steps} lack. */
  private Optional<String> lack(Instruction instruction, Expr steps, Scope scope) {
    Optional<String> unset = unsetOutput(instruction, steps, scope.translation);
    if (unset.isPresent()) {
      return Optional.of("nothing says what $" + unset.get() + " becomes");
    }
    for (Operand input : instruction.operands().inputs()) {
      if (!scope.translation.mentioned.contains(input.name())
          && input.tiedTo().isEmpty()
          && !processor.meanings.isPredicate(input.type())) {
        return Optional.of("nothing says what $" + input.name() + " does");
      }
    }
    // The Defs of a call are what the callee may change.
    Set<String> written = written(steps, new HashSet<>());
    List<String> unsaid =
        instruction.defs().stream().filter(it -> !processor.isCovered(it, written)).toList();
    return unsaid.isEmpty() || isCall(instruction)
        ? Optional.empty()
        : Optional.of(
            "its Defs has " + String.join(", ", unsaid) + ", which its Pattern does not set");
  }

  private static boolean isCall(Instruction instruction) {
    return instruction.record().getList("Pattern").stream()
        .anyMatch(
            it -> it instanceof Value.Dag dag && dag.operator().toString().matches("(tail)?call"));
  }

  private static Optional<String> unsetOutput(
      Instruction instruction, Expr steps, Translation translation) {
    Set<String> written = written(steps, new HashSet<>());
    OperandList operands = instruction.operands();
    return operands.flat().subList(0, operands.outputCount()).stream()
        .map(Operand::name)
        .filter(name -> !written.contains("$" + name) && !translation.delegated.contains(name))
        .findFirst();
  }

  /** Adds the operands and the registers that some step sets, wholly or in part. */
  private static Set<String> written(Expr steps, Set<String> found) {
    if (!steps.isAtom() && steps.head().equals("set")) {
      addPlace(steps.operands().get(0), found);
    }
    steps.operands().forEach(each -> written(each, found));
    return found;
  }

  private static void addPlace(Expr place, Set<String> found) {
    if (place.isAtom()) {
      found.add(place.name());
    } else if (place.name().equals("concat")) {
      place.operands().forEach(each -> addPlace(each, found));
    } else if (place.name().equals("bits")) {
      addPlace(place.operands().get(0), found);
    }
  }

  private Expr predicated(Expr steps, Instruction instruction, Scope scope) {
    List<Operand> operands = instruction.operands().flat();
    for (int at = 0; at < operands.size(); at++) {
      if (processor.meanings.isPredicate(operands.get(at).type())) {
        return Steps.headed("when", List.of(scope.at(Operands.flat(at, scope), Type.BIT)), steps);
      }
    }
    return steps;
  }

  /** A step that does what another instruction does. */
  Expr invocation(Definition record, List<Value.Argument> arguments, Scope scope) {
    Instruction callee = known(record, scope);
    List<Operand> operands = callee.operands().flat();
    int untied = (int) operands.stream().filter(it -> it.tiedTo().isEmpty()).count();
    boolean omitsTied = arguments.size() == untied;
    if (!omitsTied) {
      scope.requireCount(record.name(), arguments, operands.size(), operands.size());
    }
    Map<String, Expr> given = new LinkedHashMap<>();
    int next = 0;
    for (Operand operand : operands) {
      boolean isOutput = given.size() < callee.operands().outputCount();
      given.put(
          operand.name(),
          omitsTied && operand.tiedTo().isPresent()
              ? requireNonNull(given.get(operand.tiedTo().get()))
              : StepOperandCheck.argument(arguments.get(next++), operand, isOutput, scope));
    }
    List<Expr> passed = new ArrayList<>(List.of(Expr.word(callee.name())));
    passed.addAll(given.values());
    return Expr.step("as", passed);
  }

  /** The instruction of a record, which must have a behaviour. */
  Instruction known(Definition record, Scope scope) {
    String word = record.name();
    Instruction callee = byName.get(processor.nameOf(record));
    if (callee != null && translating.contains(callee.name())) {
      throw scope.error("recursive-fragment", word, "what '" + word + "' does depends on itself");
    }
    Outcome outcome = callee == null ? UNSAID : of(callee);
    if (callee == null || outcome.steps().isEmpty()) {
      throw scope.error(
          word,
          "'" + word + "' has no behaviour" + outcome.whyUnknown().map(": "::concat).orElse(""));
    }
    return callee;
  }
}
