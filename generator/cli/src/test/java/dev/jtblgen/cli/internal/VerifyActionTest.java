package dev.jtblgen.cli.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class VerifyActionTest {
  private static final String START = "include \"llvm/Target/Target.td\"\ndef Tiny : Target;\n";

  @TempDir Path folder;

  private Path write(String text) throws IOException {
    return Ran.write(folder.resolve("Tiny.td"), text);
  }

  @Test
  void aRightRuleIsProvedWithZ3AndOnlyTestedWithout() throws IOException {
    Path file = write(START + "def : Expansion<(abs $x), (smax $x, (ineg $x))>;");
    assertThat(Ran.output("verify", "--no-library", "--list-rules", "--no-solver", file))
        .contains("Tiny.td:3: tested: the Expansion of (abs $x)");
    Oracles.program("z3");
    assertThat(Ran.output("verify", "--no-library", "--list-rules", file))
        .contains("Tiny.td:3: proved: the Expansion of (abs $x)");
  }

  @Test
  void aFaultyDescriptionGetsItsOwnErrors() throws IOException {
    Ran ran = Ran.jtblgen("verify", write(START + "def : Expansion<(abs $x), (ineg $y)>;"));
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.errors()).contains("Tiny.td:3:");
    assertThat(ran.output()).isEmpty();
    assertThat(Ran.jtblgen("verify", write("def Lonely;")).errors()).contains("[no-target]");
  }

  @Test
  void badOptionsAreRefused() throws IOException {
    Path file = write(START);
    assertThat(Ran.jtblgen("verify", "--effort=0", file).errors()).contains("from 1 to 100");
    assertThat(Ran.jtblgen("--no-solver", file).errors()).contains("only for verify");
  }
}
