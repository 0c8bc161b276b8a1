package dev.jtblgen.model;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.TableGen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of a bundled description is not mixed with the bundled files. */
class CopiedFolderTest {
  @TempDir private Path folder;

  private RecordSet load(String root) throws IOException {
    Files.createDirectories(folder.resolve("Intrinsics"));
    Files.writeString(folder.resolve("Intrinsics/Warp.td"), "def Mine;");
    Files.createDirectories(folder.resolve("Target"));
    Files.writeString(folder.resolve("Target/Target.td"), "def Stray;");
    Path file = Files.writeString(folder.resolve("PTXIntrinsics.td"), root);
    return TableGen.loader().load(file).recordsOrThrow();
  }

  @Test
  void aCopyFindsTheCopiesBesideIt() throws IOException {
    assertThat(load("include \"PTX/Intrinsics/Warp.td\"").find("Mine")).isPresent();
  }

  @Test
  void anotherBundledFolderIsNotReplaced() throws IOException {
    assertThat(load("include \"llvm/Target/Target.td\"").find("Stray")).isEmpty();
  }
}
