package example.loongarch;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.McAgreement;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.tools.internal.Jmc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgreementTest {
  @TempDir Path folder;

  private McAgreement agreement(String triple) {
    Oracles.llvmSource();
    return new McAgreement(
        Jmc::run,
        Path.of("target/llvm-loongarch.jar"),
        Oracles.program("llvm-mc-19"),
        folder,
        "-triple=" + triple);
  }

  @Test
  void aMillionRandomWords() throws IOException {
    McAgreement.Counts counts =
        agreement("loongarch64").check(McAgreement.randomWords(1, 1_000_000, 0));
    System.out.println("random words: " + counts);
    assertThat(counts.printed()).isGreaterThan(100_000);
    assertThat(counts.rejected()).isGreaterThan(100_000);
  }

  /** Most opcodes have 17 or 22 bits, so random words seldom meet them. */
  @Test
  void everyOpcodeOfUpTo22Bits() throws IOException {
    ByteBuffer random = ByteBuffer.wrap(McAgreement.randomWords(2, 1 << 21, 0));
    ByteBuffer words = ByteBuffer.allocate(random.capacity()).order(ByteOrder.LITTLE_ENDIAN);
    for (int opcode = 0; opcode < 1 << 21; opcode++) {
      int operands = random.getInt() & 0x3FF;
      int major = opcode >> 16;
      if (major <= 1 || major == 0x0E || major >= 0x1C) {
        words.putInt(opcode << 10 | operands);
      }
    }
    byte[] bytes = new byte[words.position()];
    words.get(0, bytes);
    McAgreement.Counts counts = agreement("loongarch64").check(bytes);
    System.out.println("opcodes: " + counts);
    assertThat(counts.printed()).isGreaterThan(50_000);
  }

  @Test
  void theNarrowProcessor() throws IOException {
    assertThat(agreement("loongarch32").check(McAgreement.randomWords(3, 50_000, 0)).printed())
        .isGreaterThan(5_000);
  }
}
