package dev.jtblgen.model.internal.subtarget;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.common.Description;
import dev.jtblgen.model.internal.common.Identifiers;
import dev.jtblgen.model.internal.common.Layer;
import dev.jtblgen.model.internal.common.Layers;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Feature;
import dev.jtblgen.model.internal.subtarget.SubtargetModel.Processor;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads and checks the features and processors. */
public final class SubtargetReader {
  private final Description description;
  private final Layers layers;

  private SubtargetReader(Description description) {
    this.description = description;
    this.layers = new Layers(description.records());
  }

  public static SubtargetModel read(Description description) {
    SubtargetReader reader = new SubtargetReader(description);
    List<Definition> features = description.sorted("SubtargetFeature", Comparator.naturalOrder());
    reader.byKey(features, "feature");
    List<Definition> processors =
        reader.byKey(description.records().derivedFrom("Processor"), "processor");
    AttributeReader attributes = new AttributeReader(description, features, processors);
    HardwareModes modes = new HardwareModes(description, features);
    return new SubtargetModel(
        description.readEach(features, reader::feature),
        description.readEach(processors, reader::processor),
        attributes.read(),
        attributes.enumerations(),
        modes.modes(),
        modes.types(),
        reader.triples());
  }

  private List<SubtargetModel.Triple> triples() {
    return description.records().derivedFrom("Triple").stream()
        .filter(each -> each.hasField("TriplePattern"))
        .map(
            each ->
                new SubtargetModel.Triple(
                    each.getString("TriplePattern"),
                    sortedNames(each.getDefs("Features").stream())))
        .sorted(Comparator.comparing(SubtargetModel.Triple::pattern))
        .toList();
  }

  private List<Definition> byKey(List<Definition> records, String kind) {
    SortedMap<String, Definition> byKey = new TreeMap<>(Identifiers.NATURAL_ORDER);
    for (Definition record : records) {
      String key = record.getString("Name");
      Definition other = byKey.putIfAbsent(key, record);
      if (other != null
          && record.isSubclassOf("Processor")
          && layers.of(record) != layers.of(other)) {
        // So an extension still loads once a release has the processor that it added.
        byKey.put(key, layers.of(record) == Layer.EXTENSION ? record : other);
      } else if (other != null && description.library().isStrict()) {
        description.reportClash(record, other, "both are the " + kind + " \"" + key + "\"");
      }
    }
    return List.copyOf(byKey.values());
  }

  private Feature feature(Definition record) {
    String key = record.getString("Name");
    if (description.library().isStrict()
        && (!key.matches("[^\\s,+-][^\\s,]*") || key.equals("help"))) {
      throw Description.error(
          record,
          "Name",
          "feature-key",
          "a feature string could not name \""
              + key
              + "\": a key is not empty or \"help\", has no"
              + " comma or space, and does not start with a sign");
    }
    String lowerCase = key.toLowerCase(Locale.ROOT);
    if (description.library().isStrict() && !key.equals(lowerCase)) {
      description.warn(
          record,
          "Name",
          "feature-case",
          "the key \"%s\" has capitals, so -mattr=+%s will not find it; write it in lower case, or let NoWarn = [\"feature-case\"]"
              .formatted(key, lowerCase));
    }
    if (record.getDefs("Implies").contains(record)) {
      description.report(
          record.warningAt("Implies", "feature-cycle", "'" + record.name() + "' implies itself"));
    }
    return new Feature(
        description.names().of(record),
        key,
        record.getString("Desc"),
        sortedNames(record.getDefs("Implies").stream()));
  }

  private Processor processor(Definition record) {
    return new Processor(
        record.getString("Name"),
        sortedNames(
            Stream.concat(
                record.getDefs("Features").stream(),
                record.findDefs("TuneFeatures").orElse(List.of()).stream())));
  }

  private List<String> sortedNames(Stream<Definition> features) {
    return features.map(description.names()::of).distinct().sorted().toList();
  }
}
