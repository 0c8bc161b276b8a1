package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command line of jcc, and its errors. */
final class JccTest {
  @TempDir Path folder;
  private JccRun run;

  @BeforeEach
  void writeAProgram() throws IOException {
    run = JccRun.ofExample(folder, "RV32").write("a.c", "int main(void) { return 7; }\n");
  }

  @Test
  void takesEveryKindOfInput() throws IOException {
    run.write(
            "main.c",
            "int a(void), b(void), c(void), d(void), e(void);\nint main(void) { return a() + b() + c() + d() + e(); }")
        .write("a.ll", "define i32 @a() { ret i32 1 }")
        .write("b.s", ".globl b\nb: li a0, 2\nret\n")
        .write("c.S", "#include \"four.h\"\n.globl c\nc: li a0, FOUR\nret\n")
        .write("four.h", "#define FOUR 4\n")
        .write("d.c", "int d(void) { return 8; }")
        .write("e.c", "int e(void) { return 16; }")
        .build("-c -emit-llvm ~d.c -o ~d.bc")
        .build("-S ~e.c -o ~e.s")
        .build("-c ~e.s -o ~e.o");
    Oracles.run(
        Oracles.program("llvm-ar-22"), "rc", folder.resolve("libe.a"), folder.resolve("e.o"));
    assertThat(run.build("-le -L ~ ~main.c ~a.ll ~b.s ~c.S ~d.bc -o ~p").status("~p"))
        .isEqualTo(31);

    assertThat(run.build("~a.c ~libe.a -Wl,--no-gc-sections -Wl,-Map=~map -o ~p").read("map"))
        .doesNotContain("e.o");
    run.build(
        "~a.c -Wl,--whole-archive ~libe.a -Wl,--no-whole-archive,--no-gc-sections --map ~map -o ~p");
    assertThat(run.read("map")).contains("libe.a(e.o)");
  }

  @Test
  void thePreprocessorGetsItsFlagsInOrder() throws IOException {
    run.write("first.h", "#define C 3\n").write("b.c", "#include <first.h>\nA B C\n");
    assertThat(run.jcc("-E -P -DA=1 -D B=2 -UB -I~ ~b.c").output().strip()).isEqualTo("1 B 3");
    assertThat(run.jcc("-E -dM -include ~first.h ~a.c").output()).contains("#define C 3");
    assertThat(run.write("b.c", "#include <stdio.h>\n").refusal("-c ~b.c -o ~b.o"))
        .contains("'stdio.h' file not found");
  }

  @Test
  void dependenciesAreNamedAfterTheObject() throws IOException {
    run.write("first.h", "").write("b.c", "#include \"first.h\"\n").build("-MMD -c ~b.c -o ~out.o");
    assertThat(run.read("out.d").replace(folder + "/", "").replaceAll("[\\s\\\\]+", " "))
        .isEqualTo("out.o: b.c first.h ");
  }

  @Test
  void featuresReachClangAndTheCompiler() throws IOException {
    run.write("b.c", "volatile int x = 6;\nint main(void) { return x * x + __riscv_mul; }");
    assertThat(run.jcc("-O2 -S ~b.c -o -").output()).contains("mul\t");
    assertThat(run.refusal("-mattr=-m -S ~b.c -o -")).contains("'__riscv_mul'");
    assertThat(run.build("-mattr=-m -D__riscv_mul=1 ~b.c -o ~p").status("-mattr=-m ~p"))
        .isEqualTo(37);
  }

  @Test
  void theProgramsOwnDefinitionsWin() throws IOException {
    run.write(
        "b.c",
        """
        int putchar(int), total;
        void _exit(int);
        long write(int file, const char *bytes, unsigned long count) { total += *bytes; return 1; }
        void exit(int status) { _exit(status + total); }
        int main(void) { putchar(30); return 4; }
        """);
    assertThat(run.build("-w ~b.c -o ~p").status("~p")).isEqualTo(34);
  }

