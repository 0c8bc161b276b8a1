package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that jcc has built run under jsim, and under the outside emulators. */
final class JccProgramsTest {
  private static final Path SUPPLIED =
      Oracles.root().resolve("backends/tools/src/test/machines/supplied.c");

  /** What the program prints on the host, with %s for its input in upper case. */
  private static final String PRINTED =
      """
      first
      second
      data 4 0
      thread 8 7
      wide 1 1311764532170 2 193810
      float 156 3 80
      copy
      %safter
      last
      """;

  @TempDir Path folder;

  private static void assertRuns(JccRun run, String line) {
    assertThat(run.simulate(line, "one\ntwo\n"))
        .isEqualTo(new Tool(42, PRINTED.formatted("ONE\nTWO\n"), ""));
  }

  @ParameterizedTest
  @CsvSource({
    "RV32, -O0, riscv32",
    "ARM, -O2, arm",
    "ARM, -O2 -mattr=+vfp, arm",
    "PowerPC, -Os, ppc"
  })
  void aProgramForLinuxRunsUnderJsimAndQemu(String example, String flags, String qemu) {
    JccRun run = JccRun.ofExample(folder, example).build(flags + " " + SUPPLIED + " -o ~p");
    assertRuns(run, flags.replaceFirst("-O\\w ?", "").concat(" ~p").strip());
    Oracles.Run outside = Oracles.run(Oracles.program("qemu-" + qemu), folder.resolve("p"));
    assertThat(outside).isEqualTo(new Oracles.Run(42, PRINTED.formatted(""), ""));
  }

  @ParameterizedTest
  @CsvSource({"AVR, p", "AVR, p.hex", "MSP430, p", "MSP430, p.hex"})
  void firmwareRunsUnderJsim(String example, String output) {
    assertRuns(
        JccRun.ofExample(folder, example).build("-O2 " + SUPPLIED + " -o ~" + output),
        "~" + output);
  }

  @Test
  void avrsProgramsPrintUnderSimavr() {
    JccRun.ofExample(folder, "AVR").build("-Os -DNO_INPUT " + SUPPLIED + " -o ~p");
    Oracles.Run run =
        Oracles.run(
            Oracles.program("simavr"), "-m", "atmega2560", "-f", "16000000", folder.resolve("p"));
    // simavr colours each line of the serial port, and shows its line break as a dot.
    assertThat(run.errors().replaceAll("\\e\\[\\d+m", "").replace(".\n", "\n"))
        .isEqualTo(PRINTED.formatted(""));
  }

  private String toy() throws IOException {
    assertThat(Tool.run(folder, "jtblgen new Toy ~toy").status()).isEqualTo(0);
    return Files.readString(folder.resolve("toy/src/main/resources/Toy.td"));
  }

  private JccRun with(String description) throws IOException {
    return new JccRun(folder, Files.writeString(folder.resolve("Toy.td"), description));
  }

  @Test
  void aMachineThatClangDoesNotKnowRuns() throws IOException {
    // Wide numbers are then aligned on the stack, but not in registers.
    JccRun run = with(toy().replace("CCAssignToStack<4, 4>", "CCAssignToStack<0, 0>"));
    assertRuns(run.build("-O2 " + SUPPLIED + " -o ~p"), "~p");
    OtherShapesTest.assertRuns(run, "-O2", "p");
  }

  @Test
  void soDoesABigEndianOneWithNoBoardAndWithAPrefixForSymbols() throws IOException {
    JccRun run =
        with(
            toy()
                .replaceAll("def : RAM<.*|(?s:def : Ports \\{.*?\\})", "")
                .replace(
                    "def Toy : Target, Machine {",
                    """
                    def Big : InstrInfo { let isBigEndian = true; }
                    def Prefixed : AssemblySyntax { let GlobalPrefix = "_"; }
                    def Toy : Target, Machine { let InstructionSet = Big; let Syntax = Prefixed;
                    """));
    assertRuns(run.build("-O2 " + SUPPLIED + " -o ~p"), "~p");
    OtherShapesTest.assertRuns(run, "-O2", "p");
    assertThat(run.jcc("-E -dM " + SUPPLIED).output())
        .contains("__BYTE_ORDER__ __ORDER_BIG_ENDIAN__");
    assertThat(run.refusal("--ram=0,64K " + SUPPLIED)).contains("covers the port at 0xffc");
  }

