package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.IncludedFile;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Macros, repetitions, conditionals and includes. */
final class JmcMacrosTest {
  private static final Path EVERY_FORM =
      Oracles.root().resolve("backends/tools/src/test/assembly/macros.s");

  @TempDir Path folder;

  private static String image(String source, String... flags) {
    String[] all = Arrays.copyOf(flags, flags.length + 1);
    all[flags.length] = "-filetype=bin";
    JmcRun run = JmcRun.rv32(source, all);
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  @Test
  void everyFormGivesLlvmsBytes() throws IOException {
    Files.writeString(folder.resolve("part.inc"), ".macro included x\n.byte \\x\n.endm\n.byte 5\n");
    Files.writeString(folder.resolve("blob"), "0123456789");
    Path object = folder.resolve("a.o");
    Path bytes = folder.resolve("a.bin");
    Oracles.Run llvm =
        Oracles.run(
            Oracles.program("llvm-mc-22"),
            "-triple=riscv32",
            "-filetype=obj",
            "-I",
            folder,
            "--defsym=GIVEN=0x21",
            EVERY_FORM,
            "-o",
            object);
    assertThat(llvm.errors()).isEmpty();
    Oracles.run(Oracles.program("llvm-objcopy-22"), "-O", "binary", object, bytes);
    String expected = Files.readString(bytes, ISO_8859_1);
    assertThat(expected.length()).isAtLeast(500);

    String source = Files.readString(EVERY_FORM);
    String[] flags = {"-I", folder.toString(), "--defsym=GIVEN=0x21"};
    assertThat(image(source, flags)).isEqualTo(expected);
    assertThat(image("\ufeff" + source.replace("\n", "\r\n"), flags)).isEqualTo(expected);
    String listing = JmcRun.rv32(source, flags).output();
    assertThat(image(listing, "-I", folder.toString())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          .macro m                                  | 1  | has no .endm
          .rept 2; nop                              | 1  | has no .endr
          .if 1                                     | 1  | has no .endif
          .macro m; .if 1; .endm; m                 | 11 | has no .endif
          .endm                                     | 1  | there is no .macro
          .endr                                     | 1  | there is no .rept
          .else                                     | 1  | there is no .if
          .if 0; .else; .elseif 1; .endif           | 15 | already has its .else
          .if x; bad; .else; bad; .endif            | 5  | 'x' has no value here
          a: j a; b: .if b - a; .endif              | 16 | known here
          .if 1 2; .endif                           | 7  | the end of the line
          .exitm                                    | 1  | not in a macro
          .purgem m                                 | 9  | there is no macro 'm'
          .macro m; .endm; .macro m; bad; .endm     | 25 | already defined
          .macro m a, a; bad; .endm                 | 13 | already a parameter 'a'
          .macro m a:vararg, b; .endm               | 10 | must be the last
          .macro m a:opt; .endm                     | 12 | 'req' or 'vararg'
          .macro m a:req; .endm; m                  | 24 | needs an argument for 'a'
          .macro m a; .endm; m 1 2                  | 24 | takes 1 argument
          .macro m a; .endm; m b=1                  | 22 | has no parameter 'b'
          .macro m a; .endm; m 1, a=2               | 25 | already has an argument
          .macro m a b; .endm; m a=1, 2             | 29 | each needs a name
          .macro m a; .endm; m (1                   | 22 | is not closed
          .rept -1; .endr                           | 7  | cannot be -1
          .rept 1000; bad; .endr                    | 13 | unknown instruction
          .error "no café"                          | 1  | no café
          .err                                      | 1  | reached .err
          .include "absent.inc"                     | 10 | cannot find 'absent.inc'
          .altmacro                                 | 1  | unknown directive
          .float 0x10                               | 8  | a floating-point number
          .macro m; m; m; .endm; m                  | 11 | more than 256 deep
          .rept 1 << 62; .endr                      | 1  | more than 4000000 statements
          .rept 3000; .rept 3000; .endr; .endr      | 13 | more than 4000000 statements
          .macro m a; m \\a\\a\\a\\a; .endm; m x    | 13 | longer than 64 MiB
          """)
  void aMistakeIsOneErrorAtItsPlace(String source, int column, String message) {
    JmcRun run = JmcRun.rv32(source);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.output()).isEmpty();
    assertThat(run.errors().lines().filter(it -> it.contains(": error: ")).toList()).hasSize(1);
    assertThat(run.errors()).startsWith("<stdin>:1:" + column + ": error: ");
    assertThat(run.errors()).contains(message);
  }

  @Test
  void anErrorNamesTheMacrosLineAndEachUse() throws IOException {
    Path included =
        Files.writeString(
            folder.resolve("far.inc"), ".macro go a, to\n  beq \\a, \\a, \\to\n.endm\n");
    JmcRun run =
        JmcRun.rv32(
            ".include \"far.inc\"\n.irp r, zero\n  go \\r, nowhere\n.endr\n", "-I" + folder);
    assertThat(run.errors().lines().filter(it -> it.contains(": ")).toList())
        .containsExactly(
            included + ":2:15: error: undefined label 'nowhere' [assembly]",
            "<stdin>:3:3: note: in this use of the macro 'go'",
            "<stdin>:2:1: note: in the round where 'r' is 'zero'")
        .inOrder();
  }

  @Test
  void aWarningLeavesTheOutput() {
    JmcRun run = JmcRun.rv32(".warning \"old\"\n.byte 65", "-filetype=bin");
    assertThat(run.errors()).startsWith("<stdin>:1:1: warning: old");
    assertThat(run.output()).isEqualTo("A");
  }

  @Test
  void theCounterIsNoCommentWhereAnAtSignStartsOne() {
    Path arm = Oracles.root().resolve("examples/arm/src/main/resources/ARM.td");
    String source = ".macro m @ counts\n.byte 65 + \\@ @ + 1\n.endm\nm\nm";
    assertThat(JmcRun.jmc(source, "--td", arm.toString(), "-filetype=bin").output())
        .isEqualTo("AB");
  }

  @Test
  void aFileIsFoundBesideItsIncluderAndIsNeverTheOutput() throws IOException {
    Files.createDirectory(folder.resolve("sub"));
    Path main = Files.writeString(folder.resolve("main.s"), ".include \"sub/a.inc\"");
    Files.writeString(folder.resolve("sub/a.inc"), "\ufeff.incbin \"b\"\r\n");
    Path blob = Files.writeString(folder.resolve("sub/b"), "bytes");
    assertThat(image("", main.toString())).isEqualTo("bytes");
    assertThat(JmcRun.rv32("", main.toString(), "-o", blob.toString()).status()).isEqualTo(1);
    assertThat(Files.readString(blob)).isEqualTo("bytes");

    Files.writeString(main, ".include \"main.s\"");
    assertThat(JmcRun.rv32("", main.toString()).errors()).contains("more than 256 deep");
    assertThat(JmcRun.rv32(".incbin \"b\", 2, 4", "-I" + blob.getParent()).errors())
        .contains("must be from 0 to 3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"A", "A=", "=1", "A=b", "A=09", "A=99999999999999999999"})
  void aMalformedDefsymIsRefused(String setting) {
    assertThat(JmcRun.rv32("", "--defsym", setting).errors()).contains("takes a name and a number");
  }

  @Test
  void javaSuppliesFilesAndSymbols() {
    Assembler plain =
        new Assembler(JmcRun.load(JmcRun.RV32).tables("", "").assembly().orElseThrow());
    byte[] source = "nop\n.include \"a\"".getBytes(UTF_8);
    assertThat(plain.assemble(source, 0).problems().toString()).contains("cannot find 'a'");

    Assembler including =
        plain.withIncludes(
            (name, includer) -> Optional.of(IncludedFile.of(name, ".byte N".getBytes(UTF_8))));
    Program program = including.withSymbol("N", 7).assemble(source, 0);
    assertThat(program.image()).isEqualTo(new byte[] {0x13, 0, 0, 0, 7});
    assertThat(program.listing().get(2).start()).isEqualTo(4);

    Program.Problem problem = including.assemble(source, 0).problems().get(0);
    assertThat(problem.toString()).isEqualTo("a:6: error: undefined label 'N'");
    assertThat(problem.notes().get(0).start()).isEqualTo(4);
  }
}
