package dev.jtblgen.emit.internal.diff;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.emit.internal.diff.Report.Reach;
import dev.jtblgen.emit.internal.diff.Side.Subject;
import dev.jtblgen.emit.internal.facts.ProcessorFacts;
import dev.jtblgen.emit.internal.facts.TargetFacts;
import dev.jtblgen.emit.internal.facts.Tristate;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.subtarget.SubtargetModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the instructions that each processor of both descriptions gains and loses. */
final class Availability {
  /** A processor, with its place on each side, and whether anything about it has changed. */
  private record Common(String name, int before, int after, boolean hasChanged) {}

  private final Side before;
  private final Side after;
  private final TargetFacts old;
  private final TargetFacts fresh;
  private final List<Common> processors = new ArrayList<>();
  private final Map<List<List<String>>, List<String>> instructions = new HashMap<>();

  Availability(Side before, Side after) {
    this.before = before;
    this.after = after;
    this.old = before.target().orElseThrow();
    this.fresh = after.target().orElseThrow();
    List<String> oldNames = old.processors().stream().map(ProcessorFacts::name).toList();
    for (int index = 0; index < fresh.processors().size(); index++) {
      ProcessorFacts processor = fresh.processors().get(index);
      int was = oldNames.indexOf(processor.name());
      if (was >= 0) {
        processors.add(
            new Common(processor.name(), was, index, differ(old.processors().get(was), processor)));
      }
    }
  }

  private boolean differ(ProcessorFacts was, ProcessorFacts is) {
    Map<String, SubtargetModel.Attribute> attributes = new HashMap<>();
    old.subtarget().attributes().forEach(each -> attributes.put(each.accessor(), each));
    for (SubtargetModel.Attribute attribute : fresh.subtarget().attributes()) {
      SubtargetModel.Attribute earlier = attributes.get(attribute.accessor());
      Optional<Object> value = is.value(attribute);
      if (earlier != null
          && (!was.value(earlier).equals(value)
              || (value.isEmpty() && !earlier.equals(attribute)))) {
        return true;
      }
    }
    return !keys(was, old).equals(keys(is, fresh));
  }

  private static Set<String> keys(ProcessorFacts processor, TargetFacts target) {
    return processor.features().stream()
        .map(name -> target.feature(name).key())
        .collect(Collectors.toSet());
  }

  List<Reach> compare(Pairing pairing) {
    pairing.pairs.forEach(pair -> compare(pair.before(), pair.after()));
    pairing.added.forEach(each -> compare(null, each));
    pairing.removed.forEach(each -> compare(each, null));
    return instructions.entrySet().stream()
        .map(
            group ->
                new Reach(
                    group.getValue().stream().sorted(Identifiers.NATURAL_ORDER).toList(),
                    group.getKey().get(0),
                    group.getKey().get(1),
                    group.getKey().get(2)))
        .sorted(Comparator.comparing(Reach::toString))
        .toList();
  }

  private void compare(@Nullable Subject was, @Nullable Subject is) {
    Subject named = is == null ? requireNonNull(was) : is;
    if (named.category() != Category.INSTRUCTION) {
      return;
    }
    List<Tristate> had = answers(was, old);
    List<Tristate> has = answers(is, fresh);
    boolean isSameTest = was != null && is != null && tests(was, before).equals(tests(is, after));
    List<String> gained = new ArrayList<>();
    List<String> lost = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    for (Common processor : processors) {
      Tristate first = had.get(processor.before());
      Tristate second = has.get(processor.after());
      if (first == Tristate.UNKNOWN || second == Tristate.UNKNOWN) {
        if (first != second || !isSameTest || processor.hasChanged()) {
          unknown.add(processor.name());
        }
      } else if (first != second) {
        (second == Tristate.YES ? gained : lost).add(processor.name());
      }
    }
    if (!gained.isEmpty() || !lost.isEmpty() || !unknown.isEmpty()) {
      instructions
          .computeIfAbsent(List.of(gained, lost, unknown), key -> new ArrayList<>())
          .add((is == null ? before : after).title(named));
    }
  }

  private static List<Tristate> answers(@Nullable Subject instruction, TargetFacts target) {
    return instruction == null
        ? Collections.nCopies(target.processors().size(), Tristate.NO)
        : target.availability(instruction.record());
  }

  private static Set<Long> tests(Subject instruction, Side side) {
    return side.target().orElseThrow().predicatesOf(instruction.record()).stream()
        .map(side.contents::digest)
        .collect(Collectors.toSet());
  }
}
