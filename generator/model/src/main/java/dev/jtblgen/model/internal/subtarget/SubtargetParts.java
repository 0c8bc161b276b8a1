package dev.jtblgen.model.internal.subtarget;

import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Enumeration;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Feature;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Processor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Compares the subtarget of an extension with the one that it extends. */
public final class SubtargetParts {
  private SubtargetParts() {}

  /** What {@code whole} has beyond {@code base}; empty if it changes or lacks any of that. */
  public static Optional<SubtargetModel> added(SubtargetModel whole, SubtargetModel base) {
    boolean onlyAdds =
        whole.features().containsAll(base.features())
            && whole.processors().containsAll(base.processors())
            && whole.enumerations().containsAll(base.enumerations())
            && whole.modes().equals(base.modes())
            && whole.chosenTypes().equals(base.chosenTypes())
            && within(base, whole.attributes()).equals(within(base, base.attributes()));
    if (!onlyAdds) {
      return Optional.empty();
    }
    return Optional.of(
        new SubtargetModel(
            without(whole.features(), base.features(), Feature::name),
            without(whole.processors(), base.processors(), Processor::name),
            without(whole.attributes(), base.attributes(), Attribute::name),
            without(whole.enumerations(), base.enumerations(), Enumeration::name),
            List.of(),
            List.of(),
            whole.triples()));
  }

  /**
   * The attributes, with only the settings of the base's features and processors, and with no
   * descriptions.
   */
  private static List<Attribute> within(SubtargetModel base, List<Attribute> attributes) {
    Set<String> names = namesOf(base.attributes(), Attribute::name);
    Set<String> features = namesOf(base.features(), Feature::name);
    Set<String> processors = namesOf(base.processors(), Processor::name);
    List<Attribute> visible = new ArrayList<>();
    for (Attribute each : attributes) {
      SortedMap<String, String> initial = new TreeMap<>(each.initialByProcessor());
      initial.keySet().retainAll(processors);
      List<SubtargetModel.Setting> settings =
          each.settings().stream().filter(it -> features.contains(it.feature())).toList();
      if (names.contains(each.name()) || !initial.isEmpty() || !settings.isEmpty()) {
        visible.add(
            new Attribute(
                each.name(),
                each.accessor(),
                "",
                each.kind(),
                each.index(),
                each.initial(),
                initial,
                settings,
                each.key(),
                each.formula()));
      }
    }
    return visible;
  }

  private static <T> List<T> without(List<T> all, List<T> some, Function<T, String> name) {
    Set<String> known = namesOf(some, name);
    return all.stream().filter(each -> !known.contains(name.apply(each))).toList();
  }

  private static <T> Set<String> namesOf(List<T> all, Function<T, String> name) {
    return all.stream().map(name).collect(Collectors.toSet());
  }
}
