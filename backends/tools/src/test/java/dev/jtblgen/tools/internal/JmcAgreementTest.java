package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares jmc, on the RV32 example, with llvm-mc. */
final class JmcAgreementTest {
  private static final int WORDS = Integer.getInteger("jmc.words", 10_000);
  private static final int[] OPCODES = {
    0x03, 0x0F, 0x13, 0x17, 0x23, 0x33, 0x37, 0x63, 0x67, 0x6F, 0x73
  };
  private static final List<String> RV32IM =
      List.of(
          ("add addi and andi auipc beq bge bgeu blt bltu bne div divu ebreak ecall fence fence.tso jal"
                  + " jalr lb lbu lh lhu lui lw mul mulh mulhsu mulhu or ori rem remu sb sh sll slli"
                  + " slt slti sltiu sltu sra srai srl srli sub sw xor xori")
              .split(" "));

  /** What llvm-mc decodes whatever the features: control registers, privileged code and hints. */
  private static final String OTHER_EXTENSIONS =
      "\t(csr|fence\\.i|sfence|[dms]ret|mnret|wfi|unimp|rd(cycle|time|instret)|lpad|pause|prefetch|ntl).*";

  @TempDir private Path folder;

  private String llvm(String input, String... arguments) throws IOException {
    Path file = Files.writeString(folder.resolve("input.s"), input);
    Object[] all =
        Stream.concat(Stream.of("-triple=riscv32", "-mattr=+m", file), Stream.of(arguments))
            .toArray();
    return Oracles.run(Oracles.program("llvm-mc-22"), all).output();
  }

  /** A field that is often one of the values that aliases and opcodes care about. */
  private static int field(Random random, int width, int... special) {
    return random.nextBoolean()
        ? special[random.nextInt(special.length)]
        : random.nextInt(1 << width);
  }

  private static String randomWords() {
    Random random = new Random(6);
    Set<Integer> words =
        new LinkedHashSet<>(List.of(0x00000073, 0x00100073, 0x8330000F, 0x0FF0000F, 0x13, 0x8067));
    while (words.size() < WORDS) {
      int upper =
          random.nextBoolean()
              ? field(random, 12, 0, 1, 0xFF, 0xFFF, 0x800, 0x7FF)
              : (field(random, 7, 0, 1, 0x20) << 5) | field(random, 5, 0);
      int shaped =
          (upper << 20)
              | (field(random, 5, 0, 1) << 15)
              | (random.nextInt(8) << 12)
              | (field(random, 5, 0, 1) << 7)
              | OPCODES[random.nextInt(OPCODES.length)];
      words.add(random.nextInt(4) == 0 ? random.nextInt() : shaped);
    }
    return words.stream()
        .map(
            word ->
                "[%d %d %d %d]\n"
                    .formatted(word & 0xFF, (word >> 8) & 0xFF, (word >> 16) & 0xFF, word >>> 24))
        .collect(joining());
  }

  private static void assertSameLines(List<String> ours, List<String> theirs) {
    for (int line = 0; line < Math.min(ours.size(), theirs.size()); line++) {
      assertThat(ours.get(line)).isEqualTo(theirs.get(line));
    }
    assertThat(ours.size()).isEqualTo(theirs.size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"--show-encoding", "--show-encoding -M no-aliases"})
  void randomWordsGiveTheSameTextAndThatTextTheSameBytes(String flags) throws IOException {
    String[] assemble = flags.split(" ", -1);
    String[] disassemble = (flags + " --disassemble").split(" ", -1);
    String words = randomWords();
    List<String> theirs = llvm(words, disassemble).lines().toList();
    Set<String> foreign = new HashSet<>();
    theirs.stream()
        .filter(it -> it.matches(OTHER_EXTENSIONS))
        .forEach(it -> foreign.add(bytesOf(it)));
    List<String> shared = theirs.stream().filter(it -> !foreign.contains(bytesOf(it))).toList();
    assertSameLines(
        JmcRun.rv32(words, disassemble)
            .output()
            .lines()
            .filter(it -> !foreign.contains(bytesOf(it)))
            .toList(),
        shared);
    if (flags.contains("no-aliases")) {
      assertThat(shared.stream().map(it -> it.strip().split("\\s", 2)[0]).distinct().toList())
          .containsExactlyElementsIn(RV32IM);
    }
    String text = String.join("\n", shared);
    List<String> assembled = JmcRun.rv32(text, assemble).output().lines().toList();
    assertSameLines(assembled, llvm(text, assemble).lines().toList());
    assertSameLines(assembled, shared);
  }

  private static String bytesOf(String line) {
    return line.substring(line.indexOf('['));
  }

  @Test
  void aProgramWithLabelsIsWhatTheLinkerMakes() throws IOException {
    String source =
        """
        .globl _start
        _start: li a0, 0x12345678; li a1, -4096; li a2, 0xffffffff; li a3, 0x80000000
        1: auipc a0, %pcrel_hi(table + 4)
          lw a1, %pcrel_lo(1b)(a0)
          lui a0, %hi(table); sw a1, %lo(table)(a0)
          la a0, table; lla a1, _start
          call far; tail _start; jal far; j 1b
          bgt a0, a1, 1f; bleu x10, fp, 1b
          lw a0, (sp); sb a0, (sp); jalr a0, a1, 4; jr (a0); sgt a0, a1, a2; add a0, a0, 1; sra a0, a0, 1
          lb a0, table; lhu a1, table + 2; sw a0, table, t0; sext.b a0, a1; sext.h a0, a1; zext.h a0, a1
          jr a0, 4; jalr a0, 4; jalr (a1); sltu a0, a1, 7; move a0, a1
        1: ret
          .zero 3000
          .p2align 4
        far: fence r, rw
        table: .word far, table - _start, 1 << 31
          .half -2, 'a'
          .asciz "a\\tb"
        """;
    Path object = folder.resolve("a.o");
    Path image = folder.resolve("a.bin");
    llvm(source, "-filetype=obj", "-o", object.toString());
    Oracles.Run link =
        Oracles.run(
            Oracles.program("ld.lld-22"),
            "--oformat=binary",
            "-Ttext=0x80000f00",
            "-o",
            image,
            object);
    assertThat(link.errors()).isEmpty();
    JmcRun run = JmcRun.rv32(source, "-filetype=bin", "--base=0x80000f00");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output().getBytes(StandardCharsets.ISO_8859_1))
        .isEqualTo(Files.readAllBytes(image));
  }
}
