package dev.jtblgen.processor.internal;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.lang.model.element.Element;

/**
 * The list of a module's providers. A compiler may be given only some of the annotated classes, so
 * the entries of the others are carried over from the last list.
 */
final class ServiceFile {
  static final String SERVICE = "dev.jtblgen.mc.registry.TargetProvider";
  static final String NAME = "META-INF/services/" + SERVICE;

  /** Each line has a provider, and the annotated class for which it is listed. */
  private static final String ORIGINS = "META-INF/jtblgen/providers.txt";

  private final ClassOutput output;
  private final SortedMap<String, String> origins = new TreeMap<>();

  ServiceFile(ClassOutput output) {
    this.output = output;
  }

  /** Both names are binary names. */
  void add(String provider, String annotated) {
    origins.put(provider, annotated);
  }

  Set<String> providers() {
    return origins.keySet();
  }

  /**
   * Adds the earlier entries that still hold, and writes the list.
   *
   * @param compiled the binary names of all types in this compilation
   */
  void write(Set<String> compiled, Element... annotated) throws IOException {
    Map<String, String> earlierOrigins = new HashMap<>();
    for (String line : lines(ORIGINS)) {
      int space = line.indexOf(' ');
      if (space > 0) {
        earlierOrigins.put(line.substring(0, space), line.substring(space + 1));
      }
    }
    List<String> earlier = lines(NAME);
    for (String provider : earlier) {
      String origin = earlierOrigins.get(provider);
      if (origin == null) {
        if (compiled.contains(provider) || output.hasClass(provider)) {
          origins.putIfAbsent(provider, "");
        }
      } else if (!compiled.contains(origin)
          && output.hasClass(origin)
          && output.hasClass(provider)) {
        origins.putIfAbsent(provider, origin);
      }
    }
    if (origins.isEmpty() && earlier.isEmpty()) {
      return;
    }
    output.write(
        "", NAME, providers().stream().map(name -> name + "\n").collect(joining()), annotated);
    output.write(
        "",
        ORIGINS,
        origins.entrySet().stream()
            .filter(entry -> !entry.getValue().isEmpty())
            .map(entry -> entry.getKey() + " " + entry.getValue() + "\n")
            .collect(joining()),
        annotated);
  }

  private List<String> lines(String file) throws IOException {
    return output
        .read(file)
        .orElse("")
        .lines()
        .map(line -> line.replaceFirst("#.*", "").strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }
}
