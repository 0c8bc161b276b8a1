package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each directive is honoured, safe to drop, or refused at its place. */
final class JmcDirectivesTest {
  private static String hex(JmcRun run) {
    assertThat(run.errors()).isEmpty();
    return HexFormat.of().formatHex(run.output().getBytes(ISO_8859_1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .option rvc                                   | 9  | the option 'rvc' is not supported
          .option arch, +c                              | 9  | choose features with -mattr
          .option pic                                   | 9  | not supported
          .option exact                                 | 9  | not supported
          .option pop                                   | 9  | there is no .option push
          .option norelax, rvc                          | 16 | the end of the line
          .attribute arch, "rv64im"                     | 18 | registers of 64 bits
          .attribute 5, "?"                             | 15 | not the name of an architecture
          .attribute colour, 1                          | 12 | the name of an attribute
          .set noreorder                                | 6  | no modes
          .set x, %pcrel_hi(y); y:                      | 9  | must be in an instruction
          .text 1                                       | 7  | subsections
          .pushsection .text, 1                         | 21 | subsections
          .section x,"ae"                               | 12 | the section flag 'e'
          .section x,"a",@unwind                        | 16 | the section type 'unwind'
          .section x,"a",@progbits,4                    | 26 | expected 'unique'
          .section x,"a"; .section x,"aw"               | 26 | is already "a"
          .section .tdata                               | 10 | thread-local
          .section x,"awT",@nobits                      | 10 | thread-local
          .section x,"aw",@nobits; .byte 1              | 32 | holds only zeros
          .section x,"x";nop                            | 16 | is not loaded
          .word y; .section x,""; y:                    | 7  | is not loaded
          .type f,@gnu_indirect_function                | 9  | the symbol type
          .size f                                       | 8  | expected ','
          .hidden 1                                     | 9  | expected a name
          .cfi_personality 0, f                         | 1  | no tables for exceptions
          .cfi_anything                                 | 1  | unknown directive
          .balign 8,,0                                  | 12 | must be from 1
          .org y; .data; y:                             | 6  | in another section
          .ascii "\\400"                                | 9  | does not fit in a byte
          """)
  void refused(String source, int column, String message) {
    JmcRun run = JmcRun.rv32(source, "-filetype=bin");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.errors()).contains(message);
    assertThat(run.errors()).startsWith("<stdin>:1:" + column + ": error:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          .section z,"aw",@nobits; .zero 1; .section w,"aw"; .byte 3; .section r,"a",@progbits; .byte 2; .section x,"ax"; .byte 1 | 01020300
          .section x,""; .byte 1; .text; .byte 2                                   | 02
          .section .commentary; .byte 1; .section .comment; .byte 2                | 01
          .section .bss.x,"aw",@progbits; .byte 1                                  | 01
          .section x,"aG",@progbits,g,comdat; .byte 1; .section x,"aw",@progbits,unique,1; .byte 2 | 0102
          .bss; a: .zero 1; .comm c,4,1; b: .zero 1; .text; .byte b - a            | 01000000000000
          .hidden a, b; .protected a; .weak b; .type a,%object; a: .byte b; .size a, .-a | 00
          .option push; .option norvc; .option norelax; .option nopic; nop; .option pop | 13000000
          .attribute 4, 16; .attribute arch, "rv32i2p1_m2p0_c2p0"; nop             | 13000000
          .uleb128 0, 127, 128, 624485; .sleb128 -1, 63, 64, -123456               | 007f8001e58e267f3fc000c0bb78
          a: .uleb128 b - a, b - a + 126; b:                                       | 038101
          """)
  void honoured(String source, String image) {
    assertThat(hex(JmcRun.rv32(source, "-filetype=bin"))).isEqualTo(image);
  }

  @Test
  void aListingRepeatsWhatAnImageCannotHave() {
    String source = "\t.section\t.tbss,\"awT\",@nobits\n\t.cfi_lsda\t27, x\n";
    assertThat(JmcRun.rv32(source).output()).isEqualTo(source);
  }

  @Test
  void codeMayNotRunIntoPaddingThatIsNoInstruction(@TempDir Path folder) throws IOException {
    Path description =
        Files.writeString(
            folder.resolve("Tiny.td"),
            """
            include "llvm/Target/Target.td"
            def Tiny : Target;
            class Op<string text, bits<8> value> : Instruction {
              let OutOperandList = (outs);
              let InOperandList = (ins);
              let AsmString = text;
              bits<8> Inst = value;
            }
            def INC : Op<"inc", 1>;
            let isReturn = true in def RET : Op<"ret", 2>;
            """);
    String[] flags = {"--td", description.toString(), "-filetype=bin"};
    assertThat(JmcRun.jmc("inc; .balign 2; ret", flags).errors()).contains("no 'nop' fills");
    assertThat(JmcRun.jmc(".option norvc", flags).errors()).contains("cannot be turned off");
    assertThat(hex(JmcRun.jmc("ret; .balign 2; inc; .balign 2, 1", flags))).isEqualTo("02000101");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O2", "-Os"})
  void clangsOutputAssembles(String level, @TempDir Path folder) throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("a.c"),
            """
            extern int weak __attribute__((weak));
            static int zeros[9];
            int common;
            __attribute__((visibility("hidden"), section("own"))) const char *text = "text";
            __attribute__((constructor)) void first(void) { common += weak; }
            int sum(int n) {
              for (int i = 0; i < n; i++) common += zeros[i]++ * text[i];
              return common;
            }
            """);
    Oracles.Run clang =
        Oracles.run(
            Oracles.program("clang-22"),
            "--target=riscv32",
            level,
            "-g",
            "-fcommon",
            "-ffunction-sections",
            "-S",
            "-o",
            "-",
            source);
    assertThat(clang.output()).contains(".attribute");
    assertThat(JmcRun.rv32(clang.output(), "-filetype=bin").errors()).isEmpty();
  }
}
