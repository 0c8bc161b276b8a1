package dev.jtblgen.model.internal.machine;

import static dev.jtblgen.model.internal.machine.FlagReader.TAG;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.InstructionModel;
import dev.jtblgen.model.internal.instruction.PseudoStep;
import dev.jtblgen.model.internal.pattern.Match;
import dev.jtblgen.model.internal.pattern.Result;
import dev.jtblgen.model.internal.pattern.SelectionModel;
import dev.jtblgen.model.internal.pattern.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Checks that instructions list the flags that their patterns give and take. */
final class FlagChecks {
  /** The node that takes the carry of each node that gives one. */
  private static final Map<String, String> TAKERS =
      Map.of(
          "addc", "adde", "adde", "adde", "subc", "sube", "sube", "sube", "shlc", "shle", "shle",
          "shle", "srlc", "srle", "srac", "srle", "srle", "srle");

  /** The operations that some machines do only with a carry, which must be set first. */
  private static final Set<String> PLAIN =
      Set.of("ADD", "SUB", "SHL", "SRL", "SRA", "ROTL", "ROTR");

  private final Description description;
  private final FlagModel model;
  private final Map<String, Instruction> instructions = new TreeMap<>();
  private final Map<String, FlagModel.Code> codes = new HashMap<>();
  private final Map<String, FlagModel.Comparison> comparisons = new TreeMap<>();

  /** The instructions at the roots of the patterns for each named node. */
  private final Map<String, List<Instruction>> selected = new TreeMap<>();

  private final Set<String> testedCodes = new HashSet<>();

  FlagChecks(Description description, InstructionModel instructionModel, FlagModel model) {
    this.description = description;
    this.model = model;
    instructionModel.instructions().forEach(each -> instructions.put(each.name(), each));
    model.codes().forEach(each -> codes.put(each.name(), each));
    model.comparisons().forEach(each -> comparisons.put(each.name(), each));
  }

  void check(SelectionModel selection) {
    selection.patterns().forEach(this::checkPattern);
    TAKERS.keySet().stream().sorted().forEach(it -> checkChain(it, requireNonNull(TAKERS.get(it))));
    checkStrayCarries(selection);
    comparisons.values().forEach(this::checkComparison);
    for (FlagModel.Setting setting : model.settings()) {
      requireFlagsOf(
          requireNonNull(comparisons.get(setting.comparison())), named(setting.opcode()));
    }
    model.twins().forEach(this::checkTwin);
    checkNamesakes();
  }

  private Instruction named(String opcode) {
    return requireNonNull(instructions.get(opcode));
  }

  private List<Instruction> selectedFor(String node) {
    return selected.getOrDefault(node, List.of());
  }

  private void checkPattern(SelectionModel.Rule<Result> rule) {
    Match match = rule.match();
    String root = nameOf(match);
    List<Instruction> emitted = emittedBy(rule);
    if (TAKERS.containsKey(root) || comparisons.containsKey(root)) {
      if (rule.result() instanceof Result.Emit emit && !emit.isStandard()) {
        selected.computeIfAbsent(root, key -> new ArrayList<>()).add(emitted.get(0));
      } else {
        report(rule, emitted, "must end in the instruction that sets the flags");
      }
    }
    boolean isReader =
        Set.of("BRCOND", "SELECT", "ZERO_EXTEND").contains(match.rootOperation())
            && codes.containsKey(nameOf(match.operands().get(0)));
    if (countFlagNodes(match) > (isReader || selected.containsKey(root) ? 1 : 0)) {
      report(
          rule,
          emitted,
          "can never match: a condition code is the first operand of the brcond, select or zext at"
              + " the root, and a comparison or a carry is the root itself");
    } else if (isReader) {
      testedCodes.add(nameOf(match.operands().get(0)));
      if (emitted.size() != 1 && emitted.stream().filter(it -> !reads(it).isEmpty()).count() != 1) {
        report(rule, emitted, "needs exactly one instruction that lists a flag in Uses");
      }
    }
  }

