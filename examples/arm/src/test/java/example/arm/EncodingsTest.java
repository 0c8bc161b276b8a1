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
    // The description allows some operands whose result ARM's manual calls unpredictable.
    assertThat(
            counts.refusals().stream()
                .map(it -> it.replaceFirst(", (did you|any one).*", ""))
                .distinct())
        .containsExactly(
            "base register needs to be different from destination registers",
            "bitfield width must be in range [1,32-lsb]",
            "destination register and base register can't be identical",
            "invalid instruction",
            "operand must be a register in range [r0, r14]",
            "operand must be a register in range [r0, r14] or apsr_nzcv",
            "out of range pc-relative fixup value",
            "source register and base register can't be identical",
            "unpredictable instruction, RdHi and RdLo must be different",
            "writeback register not allowed in register list");
    assertThat(counts.agreed()).isAtLeast(10 * counts.instructions());
  }
}
