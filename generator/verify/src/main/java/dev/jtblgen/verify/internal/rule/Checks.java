package dev.jtblgen.verify.internal.rule;

import static java.util.stream.Collectors.groupingBy;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.model.internal.assembly.AssemblyModel;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.machine.FlagModel;
import dev.jtblgen.model.internal.pattern.Replacement;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel.Rule;
import dev.jtblgen.model.internal.pattern.SelectionReader;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.Allocation;
import dev.jtblgen.verify.internal.machine.Allocations;
import dev.jtblgen.verify.internal.machine.RegisterRoles;
import dev.jtblgen.verify.internal.machine.Target;
import dev.jtblgen.verify.internal.rule.Check.Case;
import dev.jtblgen.verify.internal.rule.Check.Role;
import dev.jtblgen.verify.internal.rule.Context.Instance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Lists the rules of a description, in the order of its source. */
public final class Checks {
  private final Target target;
  private final SelectionReader reader;
  private final Context context;
  private final PatternClaims patterns;
  private final Typings expansionTypes;
  private final Map<Definition, List<Instruction>> used = new HashMap<>();
  private final List<Check> all = new ArrayList<>();

  private Checks(Target target) {
    this.target = target;
    this.reader =
        new SelectionReader(
            new Description(target.records(), target.model().name()),
            target.model().registers().orElseThrow(),
            target.model().instructions().orElseThrow());
    Map<String, List<Rule<Result>>> own = new HashMap<>();
    instructions().forEach(each -> own.put(each.name(), reader.ofInstruction(each.record())));
    RegisterRoles roles = new RegisterRoles(target);
    this.context =
        new Context(target, roles, new Allocations(target, roles), Typings.ofPatterns(target), own);
    this.patterns = new PatternClaims(context);
    this.expansionTypes = Typings.ofExpansions(target);
  }

  public static List<Check> of(Target target) {
    Checks checks = new Checks(target);
    target.records().derivedFrom("Expansion").forEach(checks::addExpansion);
    target.records().derivedFrom("Pattern").forEach(checks::addPat);
    checks.instructions().forEach(checks::addInstruction);
    target.flags().ifPresent(checks::addFlags);
    target.model().assembly().ifPresent(it -> it.compressions().forEach(checks::addCompression));
    checks.addUnusedSteps();
    return checks.all.stream()
        .sorted(Comparator.comparing(Check::record, Definition.DEFINITION_ORDER))
        .toList();
  }

  private List<Instruction> instructions() {
    return target.model().instructions().orElseThrow().instructions();
  }

  private void add(Definition record, String name, Role role, Supplier<List<Case>> cases) {
    boolean isOfLibrary =
        record.isSubclassOf("Expansion")
            && record.span().file().name().matches("(.*[/\\\\])?jtblgen[/\\\\]\\w+\\.td");
    all.add(new Check(record, name, evidenceFor(record), isOfLibrary, role, cases));
  }

  /** The mistake may be in an instruction that the rule uses, and not in the rule. */
  private List<Note> evidenceFor(Definition rule) {
    List<Note> notes = new ArrayList<>();
    for (Instruction each : used.getOrDefault(rule, List.of())) {
      Definition source = each.steps().isEmpty() ? target.sourceOfBehaviour(each) : each.record();
      if (!source.equals(rule)) {
        notes.add(Note.at(source.span(), "this says what '" + each.record().name() + "' does"));
      }
    }
    return notes;
  }

  private void addExpansion(Definition record) {
    List<Rule<Replacement>> forms = reader.ofExpansion(record);
    if (!forms.isEmpty()) {
      add(
          record,
          "the Expansion of " + forms.get(0).source(),
          Role.CLAIM,
          () -> forms.stream().flatMap(this::expansionCases).toList());
    }
  }

  private Stream<Case> expansionCases(Rule<Replacement> form) {
    return expansionTypes.of(form.match()).stream()
        .map(
            tree ->
                new Case(tree.hasFloats(), () -> ExpansionClaims.of(tree, form.result(), target)));
  }

  private void addPat(Definition record) {
    List<Rule<Result>> forms = reader.ofPattern(record);
    if (!forms.isEmpty()) {
      Rule<Result> first = forms.get(0);
      used.put(record, instructionsIn(first.result()).distinct().map(target::instruction).toList());
      Role role =
          PatternClaims.definesNode(Nodes.nameOf(first.match().shape()))
              ? Role.DEFINITION
              : Role.CLAIM;
      add(
          record,
          "the Pat of " + first.source(),
          role,
          () -> role == Role.CLAIM ? patternCases(forms) : List.of());
    }
  }

