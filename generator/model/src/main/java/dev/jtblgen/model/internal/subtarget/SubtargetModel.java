package dev.jtblgen.model.internal.subtarget;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** The checked features, processors and attributes of a target, each in name order. */
public record SubtargetModel(
    List<Feature> features,
    List<Processor> processors,
    List<Attribute> attributes,
    List<Enumeration> enumerations,
    List<Mode> modes,
    List<ChosenType> chosenTypes,
    List<Triple> triples) {
  /** The triples that match a pattern, and the names of the features that they imply. */
  public record Triple(String pattern, List<String> features) {}

  /** A hardware mode other than the default one. */
  public record Mode(String name, Condition condition) {}

  /** A test of features. */
  public sealed interface Condition {
    record Has(String feature) implements Condition {}

    record Not(Condition condition) implements Condition {}

    record AllOf(List<Condition> conditions) implements Condition {}

    record AnyOf(List<Condition> conditions) implements Condition {}
  }

  /** A {@code ValueTypeByHwMode}, and the type that it is in each mode that it lists. */
  public record ChosenType(String name, SortedMap<String, String> byMode) {}

  /** A feature; {@code key} is what feature strings call it. */
  public record Feature(String name, String key, String description, List<String> implies) {}

  /** A processor and the names of its features. */
  public record Processor(String name, List<String> features) {}

  /** A generated enum, lowest constant first. {@code spellings} is empty or as long. */
  public record Enumeration(String name, List<String> constants, List<String> spellings) {}

  /** The type of an attribute or of its index. */
  public sealed interface Kind {
    record Truth() implements Kind {}

    record Numeric() implements Kind {}

    record Text() implements Kind {}

    record Enumerated(String enumeration) implements Kind {}
  }

  /** What a feature does to an attribute; {@code index} is empty unless that is indexed. */
  public record Setting(String feature, String index, String value) {}

  /**
   * A typed property of a subtarget. Values are Java literals or the names of enum constants.
   *
   * @param name what the description calls it
   * @param initial its value before any feature is applied
   * @param initialByProcessor the processors for which it starts at another value
   * @param settings in order of feature name
   * @param key under which a feature string gives it a number, or empty
   * @param formula a Java expression that computes the final value, or empty
   */
  public record Attribute(
      String name,
      String accessor,
      String description,
      Kind kind,
      Optional<Kind> index,
      String initial,
      SortedMap<String, String> initialByProcessor,
      List<Setting> settings,
      String key,
      String formula) {}
}
