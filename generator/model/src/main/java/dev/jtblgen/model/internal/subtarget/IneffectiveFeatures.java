package dev.jtblgen.model.internal.subtarget;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Attribute;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Enumeration;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Kind;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Setting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the features whose value for one attribute can never make a difference. */
final class IneffectiveFeatures {
  private final Description description;
  private final String name;
  private final Attribute attribute;
  private final Map<String, Enumeration> enumerations;

  IneffectiveFeatures(
      Description description,
      String name,
      Attribute attribute,
      Map<String, Enumeration> enumerations) {
    this.description = description;
    this.name = name;
    this.attribute = attribute;
    this.enumerations = enumerations;
  }

  /** {@code features} are those of the attribute's settings, in their order. */
  void warn(List<Definition> features) {
    for (int index = 0; index < features.size(); index++) {
      Definition feature = features.get(index);
      String setting = attribute.settings().get(index).index();
      reasonFor(index, features)
          .ifPresent(
              reason ->
                  description.warn(
                      feature,
                      "Value",
                      "idle-feature",
                      "'%s' can never change %s%s: %s"
                          .formatted(
                              feature.name(),
                              name,
                              setting.isEmpty() ? "" : "[" + setting + "]",
                              reason)));
    }
  }

  private Optional<String> reasonFor(int index, List<Definition> features) {
    Setting own = attribute.settings().get(index);
    boolean isTruth = attribute.kind() instanceof Kind.Truth;
    Set<Definition> implied = impliedBy(features.get(index));
    boolean undoesAnother = false;
    for (int at = 0; at < features.size(); at++) {
      Setting other = attribute.settings().get(at);
      if (other.index().equals(own.index()) && !other.value().equals(own.value())) {
        boolean otherWins = isTruth ? at > index : rank(other.value()) > rank(own.value());
        if (otherWins && implied.contains(features.get(at))) {
          return Optional.of(
              "it implies '%s', whose %s wins over its %s"
                  .formatted(features.get(at).name(), other.value(), own.value()));
        }
        undoesAnother |= isTruth && !otherWins;
      }
    }
    List<String> starts = new ArrayList<>(attribute.initialByProcessor().values());
    starts.add(attribute.initial());
    if (isTruth) {
      return undoesAnother || starts.stream().anyMatch(start -> !start.equals(own.value()))
          ? Optional.empty()
          : Optional.of("that starts as %s, and the feature sets it to %<s".formatted(own.value()));
    }
    String lowest = Collections.min(starts, Comparator.comparingLong(this::rank));
    return rank(own.value()) > rank(lowest)
        ? Optional.empty()
        : Optional.of(
            "the highest value wins, and %s is not above the %s that it starts at"
                .formatted(own.value(), lowest));
  }

  private long rank(String value) {
    return attribute.kind() instanceof Kind.Enumerated type
        ? requireNonNull(enumerations.get(type.enumeration())).constants().indexOf(value)
        : Long.parseLong(value);
  }

  private static Set<Definition> impliedBy(Definition feature) {
    Set<Definition> implied = new HashSet<>();
    Deque<Definition> pending = new ArrayDeque<>(List.of(feature));
    while (!pending.isEmpty()) {
      pending.pop().getDefs("Implies").stream().filter(implied::add).forEach(pending::add);
    }
    return implied;
  }
}
