package example.powerpc;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.InstructionAgreement;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each instruction does what it does in qemu. {@code -Djtblgen.samples=N} draws N of each. */
class InstructionsTest {
  private static final Path HARNESS = Path.of("src/test/assembly/harness.s").toAbsolutePath();
  private static final InstructionAgreement.Processor PROCESSOR =
      new InstructionAgreement.Processor(
          ByteOrder.BIG_ENDIAN,
          Stream.concat(
                  IntStream.range(0, 31).mapToObj(it -> "%r" + it),
                  Stream.of("cr", "xer", "ctr", "lr"))
              .toList(),
          32,
          Pattern.compile(
              "(?:\\(|^(?:l|st)\\w+x\\.? \\S+ (?:0, )?)(?<base>%r\\d+)(?:, (?<index>%r\\d+))?"),
          Pattern.compile("^(f\\w+(?<!ab)s|stfs\\w*) "),
          true);

  /** What leaves the case or its memory, needs the harness's r31, or is no valid form. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          """
          (?x) %r31 | \\(0\\) | ^(?:b|sc|trap|stwcx|mtxer)
          | ^(?:l|st)\\w+x\\s\\S+\\s(?<base>%r\\d+),\\s\\k<base>$  # the base as the index
          | ^l\\w+ux?\\s(?<data>%r\\d+),.*\\k<data>\\b             # a moved base that takes the data
          """);

  @TempDir Path folder;

  @Test
  void singleInstructionsAgreeWithQemu() throws IOException {
    Samples samples =
        Samples.of(
            new PowerPCProvider().tables("", "").assembly().orElseThrow(),
            2,
            Integer.getInteger("jtblgen.samples", 20));
    InstructionAgreement agreement = new InstructionAgreement(PROCESSOR);
    List<String> missed =
        agreement.addSamples(samples.source(), samples.image(), LEFT_OUT.asPredicate());
    for (int how : new int[] {0, 2, 4, 8, 10, 12, 16, 18, 20}) {
      for (String link : List.of("", "l")) {
        String operands = link + " " + how + ", " + (how + link.length());
        agreement.add("bc" + operands + ", 1f; li 3, 0; 1:", 10);
        agreement.add("address 4, 1f; mtlr 4; bclr" + operands + "; li 3, 0; 1:", 10);
        if ((how & 4) != 0) {
          agreement.add("address 4, 1f; mtctr 4; bcctr" + operands + "; li 3, 0; 1:", 10);
        }
      }
    }
    for (String test : List.of("ge", "le", "ne", "nu", "lt", "gt", "eq", "un")) {
      agreement.add("b" + test + " 1f; li 3, 0; 1:", 10);
    }
    agreement.add("lwarx %r3, 0, %r4; stwcx. 5, 0, 4; mfcr 6; stwcx. 7, 0, 4", 10);
    agreement.add("lwarx %r3, %r4, %r5; stwcx. 6, 4, 5", 10);
    agreement.add("li 0, 4; li 3, 99; li 5, 1; address 4, main; sc", 2);
    // Besides the cases above and the harness, only traps and absolute addresses are not compared.
    assertThat(
            missed.stream()
                .filter(it -> !it.matches("B.*|STWCX.*|SC|MTXER|TRAP|.*[^X]_0"))
                .toList())
        .containsExactly();
    CrossTools tools = new CrossTools(Platform.POWERPC, folder);
    assertThat(agreement.check(tools, Files.readString(HARNESS), Simulator::run)).isAtLeast(3_000);
  }
}
