package example.arm;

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
import java.util.regex.Matcher;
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
          ByteOrder.LITTLE_ENDIAN,
          Stream.concat(
                  IntStream.range(0, 12).mapToObj(it -> "r" + it),
                  Stream.of("sp", "lr", "apsr", "fpscr"))
              .toList(),
          16,
          Pattern.compile(
              "(?:\\[|^v?(?:ldm|stm)\\w* )(?<base>\\w+)\\]?(?:, -?(?<index>[a-z]\\w+))?"),
          Pattern.compile("f32(?!\\.f64)"),
          false);

  /** What leaves the case or its memory, needs the harness's r12, or has no predictable result. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          """
          (?x) \\bpc\\b | r12 | \\.Lsample | ^(?:svc|udf|bkpt|bl?x|mrc|mrs|v?push|v?pop|strex)
          | \\[.*(?:lsl\\s\\#\\d\\d|ror\\s\\#(?:1?\\d|2[01])\\b)             # a large index
          | \\[(?<base>\\w+)\\]?,\\s-?\\k<base>\\b                  # the base as the index
          | \\b(?<data>\\w+),.*\\[\\k<data>\\b.*(?:!|\\],)          # a moved base that holds the data
          | ^(?:ldm|stm)\\w*\\s(?<moved>\\w+)!.*\\b\\k<moved>\\b
          | ^ldrd.*\\b(?<index>\\w+),.*\\[.*,\\s-?\\k<index>\\b
          | ^[us]m(?:ull|lal|aal)\\w*\\s(?<low>\\w+),\\s\\k<low>,   # two results in one register
          """);

  private static final Pattern PAIR_OFFSET = Pattern.compile("^(?:ldrd|strd).*#(-?\\d+)");
  private static final Pattern FIELD = Pattern.compile("^[su]bfx.*#(\\d+), #(\\d+)");

  @TempDir Path folder;

  private static boolean isLeftOut(String text) {
    Matcher offset = PAIR_OFFSET.matcher(text);
    Matcher field = FIELD.matcher(text);
    return LEFT_OUT.matcher(text).find()
        || (offset.find() && Integer.parseInt(offset.group(1)) % 4 != 0)
        || (field.find()
            && Integer.parseInt(field.group(1)) + Integer.parseInt(field.group(2)) > 32);
  }

  @Test
  void singleInstructionsAgreeWithQemu() throws IOException {
    Samples samples =
        Samples.of(
            new ARMProvider().tables("", "+vfp,+hwdiv-arm").assembly().orElseThrow(),
            2,
            Integer.getInteger("jtblgen.samples", 20));
    InstructionAgreement agreement = new InstructionAgreement(PROCESSOR);
    List<String> missed =
        agreement.addSamples(samples.source(), samples.image(), InstructionsTest::isLeftOut);
    for (String code :
        List.of(
            "blgt 1f; add r1, pc, #4; 1:",
            "adr r0, 1f; blxcs r0; ldr r1, 1f; 1: nop",
            "adr r0, 1f; bxvs r0; vldr s1, 1f; 1: nop",
            "addne pc, pc, #0; mov r0, #1; mov r1, #2",
            "ldrd r0, r1, [sp]; push {r2, r5, lr}; pop {r6}; push {r7}; pop {r0, r3, r4}",
            "ldr r0, [sp]; adr r1, 1f; push {r0, r1}; pop {r2, pc}; mov r3, #0; 1:",
            "ldr r0, [sp]; vpush {d1-d3}; vpop {d7-d9}",
            "ldrex r0, [r1]; strex r2, r3, [r1]; strex r4, r5, [r1]",
            "ldrexb r0, [r1]; strexb r2, r3, [r1]; ldrexh r0, [r1]; strexh r4, r5, [r1]",
            "ldrexd r2, r3, [r1]; strexd r0, r4, r5, [r1]; ldrex r6, [r1]; clrex; strex r7, r8, [r1]",
            "mrs r0, apsr; and r0, r0, #0xF0000000")) {
      agreement.add(code, 10);
    }
    // Besides the cases above, only traps and what needs an operating system are not compared.
    assertThat(
            missed.stream()
                .filter(it -> !it.matches("B|BL|BL?X|.*LDRpc|V?P(USH|OP)[n1]?|STREX.|MRS"))
                .toList())
        .containsExactly("BKPT", "UDF", "UDF_TRAP", "SVC", "MRC_THREAD");
    CrossTools tools = new CrossTools(Platform.ARM, folder);
    assertThat(agreement.check(tools, Files.readString(HARNESS), Simulator::run)).isAtLeast(4_000);
  }
}
