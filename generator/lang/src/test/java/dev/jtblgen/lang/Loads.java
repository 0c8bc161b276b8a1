package dev.jtblgen.lang;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Short forms for the tests. */
final class Loads {
  private Loads() {}

  static LoadResult load(String text) {
    return TableGen.loader().loadString("test.td", text);
  }

  static RecordSet records(String text) {
    return load(text).recordsOrThrow();
  }

  static Definition def(String text, String name) {
    return records(text).find(name).orElseThrow();
  }

  /** The output of --print-records, with one character for each byte. */
  static String printed(LoadResult result) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    result.recordsOrThrow().printRecords(out);
    return out.toString(ISO_8859_1);
  }

  /** Each diagnostic as {@code line:column tag message}. */
  static List<String> summary(LoadResult result) {
    return result.diagnostics().stream()
        .map(
            found ->
                found.span().get().line()
                    + ":"
                    + found.span().get().column()
                    + " "
                    + found.tag()
                    + " "
                    + found.message())
        .toList();
  }

  static List<Path> files(String folder) throws IOException {
    try (Stream<Path> all =
        Files.list(Oracles.root().resolve("generator/lang/src/test/resources").resolve(folder))) {
      return all.filter(file -> file.toString().endsWith(".td")).sorted().toList();
    }
  }
}
