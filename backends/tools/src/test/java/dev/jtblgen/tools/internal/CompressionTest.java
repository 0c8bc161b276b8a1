package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code CompressPat} in a description for jtblgen's library, against llvm-mc. */
final class CompressionTest {
  private static final Path RV32C =
      Oracles.root().resolve("backends/tools/src/test/machines/RV32C.td");
  private static final String INCLUDE = "-I" + JmcRun.RV32.getParent();
  private static final List<String> REGISTERS = List.of("zero", "ra", "sp", "s0", "a0", "a5", "a6");

  @TempDir private Path folder;

  private static JmcRun jmc(String source, String... flags) {
    return JmcRun.jmc(
        source,
        Stream.concat(Stream.of("--td", RV32C.toString(), INCLUDE, "-mattr=+c"), Stream.of(flags))
            .toArray(String[]::new));
  }

  private String llvm(String source, String... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("input.s"), source);
    Oracles.Run run =
        Oracles.run(
            Oracles.program("llvm-mc-22"),
            Stream.concat(Stream.of("-triple=riscv32", "-mattr=+m,+c", file), Stream.of(flags))
                .toArray());
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  private static String hex(JmcRun run) {
    assertThat(run.errors()).isEmpty();
    return HexFormat.of().formatHex(run.output().getBytes(StandardCharsets.ISO_8859_1));
  }

  /**
   * Each instruction with every choice of registers, and the numbers at the edges of short forms.
   */
  private static List<String> instructions() {
    List<String> lines = new ArrayList<>();
    for (String d : REGISTERS) {
      for (int upper : new int[] {0, 1, 31, 32}) {
        lines.add("lui %s, %s".formatted(d, upper));
      }
      for (String a : REGISTERS) {
        for (String name : List.of("add", "sub", "xor", "or", "and")) {
          REGISTERS.forEach(b -> lines.add("%s %s, %s, %s".formatted(name, d, a, b)));
        }
        for (int i :
            new int[] {
              -528, -512, -33, -32, 0, 2, 4, 16, 31, 32, 124, 128, 252, 256, 496, 512, 1020, 1024
            }) {
          Stream.of("addi", "andi")
              .forEach(it -> lines.add("%s %s, %s, %s".formatted(it, d, a, i)));
          Stream.of("lw", "sw", "jalr")
              .forEach(it -> lines.add("%s %s, %s(%s)".formatted(it, d, i, a)));
        }
        for (int i : new int[] {0, 1, 31}) {
          Stream.of("slli", "srli", "srai")
              .forEach(it -> lines.add("%s %s, %s, %s".formatted(it, d, a, i)));
        }
        for (int i : new int[] {-258, -256, 254, 256}) {
          Stream.of("beq", "bne").forEach(it -> lines.add("%s %s, %s, %s".formatted(it, d, a, i)));
        }
      }
      for (int i : new int[] {-2050, -2048, 2046, 2048}) {
        lines.add("jal %s, %s".formatted(d, i));
      }
    }
    return lines;
  }

  private static void assertSameLines(JmcRun ours, String theirs) {
    assertThat(ours.errors()).isEmpty();
    List<String> expected = theirs.lines().toList();
    List<String> found = ours.output().lines().toList();
    for (int line = 0; line < Math.min(found.size(), expected.size()); line++) {
      assertThat(found.get(line)).isEqualTo(expected.get(line));
    }
    assertThat(found).hasSize(expected.size());
  }

  @Test
  void bothToolsCompressTheSameInstructionsAndPrintThemAlike() throws IOException {
    String source = String.join("\n", instructions());
    String exact = llvm(source, "--show-encoding", "-M", "no-aliases");
    assertSameLines(jmc(source, "--show-encoding", "-M", "no-aliases"), exact);
    assertThat(
            exact
                .lines()
                .filter(it -> it.startsWith("\tc."))
                .map(it -> it.split("\\s+", -1)[1])
                .distinct()
                .count())
        .isEqualTo(26);

    String bytes = exact.replaceAll("(?m)^.*\\[", "[");
    assertSameLines(jmc(bytes, "--disassemble"), llvm(bytes, "--disassemble"));
  }

  private void assertSameImage(String source) throws IOException {
    Path object = folder.resolve("a.o");
    Path image = folder.resolve("a.bin");
    llvm(source, "-filetype=obj", "-o", object.toString());
    Oracles.Run link =
        Oracles.run(
            Oracles.program("ld.lld-22"),
            "--oformat=binary",
            "-e0",
            "-Ttext=0x80000000",
            "-o",
            image,
            object);
    assertThat(link.errors()).isEmpty();
    assertThat(hex(jmc(source, "-filetype=bin", "--base=0x80000000")))
        .isEqualTo(HexFormat.of().formatHex(Files.readAllBytes(image)));
  }

