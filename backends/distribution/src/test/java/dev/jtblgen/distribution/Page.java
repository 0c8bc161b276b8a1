package dev.jtblgen.distribution;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual. */
record Page(Path file, String text) {
  private static final Pattern BLOCK =
      Pattern.compile("([^\n]*)\n\n```([\\w-]+)\n(.*?)```", Pattern.DOTALL);

  /** A fenced block, with the line that leads up to it. */
  record Block(String lead, String language, String body) {}

  static Page read(Path file) {
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static List<Page> all() throws IOException {
    return all(Oracles.root());
  }

  static List<Page> all(Path root) throws IOException {
    try (Stream<Path> files = Files.list(root.resolve("docs"))) {
      return Stream.concat(Stream.of(root.resolve("README.md")), files.sorted())
          .map(Page::read)
          .toList();
    }
  }

  List<Block> blocks() {
    return BLOCK
        .matcher(text)
        .results()
        .map(found -> new Block(found.group(1), found.group(2), found.group(3)))
        .toList();
  }

  /** The text of each block in a language. There must be one. */
  List<String> blocks(String language) {
    List<String> bodies =
        blocks().stream().filter(it -> it.language().equals(language)).map(Block::body).toList();
    if (bodies.isEmpty()) {
      throw new AssertionError(this + " has no block of " + language);
    }
    return bodies;
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