  @Test
  void aPoorMachineRunsWhatItCanAndSaysWhatItLacks() throws IOException {
    JccRun run =
        with(
            toy()
                .replace(", [(call i32:$a)]", "")
                .replaceAll("let LibraryCalls = .*", "let LibraryCalls = [];")
                .replaceAll("let Output = .*", ""));
    run.write("a.c", "int main(void) { return 5; }")
        .write("b.c", "volatile int x; __attribute__((constructor)) void f(void) { x = 1; }")
        .write("c.c", "int putchar(int); int main(void) { putchar(1); }")
        .write("d.c", "volatile float x = 2.5f;\nint main(void) { return x * x * 4; }");
    assertThat(run.build("~a.c -o ~p").status("~p")).isEqualTo(5);
    assertThat(run.refusal("~a.c ~b.c -o ~p")).contains("cannot call through a pointer");
    assertThat(run.refusal("~c.c -o ~p")).contains("add Ports or SystemCalls");
    assertThat(run.build("~d.c -o ~p").status("~p")).isEqualTo(25);
  }

  @Test
  void theUsersMemoriesReplaceTheSystem() throws Exception {
    String memories = "--rom=0x20000000,64K --ram=0x80000000,8k ";
    JccRun run = JccRun.ofExample(folder, "RV32").build(memories + "-O2 " + SUPPLIED + " -o ~p");
    assertRuns(run, memories + "~p");
    ElfFile program = run.elf("p");
    assertThat(program.header().entry()).isEqualTo(0x20000000);
    assertThat(program.symbol("__stack").orElseThrow().value()).isEqualTo(0x80002000L);
    assertThat(program.symbol("unused")).isEmpty();
    assertRuns(
        run.build(memories + "-O2 " + SUPPLIED + " -o ~p.bin"),
        memories + "--base=0x20000000 ~p.bin");
  }

  @Test
  void handlersReachTheirVectors() throws Exception {
    JccRun msp430 = JccRun.ofExample(folder, "MSP430");
    msp430
        .write("a.c", "__attribute__((interrupt(3))) void tick(void) {} int main(void) {}")
        .build("~a.c -o ~p");
    ElfFile program = msp430.elf("p");
    assertThat(program.section("__interrupt_vector_3").orElseThrow().address()).isEqualTo(0xFFE4);
    assertThat(program.symbol("tick")).isPresent();

    // A vector of the AVR is a jump of two words, so this program enters the vectors 5 and 6.
    JccRun avr = JccRun.ofExample(folder, "AVR");
    avr.write(
        "a.c",
        "void _exit(int); void __vector_5(void) { _exit(5); } int main(void) { ((void (*)(void))(2 * N))(); }");
    assertThat(avr.build("-DN=5 ~a.c -o ~p").status("~p")).isEqualTo(5);
    assertThat(avr.build("-DN=6 ~a.c -o ~p").status("~p")).isEqualTo(134);
  }

  private void compileWithClang(String flags) {
    String line = flags + " -O2 -c ~a.c -o ~a.o";
    Object[] words = Stream.of(line.split(" ")).map(it -> it.replace("~", folder + "/")).toArray();
    assertThat(Oracles.run(Oracles.program("clang-22"), words).errors()).isEmpty();
  }