  @Test
  void aBranchIsShortOnlyWhileItsLabelIsNear() throws IOException {
    Random random = new Random(18);
    StringBuilder source = new StringBuilder();
    int count = 400;
    for (int at = 0; at < count; at++) {
      int near = Math.max(0, Math.min(count - 1, at + random.nextInt(61) - 30));
      source.append(
          "L%s: beqz a0, L%s; addi a1, a1, %s; j L%s\n"
              .formatted(at, near, random.nextInt(64), random.nextInt(count)));
    }
    assertSameImage(source.toString());
  }

  @Test
  void thePartsOfASymbolStayLongAndOptionsTurnCompressionOff() throws IOException {
    assertSameImage(
        """
        start: lui a0, %hi(start); addi a0, a0, %lo(start); lw a0, %lo(start)(a0)
          li a0, 0x1004
          .p2align 3
          call next
        next: tail next
          la a0, start
          .option push
          .option norvc
          ret
          .option rvc
          ret
          .option pop
          ret
        """);
  }

  @Test
  void withoutTheFeatureNothingIsCompressed() {
    assertThat(hex(jmc("ret", "-filetype=bin", "-mattr=-c"))).isEqualTo("67800000");
  }

  @Test
  void aPredicateKeepsANumberOutOfTheShortInstruction() {
    assertThat(jmc("c.addi16sp sp, 0").errors()).contains("operand 2 of 'c.addi16sp' cannot be 0");
  }

  private JmcRun with(String records, String source) throws IOException {
    Path file =
        Files.writeString(folder.resolve("More.td"), "include \"RV32C.td\"\n" + records + "\n");
    return JmcRun.jmc(
        source,
        "--td",
        file.toString(),
        INCLUDE,
        "-I" + RV32C.getParent(),
        "-mattr=+c",
        "-filetype=bin");
  }

  @Test
  void distancesSurviveCompression() throws IOException {
    String records =
        """
        def fromEnd : BranchTarget<4, zeros = 1, origin = 2>;
        def HOP : Short<0, 4, (outs), (ins fromEnd:$t), "hop $t"> {
          bits<4> t;
          let Inst{12-2} = {0b0000000, t};
        }
        def : CompressPat<(BLT X0, X0, fromEnd:$t), (HOP fromEnd:$t)>;
        def SKIP : Pseudo<(outs), (ins), [(BEQ X10, X0, 8), (ADDI X10, X10, 1)], [], "skip">;
        """;
    assertThat(hex(with(records, "blt x0, x0, 1f; nop; nop; nop; 1: skip")))
        .isEqualTo("1880" + "0100".repeat(3) + "63040500" + "13051500");
  }

  @Test
  void aRuleThatCouldGiveWrongCodeIsRefused() throws IOException {
    String records =
        """
        def : CompressPat<(C_NOP), (ADDI X0, X0, 0)>;
        def : CompressPat<(RET), (C_NOP)>;
        def : CompressPat<(ADD GPR:$d, X0, NotZero:$b), (C_MV NotZero:$d, NotZero:$b)>;
        def : CompressPat<(BEQ X0, X0, simm6:$t), (C_LI X1, simm6:$t)>;
        def ANY : Short<0, 4, (outs), (ins i32imm:$i), "any $i"> { bits<11> i; let Inst{12-2} = i; }
        def : CompressPat<(ORI X0, X0, i32imm:$i), (ANY i32imm:$i)>;
        def SKIP : Pseudo<(outs), (ins), [(BEQ X10, X0, 8), (ADDI X10, X10, 1)]>;
        """;
    JmcRun run = with(records, "");
    assertThat(run.status()).isEqualTo(1);
    List<String> messages =
        List.of(
            "2:\\d+: error: 'ADDI' is longer than 'C_NOP'",
            "3:\\d+: error: 'RET' has no Inst bits",
            "4:\\d+: error: \\$d is both 'GPR' and 'NotZero'",
            "5:\\d+: error: \\$t must be a BranchTarget in both 'BEQ' and 'C_LI'",
            "7:\\d+: error: nothing says which values of \\$i fit 'ANY'",
            "8:\\d+: error: a step of 'SKIP' branches by a number of bytes");
    messages.forEach(it -> assertThat(run.errors()).containsMatch("More\\.td:" + it));
  }
}
