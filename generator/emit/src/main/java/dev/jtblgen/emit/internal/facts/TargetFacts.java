package dev.jtblgen.emit.internal.facts;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.model.internal.TargetModel;
import dev.jtblgen.model.internal.TargetReader;
import dev.jtblgen.model.internal.behaviour.BehaviourModel;
import dev.jtblgen.model.internal.common.BaseLibrary;
import dev.jtblgen.model.internal.common.ImpliedPredicates;
import dev.jtblgen.model.internal.common.RecordNames;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.pattern.PatternText;
import dev.jtblgen.model.internal.register.RegisterModel;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A checked target, with indexes that are made when they are first needed. For one thread. */
public final class TargetFacts {
  /**
   * A selection pattern, as it is written.
   *
   * @param record the {@code Pat}, or the instruction whose {@code Pattern} it is
   * @param instructions the names of those in its result
   */
  public record Selection(
      Definition record, String source, String result, List<String> instructions) {}

  /** The target, unless the description has none or one of the diagnostics is an error. */
  public record Outcome(Optional<TargetFacts> target, List<Diagnostic> diagnostics) {}

  private final RecordSet records;
  private final TargetModel model;
  private final RecordNames names;
  private final Map<String, SubtargetModel.Feature> features = new HashMap<>();
  private final Map<Definition, Instruction> instructions = new HashMap<>();
  private final Map<String, BehaviourModel.Row> behaviours = new HashMap<>();
  private final List<ProcessorFacts> processors = new ArrayList<>();
  private final Map<String, Map<String, Definition>> recordsByClass = new HashMap<>();
  private final Map<List<Definition>, List<Tristate>> availability = new HashMap<>();
  private final Map<String, List<Selection>> patternsByInstruction = new HashMap<>();
  private @Nullable List<Selection> patterns;
  private @Nullable Aliases aliases;

  private TargetFacts(RecordSet records, TargetModel model) {
    this.records = records;
    this.model = model;
    this.names = new RecordNames(records);
    subtarget().features().forEach(feature -> features.put(feature.name(), feature));
    subtarget().processors().forEach(each -> processors.add(new ProcessorFacts(this, each)));
    instructions().forEach(each -> instructions.put(each.record(), each));
    model
        .behaviours()
        .ifPresent(all -> all.rows().forEach(row -> behaviours.put(row.opcode(), row)));
  }

  /** A file that is about something else may have a class of that name, which does not count. */
  public static boolean hasTarget(RecordSet records) {
    return records.derivedFrom("Target").stream().anyMatch(it -> it.hasField("AssemblyWriters"));
  }

  /** Reads and checks the target. It needs a large stack. */
  public static Outcome read(RecordSet records) {
    List<Definition> targets = records.derivedFrom("Target");
    if (!hasTarget(records)) {
      return new Outcome(Optional.empty(), List.of());
    }
    TargetReader.Outcome read =
        TargetReader.read(records, targets.get(0).span(), Set.of(TargetReader.Part.EVERYTHING));
    return new Outcome(
        read.target().map(model -> new TargetFacts(records, model)), read.problems());
  }

  public TargetModel model() {
    return model;
  }

  public RecordNames names() {
    return names;
  }

  public SubtargetModel subtarget() {
    return model.subtarget().orElseThrow();
  }

  public RegisterModel registers() {
    return model.registers().orElseThrow();
  }

  public List<Instruction> instructions() {
    return model.instructions().orElseThrow().instructions();
  }

  public List<ProcessorFacts> processors() {
    return Collections.unmodifiableList(processors);
  }

  public SubtargetModel.Feature feature(String name) {
    return findFeature(name).orElseThrow();
  }

  Optional<SubtargetModel.Feature> findFeature(String name) {
    return Optional.ofNullable(features.get(name));
  }

  public Optional<Instruction> instruction(Definition record) {
    return Optional.ofNullable(instructions.get(record));
  }

  /** The def of a class that the model calls {@code name}. */
  public Definition record(String className, String name) {
    Map<String, Definition> byName = recordsByClass.get(className);
    if (byName == null) {
      byName = new HashMap<>();
      for (Definition def : records.derivedFrom(className)) {
        byName.putIfAbsent(
            className.equals("Processor") ? def.getString("Name") : names.of(def), def);
      }
      recordsByClass.put(className, byName);
    }
    return requireNonNull(byName.get(name), name);
  }

