package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the pages under docs/. */
final class Manual {
  private Manual() {}

  static String page(String name) throws IOException {
    return Files.readString(Oracles.root().resolve("docs").resolve(name));
  }

  /** The fenced blocks of a page in one language. There must be some. */
  static List<String> blocks(String name, String language) throws IOException {
    List<String> blocks =
        Pattern.compile("(?s)```" + language + "\n(.*?)```")
            .matcher(page(name))
            .results()
            .map(it -> it.group(1))
            .toList();
    assertWithMessage("%s blocks of %s", language, name).that(blocks).isNotEmpty();
    return blocks;
  }
}
