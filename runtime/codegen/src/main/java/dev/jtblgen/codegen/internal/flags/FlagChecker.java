package dev.jtblgen.codegen.internal.flags;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies that each instruction that reads the flags sees the right ones, on every path. It is a
 * forward dataflow analysis of flags and copies, and shares no search with the passes that it
 * checks.
 */
final class FlagChecker {
  /**
   * A fact about the flags: that an instruction with these operands, or a chain, has set them; or
   * that a requirement is met.
   */
  private record Fact(Object subject, List<MachineOperand> operands) {}

  /** The opcodes of a chain so far. The fact has the operands of them all. */
  private record Run(List<Opcode> opcodes) {}

  private static final Fact NO_RUN = new Fact(new Run(List.of()), List.of());

  /** The subject of the fact that two registers hold one value. */
  private static final Object COPY = "copy";

  private final InstructionEffects effects;
  private final Edges edges;

  /** For each block that has been reached, the facts at its end and the flags that they cover. */
  private final Map<MachineBlock, Map<Fact, Long>> exits = new HashMap<>();

  private final Set<FlagRequirement> demands = new HashSet<>();
  private final Map<FlagState, List<Map.Entry<FlagRequirement, List<Integer>>>> meetings =
      new HashMap<>();

  FlagChecker(InstructionEffects effects, Edges edges) {
    this.effects = effects;
    this.edges = edges;
  }

  void run(MachineFunction function) {
    for (MachineInstruction each : function.instructions()) {
      Mark.Reads reads = Mark.on(each, Mark.Reads.class);
      if (reads != null
          && reads.comparison() != null
          && neededBy(reads).subject() instanceof FlagRequirement demand) {
        demands.add(demand);
      }
    }
    boolean hasChanged = true;
    while (hasChanged) {
      hasChanged = false;
      for (MachineBlock block : function.blocks()) {
        Map<Fact, Long> facts = onEntry(block);
        if (facts != null) {
          block.instructions().forEach(each -> apply(each, facts));
          hasChanged |= !facts.equals(exits.put(block, facts));
        }
      }
    }
    for (MachineBlock block : function.blocks()) {
      Map<Fact, Long> facts = onEntry(block);
      for (int at = 0; facts != null && at < block.instructions().size(); at++) {
        MachineInstruction each = block.instructions().get(at);
        if (!isServed(each, facts)) {
          throw new IllegalStateException(
              "in '%s', %s may read the wrong flags"
                  .formatted(function.source().name(), each.opcode().name()));
        }
        apply(each, facts);
      }
    }
  }

  private @Nullable Map<Fact, Long> onEntry(MachineBlock block) {
    if (edges.isEntry(block)) {
      return new HashMap<>();
    }
    Map<Fact, Long> common = null;
    for (MachineBlock from : edges.predecessors(block)) {
      Map<Fact, Long> exit = exits.get(from);
      if (exit != null) {
        common = common == null ? new HashMap<>(exit) : common;
        common.replaceAll((fact, flags) -> flags & exit.getOrDefault(fact, 0L));
        forget(common, edges.flagsLost(from, block));
      }
    }
    return common;
  }

  private static void forget(Map<Fact, Long> facts, long lost) {
    facts.replaceAll((fact, flags) -> fact.subject().equals(COPY) ? flags : flags & ~lost);
    facts.values().removeIf(flags -> flags == 0);
  }

  private boolean isServed(MachineInstruction instruction, Map<Fact, Long> facts) {
    Mark.Link link = Mark.on(instruction, Mark.Link.class);
    if (link != null) {
      return covers(facts, new Fact(link.chain(), List.of()), link.takes());
    }
    Mark.Reads reads = Mark.on(instruction, Mark.Reads.class);
    if (reads == null) {
      return true;
    }
    long flags = reads.code().flags();
    Mark.Repeats repeats = Mark.on(instruction, Mark.Repeats.class);
    if (repeats != null) {
      Fact run = NO_RUN;
      for (MachineInstruction each : repeats.chain()) {
        run = extended(run, each);
      }
      return covers(facts, run, flags);
    }
    return covers(facts, neededBy(reads), flags);
  }

  private static Fact neededBy(Mark.Reads reads) {
    MachineInstruction comparison = requireNonNull(reads.comparison());
    List<FlagQuery> forms = ComparisonSharing.questionsOf(reads.test(), comparison);
    return forms.isEmpty()
        ? new Fact(comparison.opcode(), comparison.operands())
        : new Fact(
            FlagRequirement.of(reads.code(), forms.get(0)),
            FlagRequirement.registersOf(forms.get(0)));
  }

  private static boolean covers(Map<Fact, Long> facts, Fact fact, long flags) {
    return (facts.getOrDefault(fact, 0L) & flags) == flags;
  }

