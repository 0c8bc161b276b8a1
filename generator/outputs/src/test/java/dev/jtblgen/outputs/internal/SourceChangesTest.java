package dev.jtblgen.outputs.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SourceChangesTest {
  private static final String HEADER = GeneratedFiles.MARK + "from T.td. Do not edit.\n";

  @TempDir private Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private SourceChanges changes() throws IOException {
    return SourceChanges.between(folder.resolve("new"), folder.resolve("old"));
  }

  private Map<String, String> committed() throws IOException {
    Map<String, String> found = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder.resolve("old"))) {
      for (Path file : files.skip(1).toList()) {
        found.put(
            folder.resolve("old").relativize(file).toString(),
            Files.isDirectory(file) ? "folder" : Files.readString(file));
      }
    }
    return found;
  }

  @Test
  void updatesAndRemovesOnlyWhatWasGenerated() throws IOException {
    write("new/A.java", HEADER + "new\n");
    write("new/FromAnotherProcessor.java", "class X {}\n");
    write("old/A.java", HEADER + "old\n");
    write("old/p/q/Orphan.java", HEADER);
    write("old/Mine.java", "mine");
    write("old/notes.txt", HEADER);
    assertThat(changes().details("fix")).contains("@@ -1,2 +1,2 @@\n " + HEADER + "-old\n+new\n");
    changes().apply();
    assertThat(committed())
        .containsExactly("A.java", HEADER + "new\n", "Mine.java", "mine", "notes.txt", HEADER);
    assertThat(changes().isEmpty()).isTrue();
  }

  @Test
  void refusesToReplaceSomeoneElsesFile() throws IOException {
    write("new/A.java", HEADER);
    write("old/A.java", "mine");
    IOException refusal = assertThrows(IOException.class, this::changes);
    assertThat(SourceChanges.explain(folder, refusal))
        .contains("A.java': jtblgen did not generate it");
  }

  @Test
  void aFailureHalfWayPutsEverythingBack() throws IOException {
    write("old/A.java", HEADER + "old");
    write("old/B.java", HEADER + "orphan");
    for (String name : List.of("A", "C", "p/D", "z")) {
      write("new/" + name + ".java", HEADER + "new");
    }
    Map<String, String> expected = committed();
    expected.put("z.java", "folder");
    SourceChanges changes = changes();
    assertThrows(
        IOException.class,
        () ->
            changes.apply(
                new Transaction(List.of()), () -> folder.resolve("old/z.java").toFile().mkdir()));
    assertThat(committed()).isEqualTo(expected);
  }

  @Test
  void theDiffIsBoundedHoweverMuchChanged() throws IOException {
    for (int file = 0; file < 30; file++) {
      for (String side : List.of("old", "new")) {
        write(
            side + "/C" + file + ".java",
            HEADER
                + IntStream.range(0, 20_000)
                    .mapToObj(line -> side + line + "\n")
                    .collect(joining()));
      }
    }
    String details = changes().details("fix");
    assertThat(details.lines().count()).isLessThan(270);
    assertThat(details).contains("\n-old0\n");
    assertThat(details).endsWith("and 26 generated files more\nTo update, run: fix");
  }

  @Test
  void namesLineEndingsAsTheCause() throws IOException {
    write("new/A.java", HEADER);
    write("old/A.java", HEADER.replace("\n", "\r\n"));
    assertThat(changes().details("fix")).contains("only in its line endings");
  }
}
