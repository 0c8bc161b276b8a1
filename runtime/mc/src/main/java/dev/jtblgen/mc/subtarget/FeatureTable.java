package dev.jtblgen.mc.subtarget;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.mc.InvalidTargetException;
import dev.jtblgen.mc.internal.Choices;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The features and processors of one target. Immutable. */
public final class FeatureTable {
  /** What a description says of one feature. Immutable. */
  public static final class Entry {
    private final Feature feature;
    private final String key;
    private final String description;
    private final List<Feature> implies;

    private Entry(Feature feature, String key, String description, List<Feature> implies) {
      this.feature = feature;
      this.key = key;
      this.description = description;
      this.implies = implies;
    }

    /** The feature. */
    public Feature feature() {
      return feature;
    }

    /** Its name in feature strings. */
    public String key() {
      return key;
    }

    /** One line for a list of features. */
    public String description() {
      return description;
    }

    /** What it directly implies. */
    public List<Feature> implies() {
      return implies;
    }
  }

  private final Map<Feature, Entry> entries;
  private final SortedMap<String, Entry> entriesByKey = new TreeMap<>();
  private final Map<Feature, List<Feature>> impliedBy = new HashMap<>();
  private final SortedMap<String, List<Feature>> processors;

  private final SortedMap<String, String> numbers;
  private final Map<String, Attribute> attributes;

  private final Map<String, List<Feature>> triples;

  private FeatureTable(Builder builder) {
    triples = new TreeMap<>(builder.triples);
    attributes = new HashMap<>(builder.attributes);
    numbers = new TreeMap<>(builder.numbers);
    entries = new LinkedHashMap<>(builder.entries);
    processors = new TreeMap<>();
    // What runs at start-up uses no lambda, since each costs milliseconds.
    for (Map.Entry<String, List<Feature>> each : builder.processors.entrySet()) {
      processors.put(each.getKey(), List.copyOf(each.getValue()));
    }
    for (Entry entry : builder.entries.values()) {
      if (!entry.key().isEmpty()) {
        entriesByKey.putIfAbsent(entry.key(), entry);
      }
      for (Feature implied : entry.implies()) {
        listAt(impliedBy, implied).add(entry.feature());
      }
    }
  }

  private static <K> List<Feature> listAt(Map<K, List<Feature>> lists, K key) {
    List<Feature> list = lists.get(key);
    if (list == null) {
      list = new ArrayList<>();
      lists.put(key, list);
    }
    return list;
  }

  /**
   * Every feature that has a key, in the order of the keys. A feature without a key can be turned
   * on only by a processor.
   */
  public List<Entry> features() {
    return List.copyOf(entriesByKey.values());
  }

  /** The name of every processor, sorted. */
  public List<String> processors() {
    return List.copyOf(processors.keySet());
  }

  /**
   * The flags, such as {@code +a}, that the description's {@code Triple} records give a triple;
   * empty if none of the records matches it.
   */
  public Optional<List<String>> flagsOfTriple(String triple) {
    List<String> flags = null;
    for (Map.Entry<String, List<Feature>> each : triples.entrySet()) {
      if (triple.matches(Pattern.quote(each.getKey()).replace("*", "\\E.*\\Q"))) {
        flags = flags == null ? new ArrayList<>() : flags;
        for (Feature feature : each.getValue()) {
          flags.add("+" + describe(feature).key());
        }
      }
    }
    return Optional.ofNullable(flags);
  }

  /** Describes one of this target's features. */
  public Entry describe(Feature feature) {
    return requireNonNull(entries.get(feature), "a feature of another target");
  }

  /** Lists the processors and features for a user, as {@code -mcpu=help} does. */
  public String help() {
    int width =
        Stream.of(processors.keySet(), entriesByKey.keySet(), numbers.keySet())
            .flatMap(Set::stream)
            .mapToInt(String::length)
            .max()
            .orElse(0);
    StringBuilder text = new StringBuilder("Processors (-mcpu), and the features of each:\n");
    processors.forEach(
        (name, features) ->
            text.append(
                row(
                    name,
                    width,
                    features.stream()
                        .map(each -> describe(each).key())
                        .filter(key -> !key.isEmpty())
                        .collect(joining(", ")))));
    text.append("\nFeatures (-mattr=+one,-another):\n");
    entriesByKey.forEach((key, entry) -> text.append(row(key, width, entry.description())));
    if (!numbers.isEmpty()) {
      text.append("\nNumbers (-mattr=+name=123):\n");
      numbers.forEach((key, description) -> text.append(row(key, width, description)));
    }
    return text.toString();
  }

  private static String row(String name, int width, String description) {
    return ("  " + name + " ".repeat(width - name.length() + 2) + description).stripTrailing()
        + "\n";
  }

  /** Whether the description has an attribute, such as {@code HasMul}. */
  boolean hasAttribute(String name) {
    return attributes.containsKey(name);
  }

  Attribute attribute(String name) {
    Attribute attribute = attributes.get(name);
    if (attribute == null) {
      throw new InvalidTargetException("the description has no attribute " + name);
    }
    return attribute;
  }

  /** The processor that {@code name} selects: no name means {@code generic}, if there is one. */
  String resolveProcessor(String name) {
    if (name.isEmpty()) {
      return processors.containsKey("generic") ? "generic" : "";
    }
    if (!processors.containsKey(name)) {
      throw Choices.unknown("processor", name, processors.keySet());
    }
    return name;
  }