  private int countFlagNodes(Match match) {
    String name = nameOf(match);
    boolean isOne =
        codes.containsKey(name) || comparisons.containsKey(name) || TAKERS.containsKey(name);
    return (isOne ? 1 : 0) + match.operands().stream().mapToInt(this::countFlagNodes).sum();
  }

  private static String nameOf(Match match) {
    return match.shape() instanceof Shape.Named named ? named.name() : "";
  }

  private List<Instruction> emittedBy(SelectionModel.Rule<Result> rule) {
    return rule.result().opcodes().stream().map(this::named).toList();
  }

  private void report(SelectionModel.Rule<?> rule, List<Instruction> emitted, String fault) {
    Definition place =
        emitted.isEmpty()
            ? description.records().derivedFrom("Machine").get(0)
            : emitted.get(0).record();
    description.report(place.error(TAG, "the pattern " + rule.source() + " " + fault));
  }

  private void checkChain(String giver, String taker) {
    Set<String> taken = new TreeSet<>();
    for (Instruction each : selectedFor(taker)) {
      taken.addAll(reads(each));
      if (reads(each).isEmpty()) {
        description.report(
            each.record()
                .errorAt(
                    "Uses",
                    TAG,
                    "'%s' is selected for %s, so it takes a carry; list that Flag in its Uses"
                        .formatted(each.name(), taker)));
      }
    }
    for (Instruction each : selectedFor(giver)) {
      if (!taken.isEmpty() && Collections.disjoint(taken, writes(each))) {
        reportUnlisted(each, "gives its carry to " + taker, taken);
      }
    }
  }

  /**
   * Checks for stray reads of the carry, which has a meaning only in the later words of a chain.
   */
  private void checkStrayCarries(SelectionModel selection) {
    Set<String> carries = new TreeSet<>();
    for (String taker : TAKERS.values()) {
      for (Instruction each : selectedFor(taker)) {
        reads(each).stream().filter(writes(each)::contains).forEach(carries::add);
      }
    }
    for (SelectionModel.Rule<Result> rule : selection.patterns()) {
      String root = nameOf(rule.match());
      boolean isFirstWord = TAKERS.containsKey(root) && !TAKERS.containsValue(root);
      if (isFirstWord || PLAIN.contains(rule.match().rootOperation())) {
        for (Instruction each : emittedBy(rule)) {
          if (!Collections.disjoint(readsOnEntry(each), carries)) {
            report(
                rule,
                List.of(each),
                "is given no carry, but '%s' reads one; select an instruction whose Steps first set or clear it"
                    .formatted(each.name()));
          }
        }
      }
    }
  }

  /** The flags that an instruction reads before it sets them, apart from those of a predicate. */
  private Set<String> readsOnEntry(Instruction instruction) {
    Set<String> flags = new TreeSet<>();
    Set<String> written = new HashSet<>();
    for (PseudoStep step : instruction.steps()) {
      Instruction each = named(step.opcode());
      readsOnEntry(each).stream().filter(it -> !written.contains(it)).forEach(flags::add);
      written.addAll(writes(each));
    }
    boolean isPredicable =
        model.predication().stream()
            .anyMatch(
                predication ->
                    instruction.operands().flat().stream()
                        .anyMatch(
                            it -> description.names().of(it.type()).equals(predication.operand())));
    if (instruction.steps().isEmpty() && !isPredicable) {
      flags.addAll(flagsIn(instruction.uses()));
    }
    return flags;
  }