  private void addInstruction(Instruction instruction) {
    Definition record = instruction.record();
    String name = "'" + record.name() + "'";
    used.put(record, List.of(instruction));
    boolean saysMore = !instruction.steps().isEmpty() || target.statesBehaviour(instruction);
    List<Rule<Result>> forms = context.ownPatterns(instruction);
    if (!forms.isEmpty()) {
      String node = Nodes.nameOf(forms.get(0).match().shape());
      boolean isChecked = saysMore && !PatternClaims.definesNode(node);
      // A pattern that is part of the behaviour is still checked for what the other steps change.
      boolean isClaim = isChecked && !(target.behavesAsPattern(instruction) && node.isEmpty());
      add(
          record,
          "the Pattern of " + name,
          isClaim ? Role.CLAIM : Role.DEFINITION,
          () -> isChecked ? patternCases(forms) : List.of());
    }
    List<Operand> operands = instruction.operands().flat();
    if (saysMore
        && instruction.flags().contains("IS_MOVE_REG")
        && instruction.operands().outputCount() == 1
        && operands.size() > 1
        && operands.get(1).kind() instanceof Operand.Kind.InClass) {
      add(
          record,
          "the copy " + name,
          Role.CLAIM,
          () -> instructionCases(instruction, InstructionClaims::ofCopy).toList());
    }
  }

  /** Steps that no rule uses have nothing to be checked against, so they count as definitions. */
  private void addUnusedSteps() {
    Set<Definition> covered = new HashSet<>();
    for (Check each : all) {
      used.getOrDefault(each.record(), List.of()).forEach(it -> addWithSteps(it, covered));
    }
    for (Instruction each : instructions()) {
      if (!each.steps().isEmpty() && !covered.contains(each.record())) {
        add(
            each.record(),
            "the Steps of '" + each.record().name() + "'",
            Role.DEFINITION,
            List::of);
      }
    }
  }

  private void addWithSteps(Instruction instruction, Set<Definition> found) {
    if (found.add(instruction.record())) {
      instruction.steps().forEach(step -> addWithSteps(target.instruction(step.opcode()), found));
    }
  }

  private void addFlags(FlagModel flags) {
    flags.settings().stream()
        .collect(groupingBy(FlagModel.Setting::opcode))
        .forEach(
            (opcode, settings) -> {
              Instruction instruction = target.instruction(opcode);
              add(
                  instruction.record(),
                  "the SetsFlags of '" + instruction.record().name() + "'",
                  Role.CLAIM,
                  () ->
                      settings.stream()
                          .flatMap(each -> instructionCases(instruction, it -> it.ofSetting(each)))
                          .toList());
            });
    for (Definition record : target.records().derivedFrom("FlagTwin")) {
      Instruction plain = target.instruction(target.nameOf(record.getDef("Plain")));
      Instruction twin = target.instruction(target.nameOf(record.getDef("Twin")));
      add(
          record,
          "the FlagTwin '" + twin.record().name() + "'",
          Role.CLAIM,
          () -> instructionCases(twin, it -> it.ofTwin(plain)).toList());
    }
  }

  private void addCompression(AssemblyModel.Entry entry) {
    Instruction rule = entry.instruction();
    Instruction compressed = target.instruction(rule.steps().get(1).opcode());
    // A compressed instruction with no behaviour or pattern is taken to do what its long form does.
    boolean isClaim =
        target.statesBehaviour(compressed) || !context.ownPatterns(compressed).isEmpty();
    add(
        rule.record(),
        "the CompressPat for '" + compressed.record().name() + "'",
        isClaim ? Role.CLAIM : Role.DEFINITION,
        () -> instructionCases(rule, it -> it.ofCompression(rule)).toList());
  }

  private Stream<Case> instructionCases(
      Instruction instruction, Function<InstructionClaims, Obligation> claims) {
    List<Allocation> choices = context.allocations().of(instruction);
    if (choices.isEmpty()) {
      throw new UndecidedException(context.allocations().whyNone(instruction));
    }
    boolean hasFloats =
        instruction.operands().flat().stream()
            .anyMatch(
                operand ->
                    operand.kind() instanceof Operand.Kind.InClass in
                        && target.registerClass(in.registerClass()).types().stream()
                            .allMatch(it -> ValueType.named(it).isFloat()));
    return choices.stream()
        .map(each -> new Case(hasFloats, () -> claims.apply(new InstructionClaims(context, each))));
  }

  private List<Case> patternCases(List<Rule<Result>> forms) {
    List<Case> cases = new ArrayList<>();
    for (Rule<Result> form : forms) {
      List<Optional<Allocation>> variations = new ArrayList<>(List.of(Optional.empty()));
      instructionsIn(form.result())
          .distinct()
          .flatMap(opcode -> context.allocations().of(target.instruction(opcode)).stream().skip(1))
          .forEach(each -> variations.add(Optional.of(each)));
      for (TypedTree tree : context.typings().of(form.match())) {
        Instance instance = new Instance(tree, (Result.Emit) form.result());
        variations.forEach(
            each -> cases.add(new Case(tree.hasFloats(), () -> patterns.of(instance, each))));
      }
    }
    return cases;
  }

  private static Stream<String> instructionsIn(Result result) {
    if (!(result instanceof Result.Emit emit)) {
      return Stream.empty();
    }
    Stream<String> nested = emit.inputs().stream().flatMap(Checks::instructionsIn);
    return emit.isStandard() ? nested : Stream.concat(nested, Stream.of(emit.opcode()));
  }
}
