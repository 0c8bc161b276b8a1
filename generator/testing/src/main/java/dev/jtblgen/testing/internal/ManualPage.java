package dev.jtblgen.testing.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A page of {@code docs/}, for tests that run what it shows. */
public final class ManualPage {
  private static final Pattern FILE = Pattern.compile("(?s)`([\\w.]+)`:\n\n```\\w+\n(.*?)```");

  private final String text;

  private ManualPage(String text) {
    this.text = text;
  }

  /** Reads {@code docs/NAME.md}. */
  public static ManualPage read(String name) {
    try {
      return new ManualPage(Files.readString(Oracles.root().resolve("docs/" + name + ".md")));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The whole page. */
  public String text() {
    return text;
  }

  /** The fenced blocks of a language, in order. There must be one. */
  public List<String> blocks(String language) {
    List<String> found =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(text)
            .results()
            .map(block -> block.group(1))
            .toList();
    if (found.isEmpty()) {
      throw new AssertionError("the page has no block of " + language);
    }
    return found;
  }

  /**
   * The blocks that are files, by name. The paragraph before one ends with the name and a colon.
   */
  public Map<String, String> files() {
    Map<String, String> files = new TreeMap<>();
    FILE.matcher(text).results().forEach(block -> files.put(block.group(1), block.group(2)));
    return files;
  }

  /** One of {@link #files}. */
  public String file(String name) {
    return requireNonNull(files().get(name), name);
  }
}
