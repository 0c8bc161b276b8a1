package dev.jtblgen.verify.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.TableGen;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.verify.internal.Finding.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No rule that the project ships may be wrong, and those on integers that are not proved are named.
 */
final class ExamplesTest {
  private static LoadResult load(String path) {
    return TableGen.loader().load(Oracles.root().resolve(path));
  }

  private static void assertProvesAllBut(Report report, String... undecided) {
    assertThat(report.errors()).isEmpty();
    assertThat(report.with(Status.PROVED)).isNotEmpty();
    List<String> open =
        report.with(Status.UNDECIDED).stream()
            .filter(it -> !it.hasFloats())
            .map(it -> it.check().name())
            .toList();
    assertThat(report.with(Status.UNDECIDED).stream().map(Finding::reason).toList())
        .doesNotContain("");
    assertThat(open).containsExactlyElementsIn(undecided);
  }

  private static Report prove(String example, String root) {
    return Descriptions.prove(load("examples/" + example + "/src/main/resources/" + root), false);
  }

  @Test
  void theLibraryAndToy() throws IOException {
    Path template =
        Oracles.root()
            .resolve("generator/cli/src/main/resources/dev/jtblgen/cli/internal/project/Target.td");
    String toy = Files.readString(template).replace("@Name@", "Toy");
    Report report = Descriptions.prove(TableGen.loader().loadString("Toy.td", toy), true);
    assertProvesAllBut(report);
    assertThat(report.findings().stream().map(it -> it.check().isOfLibrary()).toList())
        .containsAtLeast(true, false);
  }

  @Test
  void rv32() {
    assertProvesAllBut(prove("rv32", "RV32.td"), "the Pat of (atomic_fence)");
  }

  @Test
  void msp430() {
    assertProvesAllBut(prove("msp430", "MSP430.td"));
  }

  @Test
  void arm() {
    assertProvesAllBut(prove("arm", "ARM.td"));
  }

  @Test
  void powerPc() {
    assertProvesAllBut(
        prove("powerpc", "PowerPC.td"),
        "the Pattern of 'COMPARE_AND_SWAP'",
        "the Pat of (va_registers_used (i32 0))",
        "the Pat of (va_registers_used (i32 imm:$count))");
  }

  @Test
  void avr() {
    assertProvesAllBut(prove("avr", "AVR.td"), "the Pattern of 'EIJMP'", "the Pattern of 'EICALL'");
  }

  @Test
  void theStackMachine() {
    assertProvesAllBut(prove("stack-machine", "Stack.td"));
  }

  /** Acme includes PTX. Most rules of the two are on intrinsics or hooks, so values are enough. */
  @ParameterizedTest
  @ValueSource(strings = {"examples/ptx-extension/src/main/resources/Acme.td", "td/AMDIL/AMDIL.td"})
  void theBackEndsForGpus(String path) {
    Report report = Descriptions.test(load(path));
    assertThat(report.errors()).isEmpty();
    assertThat(report.with(Status.TESTED)).isNotEmpty();
  }
}