  @Test
  void clangsObjectsForArmNeedNoLibrary() throws IOException {
    JccRun run = JccRun.ofExample(folder, "ARM");
    run.write(
        "a.c",
        """
        char from[300], to[300];
        volatile int size = 200;
        int main(void) {
          __builtin_memset(from, 7, size);
          __builtin_memset(from + 100, 0, size);
          __builtin_memcpy(to, from, size);
          __builtin_memmove(to + 1, to, size);
          return to[100] * 10 + to[101];
        }
        """);
    compileWithClang("--target=armv7a-none-eabi -mfloat-abi=soft");
    run.build("~a.o -o ~p");
    assertThat(Oracles.run(Oracles.program("qemu-arm"), folder.resolve("p")).status())
        .isEqualTo(70);
  }

  /** libgcc is the judge. Its method differs in the last bit, so the finite quotients are exact. */
  @Test
  void complexNumbersAgreeWithLibgcc() throws IOException {
    JccRun run = JccRun.ofExample(folder, "RV32");
    run.write(
        "a.c",
        """
        int putchar(int);
        static void show(double x) {
          long long bits = x != x ? -1 : (union { double x; long long bits; }){x + 0.0}.bits;
          for (int at = 60; at >= 0; at -= 4) putchar('a' + (bits >> at & 15));
        }
        static const float parts[] = {0, 2, -2, __builtin_inff(), -__builtin_inff(), __builtin_nanf("")};
        #define TRY(T, operator) { \\
          T _Complex z = __builtin_complex((T)parts[n % 6], (T)parts[n / 6 % 6]) \\
              operator __builtin_complex((T)parts[n / 36 % 6], (T)parts[n / 216]); \\
          show(__real__ z), show(__imag__ z), putchar(10); }
        int main(void) {
          for (int n = 0; n < 1296; n++) { TRY(float, *) TRY(double, *) TRY(double, /) }
        }
        """);
    Path libgcc;
    try (Stream<Path> versions =
        Files.list(Oracles.installed("/usr/lib/gcc/riscv64-unknown-elf"))) {
      libgcc = Oracles.installed(versions.findFirst().orElseThrow() + "/rv32im/ilp32/libgcc.a");
    }
    run.build("-c ~a.c -o ~a.o").build("~a.o -o ~ours").build("~a.o " + libgcc + " -o ~theirs");
    Path qemu = Oracles.program("qemu-riscv32");
    String expected = Oracles.run(qemu, folder.resolve("theirs")).output();
    assertThat(expected.lines().count()).isEqualTo(3 * 1296);
    assertThat(Oracles.run(qemu, folder.resolve("ours")).output()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "RV32, riscv64-unknown-elf, lib/rv32im/ilp32, --target=riscv32 -march=rv32im, qemu-riscv32",
    "ARM, arm-none-eabi, lib, --target=armv7a-none-eabi -mfloat-abi=soft, qemu-arm"
  })
  void clangsObjectsLinkWithPicolibc(
      String example, String triple, String variant, String flags, String emulator)
      throws IOException {
    Path library = Oracles.installed("/usr/lib/picolibc/" + triple);
    JccRun run = JccRun.ofExample(folder, example);
    run.write(
        "a.c",
        """
        #include <errno.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <unistd.h>
        static int put(char byte, FILE *file) { return write(1, &byte, 1); }
        static FILE terminal = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
        FILE *const stdout = &terminal;
        static void bye(void) { puts("bye"); }
        int main(int count, char **words) {
          char *text = malloc(1000);
          atexit(bye);
          strtol("99999999999", NULL, 10);
          sprintf(text, "%d %.3f %d", count, atof(words[1]) / 3, errno == ERANGE);
          puts(text);
          if (count > 2) abort();
          return 3;
        }
        """);
    compileWithClang(flags + " -isystem " + library.resolve("include"));
    run.build("~a.o -L" + library.resolve(variant) + " -lc -lgcc -o ~p");
    Path qemu = Oracles.program(emulator);
    assertThat(Oracles.run(qemu, folder.resolve("p"), "2"))
        .isEqualTo(new Oracles.Run(3, "2 0.667 1\nbye\n", ""));
    assertThat(Oracles.run(qemu, folder.resolve("p"), "1", ""))
        .isEqualTo(new Oracles.Run(134, "3 0.333 1\n", ""));
  }
}
