package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command line of jmc. */
final class JmcTest {
  @Test
  void itShowsEncodingsWithLabelsResolved() {
    JmcRun run =
        JmcRun.rv32(
            "top: addi x10, x10, 0\n.globl f\nbnez a0, top\nlui a0, %hi(f)\n", "--show-encoding");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output())
        .isEqualTo(
            """
            top:
            \tmv\ta0, a0                          # encoding: [0x13,0x05,0x05,0x00]
            \t.globl\tf
            \tbnez\ta0, top                         # encoding: [0xe3,0x1e,0x05,0xfe]
            \tlui\ta0, %hi(f)                      # encoding: [0x37,0bAAAA0101,A,A]
            """);
  }

  @Test
  void itWritesAnImageAndItsSymbols(@TempDir Path folder) throws IOException {
    Path image = folder.resolve("a.bin");
    JmcRun run =
        JmcRun.rv32(
            ".data\nd: .word f\n.text\nf: ret\n",
            "-filetype=bin",
            "--base=0x80000000",
            "--symbols=-",
            "-o",
            image.toString());
    assertThat(run.output()).isEqualTo("80000000 f\n80000004 d\n");
    assertThat(HexFormat.of().formatHex(Files.readAllBytes(image))).isEqualTo("6780000000000080");
  }

  @Test
  void everyErrorHasItsPlaceAndNothingIsWritten(@TempDir Path folder) {
    Path image = folder.resolve("a.bin");
    JmcRun run =
        JmcRun.rv32(
            "addi a0, a0, 5000\n  mul a0, a0, a0\ncall f\n",
            "-mattr=-m",
            "-filetype=bin",
            "-o",
            image.toString());
    assertThat(run.status()).isEqualTo(1);
    assertThat(Files.exists(image)).isFalse();
    assertThat(run.errors())
        .isEqualTo(
            """
            <stdin>:1:14: error: operand 3 of 'addi' must be from -2048 to 2047, not 5000 [assembly]
            addi a0, a0, 5000
                         ^~~~
            <stdin>:2:3: error: 'mul' needs the feature 'm' (-mattr=+m) [assembly]
              mul a0, a0, a0
              ^~~
            <stdin>:3:6: error: undefined label 'f' [assembly]
            call f
                 ^
            """);
  }

  @Test
  void inAListingOnlyABranchMustHaveItsLabel() {
    assertThat(JmcRun.rv32("call memcpy").status()).isEqualTo(0);
    assertThat(JmcRun.rv32("call memcpy").errors()).contains("warning: undefined label 'memcpy'");
    assertThat(JmcRun.rv32("beqz a0, nowhere").errors())
        .contains("1:10: error: undefined label 'nowhere'");
    assertThat(JmcRun.rv32("j nowhere").status()).isEqualTo(1);
  }

  @Test
  void aCarriageReturnEndsAComment() {
    assertThat(JmcRun.rv32("# two\rnop\rnop\r\n").output()).isEqualTo("\tnop\n\tnop\n");
    assertThat(JmcRun.rv32("# one\r0x13,0,0,0", "--disassemble").output()).isEqualTo("\tnop\n");
  }

  @Test
  void invalidBytesAreAWarningUnlessTheyAreInBrackets() {
    JmcRun run = JmcRun.rv32("255 255 255 255 # no\n0x13,0,0,0", "--disassemble");
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.output()).isEqualTo("\tnop\n");
    assertThat(run.errors()).startsWith("<stdin>:1:1: warning: invalid instruction encoding");
    assertThat(JmcRun.rv32("[0x13 0 0] [0]", "--disassemble").status()).isEqualTo(1);
    assertThat(JmcRun.rv32("0x13 0x100", "--disassemble").errors())
        .startsWith("<stdin>:1:6: error: expected a byte");
  }

  @Test
  void mistakesInTheFlags() {
    assertThat(JmcRun.jmc("").errors()).contains("choose a target");
    assertThat(JmcRun.jmc("", "-march=nvptx64").errors()).contains("has no assembler");
    assertThat(JmcRun.rv32("", "-filetype=elf").errors()).contains("takes asm, obj, bin or null");
    assertThat(JmcRun.rv32("", "-filetype=obj", "--base=4").errors()).contains("cannot be used");
    assertThat(JmcRun.rv32("", "--raw").errors()).contains("needs --disassemble");
    assertThat(JmcRun.rv32("", "--base=x").errors()).contains("takes a number");
    assertThat(JmcRun.rv32("", "-mattr=+n").errors()).contains("unknown feature 'n'");
  }
}