  /** The predicates that an instruction or a pattern needs, with those of its register classes. */
  public List<Definition> predicatesOf(Definition record) {
    return List.copyOf(ImpliedPredicates.of(record, BaseLibrary.of(records)));
  }

  /** For each of {@link #processors}, whether it has an instruction or a pattern. */
  public List<Tristate> availability(Definition record) {
    return availability.computeIfAbsent(
        predicatesOf(record), all -> processors.stream().map(each -> each.satisfies(all)).toList());
  }

  /** Every pattern, in the order of its text. */
  public List<Selection> patterns() {
    if (patterns == null) {
      List<Selection> all = new ArrayList<>();
      for (Instruction instruction : instructions()) {
        List<Value> own = instruction.record().findList("Pattern").orElse(List.of());
        if (!own.isEmpty()) {
          all.add(
              new Selection(
                  instruction.record(),
                  text(own),
                  instruction.name(),
                  List.of(instruction.name())));
        }
      }
      for (Definition pattern : records.derivedFrom("Pattern")) {
        List<Value> results = pattern.getList("ResultInstrs");
        Set<String> used = new LinkedHashSet<>();
        results.forEach(result -> collectInstructions(result, used));
        all.add(
            new Selection(
                pattern,
                text(List.of(pattern.getValue("PatternToMatch"))),
                text(results),
                List.copyOf(used)));
      }
      // That node is how a multiclass says that there is no pattern.
      Pattern dropped = Pattern.compile("\\bnull_frag\\b");
      all.removeIf(
          each -> each.source().contains("null_frag") && dropped.matcher(each.source()).find());
      all.sort(
          Comparator.comparing(Selection::source)
              .thenComparing(Selection::result)
              .thenComparing(each -> names.of(predicatesOf(each.record())).toString()));
      for (Selection each : all) {
        each.instructions()
            .forEach(
                name ->
                    patternsByInstruction
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .add(each));
      }
      patterns = List.copyOf(all);
    }
    return patterns;
  }

  /** The patterns whose result has an instruction. */
  public List<Selection> patterns(Instruction instruction) {
    return patterns().isEmpty()
        ? List.of()
        : patternsByInstruction.getOrDefault(instruction.name(), List.of());
  }

  /** What an instruction of a {@code Machine} does and costs. */
  public Optional<BehaviourModel.Row> behaviour(Instruction instruction) {
    return Optional.ofNullable(behaviours.get(instruction.name()));
  }

  /** The other spellings of an instruction. */
  public List<Aliases.Alias> aliases(Instruction instruction) {
    if (aliases == null) {
      aliases = new Aliases(records, names);
    }
    return aliases.of(instruction);
  }

  /** The names that IR has for the intrinsics in an instruction's patterns, sorted. */
  public List<String> intrinsics(Instruction instruction) {
    Set<String> found = new TreeSet<>();
    for (Selection each : patterns(instruction)) {
      String field = each.record().isSubclassOf("Pattern") ? "PatternToMatch" : "Pattern";
      collectIntrinsics(each.record().getValue(field), found);
    }
    return List.copyOf(found);
  }

  private static void collectIntrinsics(Value tree, Set<String> found) {
    if (tree instanceof Value.ListValue list) {
      list.elements().forEach(element -> collectIntrinsics(element, found));
    } else if (tree instanceof Value.Dag dag) {
      dag.operatorDef().flatMap(RecordNames::intrinsicName).ifPresent(found::add);
      dag.arguments().forEach(argument -> collectIntrinsics(argument.value(), found));
    }
  }

  private String text(List<Value> trees) {
    return trees.stream().map(tree -> PatternText.of(tree, names)).collect(joining(", "));
  }

  private void collectInstructions(Value tree, Set<String> found) {
    if (tree instanceof Value.Dag dag) {
      dag.operatorDef().flatMap(this::instruction).ifPresent(each -> found.add(each.name()));
      dag.arguments().forEach(argument -> collectInstructions(argument.value(), found));
    }
  }
}
