package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Big-endian machines of three widths leave the bytes in memory that llc's code for PowerPC does.
 */
class BigEndianTest {
  private static final Path MACHINE = Path.of("src/test/machines/BigEndian.td").toAbsolutePath();

  /** Calls {@code run} on a stack in low memory, and prints {@code out} in hexadecimal. */
  private static final String START =
      """
      .abiversion 2
      .data
      .balign 16
      .zero 4096
      stack: .zero 256
      digits: .ascii "0123456789abcdef"
      text: .zero 2 * SIZE
      .text
      .globl _start
      _start: li 1, stack@l; lis 2, .TOC.@ha; addi 2, 2, .TOC.@l; li 31, stack+256@l
        bl run; nop
        lis 3, out-1@ha; addi 3, 3, out-1@l; li 4, text-1@l; li 5, SIZE; mtctr 5
      1: lbzu 5, 1(3); srwi 6, 5, 4; andi. 5, 5, 15
        lbz 6, digits@l(6); stbu 6, 1(4); lbz 5, digits@l(5); stbu 5, 1(4); bdnz 1b
        li 0, 4; li 3, 1; li 4, text@l; li 5, 2 * SIZE; sc
        li 0, 1; li 3, 0; sc
      """;

  @TempDir Path folder;

  private static String tool(String name, Object... arguments) {
    Oracles.Run run = Oracles.run(Oracles.program(name), arguments);
    assertWithMessage("%s: %s", name, run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  /** The results of the program, each in hexadecimal. */
  private List<String> run(ByteOrderProgram program, String assembly) throws IOException {
    String start = START.replace("SIZE", Integer.toString(program.resultBytes()));
    Path source = Files.writeString(folder.resolve("p.s"), start + assembly);
    Path object = folder.resolve("p.o");
    Path image = folder.resolve("p");
    tool(
        "llvm-mc-22",
        "-triple=powerpc64-unknown-linux-musl",
        "-filetype=obj",
        source,
        "-o",
        object);
    tool("ld.lld-22", "--image-base=0", "-Tdata=0x1000", "-Ttext=0x100000", object, "-o", image);
    return List.of(
        tool("qemu-ppc64", "-B", "0x100000000", image)
            .split("(?<=\\G.{" + 2 * ByteOrderProgram.RESULT_BYTES + "})", -1));
  }

  private String describe(int width, int narrowest) throws IOException {
    String text =
        "defvar width = %d; defvar narrowest = %d;\ninclude \"%s\"\n"
            .formatted(width, narrowest, MACHINE);
    return Files.writeString(folder.resolve("Big.td"), text).toString();
  }

  @ParameterizedTest
  @CsvSource({"16, 8", "32, 32", "64, 8"})
  void memoryHasTheHighestByteFirst(int width, int narrowest) throws IOException {
    String description = describe(width, narrowest);
    for (int seed = 1; seed <= Integer.getInteger("jtblgen.seeds", 1); seed++) {
      ByteOrderProgram program = new ByteOrderProgram(100L * seed + width, width == Integer.SIZE);
      Path module = Files.writeString(folder.resolve("p.ll"), program.text());
      List<String> expected =
          run(
              program,
              tool(
                  "llc-22",
                  "-mtriple=powerpc64-unknown-linux-musl",
                  "-mattr=-altivec",
                  "-O1",
                  module,
                  "-o",
                  "-"));
      for (String level : List.of("-O0", "-O2")) {
        JllcRun run = JllcRun.jllc(program.text(), "--td", description, level);
        assertThat(run.errors()).isEmpty();
        List<String> actual = run(program, run.output());
        for (int index = 0; index < expected.size(); index++) {
          assertWithMessage(
                  "seed %s at %s, offset %s", seed, level, index * ByteOrderProgram.RESULT_BYTES)
              .that(actual.get(index))
              .isEqualTo(expected.get(index));
        }
      }
    }
  }

  @Test
  void anAddressIsInTheLowBytesOfAWiderPointer() throws IOException {
    String module = "target datalayout = \"E-p:32:32\" @p = global ptr @p";
    assertThat(JllcRun.jllc(module, "--td", describe(16, 8)).output())
        .contains("p:\n\t.2byte 0\n\t.2byte p\n");
  }

  @Test
  void aLittleEndianModuleIsRefused() throws IOException {
    assertThat(JllcRun.jllc("target datalayout = \"e\"", "--td", describe(16, 8)).errors())
        .containsMatch("^<stdin>:1:\\d+: error: the module is little-endian, .* give clang");
  }
}