  private void apply(MachineInstruction instruction, Map<Fact, Long> facts) {
    long written = effects.flagsWritten(instruction);
    Map<Fact, Long> made = new HashMap<>();
    for (FlagState.After each : FlagState.after(instruction, instruction.opcode(), effects)) {
      FlagState state = each.state();
      List<List<MachineOperand>> holders =
          List.of(
              each.leftIsOutput() ? List.of(state.left()) : after(instruction, state.left(), facts),
              each.rightIsOutput()
                  ? List.of(state.right())
                  : after(instruction, state.right(), facts));
      for (Map.Entry<FlagRequirement, List<Integer>> met : demandsMetBy(state)) {
        addAll(met.getKey(), met.getValue().stream().map(holders::get).toList(), written, made);
      }
    }
    if (written != 0 && effects.describe(instruction).outputCount() == 0) {
      List<MachineOperand> operands = Mark.removeAll(instruction).operands();
      addAll(
          instruction.opcode(),
          operands.stream().map(each -> after(instruction, each, facts)).toList(),
          written,
          made);
    }
    Mark.Link link = Mark.on(instruction, Mark.Link.class);
    if (link != null && link.gives()) {
      // Uses may name a whole status register, of which the link before sets only the carry.
      made.put(new Fact(link.chain(), List.of()), InstructionEffects.ALL_FLAGS);
      for (Fact run : link.takes() == 0 ? Set.of(NO_RUN) : facts.keySet()) {
        if (run.subject() instanceof Run
            && effects.onlyCompares(instruction.opcode())
            && covers(facts, run, link.takes())) {
          made.put(extended(run, instruction), written);
        }
      }
    }
    forget(facts, written);
    if (effects.isCopy(instruction)) {
      copy(instruction, facts, made);
    }
    facts
        .keySet()
        .removeIf(
            it -> it.operands().stream().anyMatch(each -> effects.overwrites(instruction, each)));
    facts.putAll(made);
  }

  private List<Map.Entry<FlagRequirement, List<Integer>>> demandsMetBy(FlagState state) {
    return meetings.computeIfAbsent(
        state,
        key ->
            demands.stream()
                .flatMap(it -> it.satisfiedBy(key).stream().map(way -> Map.entry(it, way)))
                .toList());
  }

  private static Fact extended(Fact run, MachineInstruction link) {
    List<Opcode> opcodes = new ArrayList<>(((Run) run.subject()).opcodes());
    opcodes.add(link.opcode());
    List<MachineOperand> operands = new ArrayList<>(run.operands());
    operands.addAll(Mark.removeAll(link).operands());
    return new Fact(new Run(opcodes), operands);
  }

  /** What is known of the source of a copy is known of its destination too. */
  private void copy(MachineInstruction copy, Map<Fact, Long> facts, Map<Fact, Long> made) {
    MachineOperand to = copy.operand(0);
    MachineOperand from = copy.operand(1);
    for (MachineOperand same : after(copy, from, facts)) {
      made.put(new Fact(COPY, List.of(to, same)), InstructionEffects.ALL_FLAGS);
      made.put(new Fact(COPY, List.of(same, to)), InstructionEffects.ALL_FLAGS);
    }
    facts.forEach(
        (fact, flags) -> {
          List<List<MachineOperand>> holders = new ArrayList<>();
          for (MachineOperand each : fact.operands()) {
            List<MachineOperand> places = new ArrayList<>(after(copy, each, Map.of()));
            if (each.equals(from)) {
              places.add(to);
            }
            holders.add(places);
          }
          if (!fact.subject().equals(COPY) && !(fact.subject() instanceof Run)) {
            addAll(fact.subject(), holders, flags, made);
          }
        });
  }

  /** The places that hold an input's value once the instruction has run. */
  private List<MachineOperand> after(
      MachineInstruction instruction, MachineOperand input, Map<Fact, Long> facts) {
    Set<MachineOperand> places = new LinkedHashSet<>(List.of(input));
    for (Fact fact : facts.keySet()) {
      if (fact.subject().equals(COPY) && fact.operands().get(0).equals(input)) {
        places.add(fact.operands().get(1));
      }
    }
    places.removeIf(each -> effects.overwrites(instruction, each));
    return List.copyOf(places);
  }

  private static void addAll(
      Object subject, List<List<MachineOperand>> holders, long flags, Map<Fact, Long> facts) {
    List<List<MachineOperand>> choices = List.of(List.of());
    for (List<MachineOperand> places : holders) {
      choices =
          choices.stream()
              .flatMap(
                  start ->
                      places.stream()
                          .map(it -> Stream.concat(start.stream(), Stream.of(it)).toList()))
              .toList();
    }
    choices.forEach(each -> facts.merge(new Fact(subject, each), flags, (old, now) -> old | now));
  }
}