  /** The features of a processor after the flags of {@code featureString}, from left to right. */
  Set<Feature> resolveFeatures(String processor, String featureString) {
    Set<Feature> enabled = new HashSet<>();
    for (Feature feature : processors.getOrDefault(processor, List.of())) {
      enable(feature, enabled);
    }
    for (String item : featureString.split(",", -1)) {
      String flag = item.strip();
      if (flag.startsWith("-")) {
        disable(find(flag.substring(1)), enabled);
      } else if (!flag.isEmpty() && !numbers.containsKey(numberKey(flag))) {
        enable(find(flag.startsWith("+") ? flag.substring(1) : flag), enabled);
      }
    }
    return enabled;
  }

  /** The numbers that {@code featureString} gives; the last of each counts. */
  Map<String, Long> resolveNumbers(String featureString) {
    Map<String, Long> given = new HashMap<>();
    for (String item : featureString.split(",", -1)) {
      String flag = item.strip();
      String key = numberKey(flag);
      if (numbers.containsKey(key)) {
        String digits = flag.substring(flag.indexOf('=') + 1);
        if (!digits.matches("\\d{1,18}") || !flag.contains("=")) {
          throw new InvalidTargetException("'" + flag + "' needs a number, as in +" + key + "=1");
        }
        given.put(key, Long.parseLong(digits));
      }
    }
    return given;
  }

  private static String numberKey(String flag) {
    int end = flag.indexOf('=');
    return flag.substring(flag.startsWith("+") ? 1 : 0, end < 0 ? flag.length() : end);
  }

  private Feature find(String key) {
    Entry entry = entriesByKey.get(key);
    if (entry == null) {
      throw Choices.unknown("feature", key, entriesByKey.keySet());
    }
    return entry.feature();
  }

  private void enable(Feature first, Set<Feature> enabled) {
    Deque<Feature> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Feature feature = pending.pop();
      if (enabled.add(feature)) {
        pending.addAll(describe(feature).implies());
      }
    }
  }

  // The set is closed under implication, so nothing that is on implies a feature that is off.
  private void disable(Feature first, Set<Feature> enabled) {
    Deque<Feature> pending = new ArrayDeque<>(List.of(first));
    while (!pending.isEmpty()) {
      Feature feature = pending.pop();
      if (enabled.remove(feature)) {
        pending.addAll(impliedBy.getOrDefault(feature, List.of()));
      }
    }
  }

  /** For generated code. */
  public static final class Builder {
    private final Map<Feature, Entry> entries = new LinkedHashMap<>();
    private final Map<String, List<Feature>> processors = new HashMap<>();

    private final Map<String, String> numbers = new HashMap<>();

    private final Map<String, Attribute> attributes = new HashMap<>();

    private final Map<String, List<Feature>> triples = new HashMap<>();

    /** Starts with no features and no processors. */
    public Builder() {}

    /** Adds all of the table that this one extends. */
    public void include(FeatureTable base) {
      for (Entry entry : base.entries.values()) {
        entries.put(entry.feature(), entry);
      }
      for (Map.Entry<String, List<Feature>> each : base.processors.entrySet()) {
        listAt(processors, each.getKey()).addAll(each.getValue());
      }
      for (Map.Entry<String, Attribute> each : base.attributes.entrySet()) {
        attributes.put(each.getKey(), each.getValue().copy());
      }
      numbers.putAll(base.numbers);
    }

    /** Adds an attribute, with its value where no processor or feature says otherwise. */
    public void attribute(String name, Object initial) {
      attributes.put(name, new Attribute(initial));
    }

    /** Adds a feature. */
    public FeatureRow feature(Feature feature, String key, String description, Feature... implies) {
      entries.put(feature, new Entry(feature, key, description, List.of(implies)));
      return new FeatureRow(feature);
    }

    /** Adds a number that a feature string may give, as {@code +key=123}. */
    public void number(String key, String description) {
      numbers.put(key, description);
    }

    /** Adds the triples that match a pattern, in which a star stands for any text. */
    public void triple(String pattern, Feature... features) {
      Collections.addAll(listAt(triples, pattern), features);
    }

    /** Adds a processor, or more features to it. */
    public ProcessorRow processor(String name, Feature... features) {
      Collections.addAll(listAt(processors, name), features);
      return new ProcessorRow(name);
    }

    /** A feature that has just been added. */
    public final class FeatureRow {
      private final Feature feature;

      private FeatureRow(Feature feature) {
        this.feature = feature;
      }

      /** Says what the feature does to an attribute. */
      public void sets(String attribute, Object value) {
        sets(attribute, "", value);
      }

      /** The same for one element of an attribute that has an index. */
      public void sets(String attribute, Object index, Object value) {
        requireNonNull(attributes.get(attribute)).setBy(feature, index.toString(), value);
      }
    }

    /** A processor that has just been added. */
    public final class ProcessorRow {
      private final String name;

      private ProcessorRow(String name) {
        this.name = name;
      }

      /** Gives an attribute its value before the features are applied. */
      public ProcessorRow with(String attribute, Object value) {
        requireNonNull(attributes.get(attribute)).startAt(name, value);
        return this;
      }
    }

    /** The finished table. */
    public FeatureTable build() {
      return new FeatureTable(this);
    }
  }
}
