package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.JllcRun.jllc;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.testing.internal.Oracles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bitcode and --link on the command line. */
class JllcLinkTest {
  private static final Path TRAINING = Oracles.root().resolve("backends/tools/src/training");
  private static final String CALLER = TRAINING.resolve("caller.ll").toString();
  private static final String TEXT = TRAINING.resolve("library.ll").toString();
  private static final String BITCODE = TRAINING.resolve("library.bc").toString();

  @TempDir Path folder;

  @Test
  void bitcodeCompilesAsItsTextFromAFileAndFromStandardInput() throws IOException {
    JllcRun expected = jllc("", "-mcpu=sm_80", TEXT);
    assertThat(expected.output()).contains("scale(");
    assertThat(jllc("", "-mcpu=sm_80", BITCODE)).isEqualTo(expected);
    var in = new ByteArrayInputStream(Files.readAllBytes(Path.of(BITCODE)));
    var out = new ByteArrayOutputStream();
    assertThat(Jllc.run(new String[] {"-mcpu=sm_80"}, in, out, out)).isEqualTo(0);
    assertThat(out.toString(UTF_8)).isEqualTo(expected.output());
  }

  @Test
  void whatIsLinkedIsInlinedAndItsQuestionsAreAnswered() {
    JllcRun run = jllc("", "-mcpu=sm_80", "--link", BITCODE, CALLER);
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains("split");
    assertThat(run.output()).doesNotContainMatch("scale|reflect|\\.extern|mul\\.ftz");
    assertThat(jllc("", "-mcpu=sm_80", "--link", TEXT, "--link", BITCODE, CALLER)).isEqualTo(run);
    assertThat(
            jllc("", "-mcpu=sm_80", "--link", BITCODE, "--nvvm-reflect-add=__CUDA_FTZ=1", CALLER)
                .output())
        .contains("mul.ftz");
  }

  @Test
  void anErrorInLinkedCodeNamesTheLibrary() {
    JllcRun run =
        jllc("", "-march=amdil", "--nvvm-reflect-add=__CUDA_FTZ=1", "--link", BITCODE, CALLER);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).startsWith(BITCODE + ": in @scale, at instruction ");
  }

  @Test
  void aLibraryThatIsDamagedOrMissingIsAnError() throws IOException {
    Path cut = folder.resolve("cut.bc");
    Files.write(cut, Arrays.copyOf(Files.readAllBytes(Path.of(BITCODE)), 500));
    JllcRun run = jllc("", "--link", cut.toString(), CALLER);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors().strip())
        .isEqualTo(cut + ": error: the bitcode is damaged: it ends in the middle of a block");
    run = jllc("", "--link", folder.resolve("absent.bc").toString(), CALLER);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).contains("absent.bc");
  }
}
