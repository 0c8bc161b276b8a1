package example.avr;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.testing.internal.EncodingAgreement;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class EncodingsTest {
  @Test
  void everyInstructionHasTheBytesThatLlvmGivesIt(@TempDir Path folder) throws IOException {
    Samples samples = Samples.of(new AVRProvider().tables("", "").assembly().orElseThrow(), 1, 30);
    EncodingAgreement.Counts counts =
        new EncodingAgreement(folder, "-triple=avr", "-mcpu=atmega2560")
            .check(samples.source(), samples.image(), samples.faults());
    assertThat(counts.refusals()).isEmpty();
    assertThat(counts.instructions()).isAtLeast(100);
  }
}
