package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.ManualPage;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every description that users get from us is formatted, and llvm-tblgen 22 accepts it. */
final class ShippedDescriptionsTest {
  private static final Path LIBRARY = Oracles.root().resolve("td");
  private static final Path EXAMPLES = Oracles.root().resolve("examples");
  private static final Pattern TARGET =
      Pattern.compile("(?m)^(def \\w+ : Target\\b|include \"PTX/PTX.td\")");

  @TempDir Path folder;

  /** llvm-tblgen does not look beside an including file, as an extension of PTX needs. */
  private static void assertAccepted(Path root, Path beside) {
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-tblgen-22"),
            "--null-backend",
            "-I",
            LIBRARY,
            "-I",
            beside,
            "-I",
            LIBRARY.resolve("PTX"),
            root);
    assertWithMessage("%s: %s", root, run.errors()).that(run.status()).isEqualTo(0);
  }

  private static List<Path> shippedFiles() throws IOException {
    List<Path> files = new ArrayList<>();
    for (Path top : List.of(LIBRARY, EXAMPLES)) {
      try (Stream<Path> all = Files.walk(top)) {
        all.filter(file -> file.toString().endsWith(".td"))
            .filter(file -> !("/" + top.relativize(file)).contains("/target/"))
            .forEach(files::add);
      }
    }
    return files;
  }

  @Test
  void allAreFormatted() throws IOException {
    List<Object> command = new ArrayList<>(List.of("format", "--check"));
    command.addAll(shippedFiles());
    // The length of a project's name must not disturb the layout.
    for (String name : List.of("Toy", "AMuchLongerName")) {
      Ran.output("new", name, folder.resolve(name));
      command.add(folder.resolve(name + "/src/main/resources/" + name + ".td"));
    }
    assertThat(Ran.jtblgen(command.toArray())).isEqualTo(new Ran(0, "", ""));
  }

  @Test
  void theLibraryTheBackEndsAndTheExamples() throws IOException {
    List<Path> files = shippedFiles();
    Set<Path> unread = new TreeSet<>(files);
    for (Path file : files) {
      if (TARGET.matcher(Files.readString(file)).find()) {
        assertAccepted(file, file.getParent());
        TableGen.loader()
            .withIncludeFolder(LIBRARY)
            .load(file)
            .sources()
            .forEach(source -> source.path().map(Path::normalize).ifPresent(unread::remove));
      }
    }
    // No shipped target uses this part of the library.
    Path part = LIBRARY.resolve("llvm/TableGen/SearchableTable.td");
    assertThat(unread).containsExactly(part);
    String text = "include \"llvm/Target/Target.td\"\ninclude \"" + part + "\"\n";
    assertAccepted(Ran.write(folder.resolve("Part.td"), text), part.getParent());
  }

  @Test
  void aNewProjectAndTheTutorial() throws IOException {
    Ran.output("new", "Toy", folder.resolve("toy"));
    Path toy = folder.resolve("toy/src/main/resources/Toy.td");
    assertAccepted(toy, folder);

    List<String> blocks = ManualPage.read("tutorial").blocks("tablegen");
    String forToy = blocks.stream().limit(blocks.size() - 1).collect(joining());
    assertAccepted(Ran.write(toy, Files.readString(toy) + forToy), folder);
    assertAccepted(
        Ran.write(
            folder.resolve("Last.td"), "include \"MSP430.td\"\n" + blocks.get(blocks.size() - 1)),
        EXAMPLES.resolve("msp430/src/main/resources"));
  }
}