  @Test
  void theLinkerGetsItsOptions() throws Exception {
    run.write(
        "b.c",
        "extern char number[]; void _exit(int); void begin(void) { _exit((int)number); } void kept(void) {}");
    run.build("-nostartfiles ~b.c -Wl,--entry=begin,--defsym,number=9 -ukept -o ~p");
    assertThat(run.status("~p")).isEqualTo(9);
    assertThat(run.elf("p").symbol("kept")).isPresent();
    assertThat(run.build("-s ~a.c -o ~p").elf("p").symbols()).isEmpty();
    assertThat(run.build("~a.c -Wl,--oformat=ihex -o ~p").read("p")).contains(":00000001FF");
    assertThat(run.refusal("-nostdlib -e begin --defsym number=9 ~b.c -o ~p"))
        .contains("undefined symbol '_exit'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          b.c  | int f(void) {\\n  return x; }                            | b.c:2:10: error: use of undeclared
          b.c  | int x;\\nvoid f(void) {\\n  __asm__("frob"); }           | b.c:3:3: error:
          b.c  | int x;\\nvoid f(void) {\\n  __asm__("" :: "vr"(x)); }    | b.c:3:
          b.c  | void f(void);\\nint main(void) { f(); }                  | b.c: undefined symbol 'f'
          b.c  | int puts(const char *);\\nint main(void) { puts(""); }   | jcc has no C library
          b.S  | #define A \\\\\\n 1\\n/*\\n*/ nop\\n   addi a0,   a0, a1 | b.S:5:19: error:
          b.s  | nop\\nfrob                                               | b.s:2:1: error:
          b.ll | define void @f() {\\n  frob }                            | b.ll:2:3: error:
          b.o  | text                                                     | b.o: this is neither
          """)
  void anErrorIsPlacedAndNothingIsWritten(String name, String text, String expected)
      throws IOException {
    run.write(name, text.translateEscapes()).write("p", "old");
    assertThat(run.refusal("~" + name + " --map ~map -o ~p")).contains(expected);
    assertThat(run.read("p")).isEqualTo("old");
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.map(it -> it.getFileName().toString())).containsExactly("a.c", name, "p");
    }
  }

  @Test
  void theErrorsOfEverySourceAreShown() throws IOException {
    String errors = run.write("b.s", "frob").write("c.s", "frob").refusal("~b.s ~a.c ~c.s -o ~p");
    assertThat(errors).containsMatch("(?s)b.s:1:1: error.*c.s:1:1: error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -O2                          | no input files
          ~a.c -o                      | option -o needs a value
          ~a.c -o ~a.c                 | a.c
          ~missing.c                   | cannot read 'missing.c'
          -c ~a.c ~a.c -o ~a.o         | -o names one file
          ~a.c -O9                     | -O takes
          ~a.c -mabi=ilp32             | -mcpu and -mattr choose
          ~a.c -march=rv32i            | -march names a target
          ~a.c -mcpu=none              | none
          ~a.c -shared                 | static programs
          ~a.c -T link.ld              | reads no scripts
          ~a.c -Wl,--frob              | '--frob'
          ~a.c --defsym=x              | NAME=VALUE
          ~a.c --oformat=srec          | elf, binary or ihex
          ~a.c -lm                     | cannot find libm.a
          ~a.c --rom=0,1K              | needs --ram
          ~a.c --ram=1x,2              | an address and a size
          ~a.c --rom=0,1K --ram=8,1K   | overlaps
          ~a.c --rom=0,16 --ram=1K,1K  | 'rom'
          ~a.c --clang=~missing        | cannot run 'missing'
          ~a.c -emit-llvm              | needs -S or -c
          ~a.cpp                       | is C++
          -                            | needs a language
          """)
  void aBadCommandLineIsRefused(String line, String expected) {
    assertThat(run.refusal(line)).contains(expected);
  }
}
