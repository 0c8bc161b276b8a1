package dev.jtblgen.loader.internal.incremental;

import java.util.Map;

/**
 * Generated sources of one package, and what javac made of them.
 *
 * @param sources by the simple name of each one's class
 * @param classes the class files, by binary name
 */
public record Build(Map<String, String> sources, Map<String, byte[]> classes) {
  /** What comes before the first build. */
  public static final Build NONE = new Build(Map.of(), Map.of());
}
