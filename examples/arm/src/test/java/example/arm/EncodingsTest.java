package example.arm;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.testing.internal.EncodingAgreement;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EncodingsTest {
  @TempDir Path folder;

  @Test
  void everyInstructionHasLlvmsBytesForRandomOperands() throws IOException {
    Samples samples =
        Samples.of(new ARMProvider().tables("", "+vfp,+hwdiv-arm").assembly().orElseThrow(), 1, 20);
    EncodingAgreement.Counts counts =
        new EncodingAgreement(folder, "-triple=armv7a", "-mattr=+vfp3,+hwdiv-arm")
            // llvm-mc 22 crashes on `ldrh r0, [pc]`.
            .ignoring("\\[pc\\]")
            .check(samples.source(), samples.image(), samples.faults());
    assertThat(counts.agreed()).isAtLeast(10 * counts.instructions());
  }
}
