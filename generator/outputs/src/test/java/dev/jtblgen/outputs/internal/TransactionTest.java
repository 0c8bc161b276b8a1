package dev.jtblgen.outputs.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TransactionTest {
  @TempDir Path folder;

  /** A run that stops in the middle of its output. */
  static final class Stuck {
    private Stuck() {}

    public static void main(String[] arguments) throws IOException {
      try (Transaction transaction = new Transaction(List.of())) {
        transaction
            .openWithFolders(Path.of(arguments[0]))
            .write(
                out -> {
                  System.out.println();
                  out.write(System.in.read());
                });
      }
    }
  }

  @BeforeEach
  void needsLinksAndSignals() {
    assumeTrue(File.separatorChar == '/');
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(it -> it.getFileName().toString()).toList();
    }
  }

  private static Process stuckAt(Path file) throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Stuck.class.getName(),
                file.toString())
            .start();
    assertThat(process.getInputStream().read()).isEqualTo((int) '\n');
    return process;
  }

  @Test
  void noNameOfAnInputIsAnOutput() throws IOException {
    Path input = Files.writeString(folder.resolve("in"), "mine");
    Path linked = Files.createSymbolicLink(folder.resolve("here"), Path.of("."));
    for (Path name :
        List.of(
            input,
            Files.createDirectory(folder.resolve("sub")).resolve("../in"),
            linked.resolve("in"),
            Files.createSymbolicLink(folder.resolve("soft"), Path.of("in")),
            Files.createLink(folder.resolve("hard"), input))) {
      try (Transaction transaction = new Transaction(List.of(input))) {
        assertThat(assertThrows(IOException.class, () -> transaction.open(name)))
            .hasMessageThat()
            .endsWith("it is also the input '" + input + "'");
      }
    }
  }

  @Test
  void twoOutputsCannotBeOneFileThatDoesNotExistYet() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("./out"));
    try (Transaction transaction = new Transaction(List.of())) {
      transaction.open(folder.resolve("out")).write(Content.of("first"));
      assertThrows(IOException.class, () -> transaction.open(link));
    }
    assertThat(names()).containsExactly("link");
  }

  @Test
  void aLinkAndThePermissionsStay() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
    Transaction.write(Files.createSymbolicLink(folder.resolve("link"), file), Content.of("new"));
    assertThat(Files.readString(file)).isEqualTo("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rwxr-----");
    assertThat(names()).containsExactly("file", "link");
  }

  @Test
  void aRunThatIsAskedToStopLeavesNothing() throws IOException, InterruptedException {
    Process process = stuckAt(folder.resolve("new/out"));
    assertThat(names()).containsExactly("new");
    // Process.destroy would also close the pipe, and so let the run go on.
    process.toHandle().destroy();
    process.waitFor();
    assertThat(names()).isEmpty();
  }

  @Test
  void theFilesOfAnotherRunGoOnlyOnceItIsDead() throws IOException, InterruptedException {
    Process process = stuckAt(folder.resolve("theirs"));
    try {
      List<String> temporaries = names();
      assertThat(temporaries).isNotEmpty();
      Transaction.write(folder.resolve("ours"), Content.of(""));
      assertThat(names()).containsAtLeastElementsIn(temporaries);
    } finally {
      process.toHandle().destroyForcibly();
      process.waitFor();
    }
    Transaction.write(folder.resolve("ours"), Content.of(""));
    assertThat(names()).containsExactly("ours");
  }
}