  private void checkComparison(FlagModel.Comparison comparison) {
    comparison.first().ifPresent(first -> checkChain(first, comparison.name()));
    selectedFor(comparison.name()).forEach(each -> requireFlagsOf(comparison, each));
    if (!selectedFor(comparison.name()).isEmpty()
        && !comparison.meanings().isEmpty()
        && Collections.disjoint(comparison.meanings().values(), testedCodes)) {
      description.report(
          description
              .records()
              .find(comparison.name())
              .orElse(selectedFor(comparison.name()).get(0).record())
              .error(
                  TAG,
                  "nothing tests the flags of '%s'; add a pattern such as (brcond %s, bb:$target)"
                      .formatted(
                          comparison.name(), comparison.meanings().values().iterator().next())));
    }
  }

  private void requireFlagsOf(FlagModel.Comparison comparison, Instruction instruction) {
    Set<String> missing = new TreeSet<>();
    comparison
        .meanings()
        .values()
        .forEach(it -> missing.addAll(requireNonNull(codes.get(it)).flags()));
    missing.removeAll(writes(instruction));
    if (!missing.isEmpty()) {
      reportUnlisted(instruction, "sets the flags of '" + comparison.name() + "'", missing);
    }
  }

  private void reportUnlisted(Instruction instruction, String reason, Set<String> missing) {
    description.report(
        instruction
            .record()
            .errorAt(
                "Defs",
                TAG,
                "'%s' %s, so its Defs must list %s"
                    .formatted(instruction.name(), reason, String.join(", ", missing))));
  }

  private void checkTwin(String plain, String twin) {
    for (String register : named(twin).defs()) {
      if (flagsIn(List.of(register)).isEmpty() && !named(plain).defs().contains(register)) {
        description.report(
            named(twin)
                .record()
                .errorAt(
                    "Defs",
                    TAG,
                    "'%s' is the twin of '%s', so it cannot also change %s, which is no flag"
                        .formatted(twin, plain, register)));
      }
    }
  }

  /** The forms of one mnemonic nearly always agree on whether they change flags. */
  private void checkNamesakes() {
    Map<String, Instruction> changing = new HashMap<>();
    for (Instruction each : instructions.values()) {
      if (!flagsIn(each.defs()).isEmpty() && !mnemonic(each).isEmpty()) {
        changing.putIfAbsent(mnemonic(each), each);
      }
    }
    for (Instruction each : instructions.values()) {
      Instruction other = changing.get(mnemonic(each));
      if (other != null && writes(each).isEmpty()) {
        description.warn(
            each.record(),
            "Defs",
            TAG,
            "'%s' lists no flag in Defs, but '%s', which has the same mnemonic, changes %s"
                .formatted(each.name(), other.name(), String.join(", ", flagsIn(other.defs()))));
      }
    }
  }

  private static String mnemonic(Instruction instruction) {
    return instruction.assembly().strip().split("\\s", -1)[0];
  }

  private SortedSet<String> flagsIn(List<String> registers) {
    SortedSet<String> flags = new TreeSet<>();
    model
        .flags()
        .forEach(
            (flag, status) -> {
              if (registers.contains(flag) || registers.contains(status)) {
                flags.add(flag);
              }
            });
    return flags;
  }

  private Set<String> reads(Instruction instruction) {
    Set<String> flags = flagsIn(instruction.uses());
    instruction.steps().forEach(step -> flags.addAll(reads(named(step.opcode()))));
    return flags;
  }

  /**
   * The flags that an instruction may change. The code generator's {@code FlagEffects} uses the
   * same rules.
   */
  private Set<String> writes(Instruction instruction) {
    Set<String> flags = flagsIn(instruction.defs());
    if (instruction.record().isSubclassOf("RestoresFlags")) {
      return flags;
    }
    for (PseudoStep step : instruction.steps()) {
      flags.addAll(writes(named(step.opcode())));
    }
    boolean isKnown =
        !flags.isEmpty()
            || !instruction.steps().isEmpty()
            || instruction.record().isSubclassOf("KeepsFlags")
            || instruction.flags().contains("IS_BRANCH");
    return isKnown ? flags : new TreeSet<>(model.flags().keySet());
  }
}
