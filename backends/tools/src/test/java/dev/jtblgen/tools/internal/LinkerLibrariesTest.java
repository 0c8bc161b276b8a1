package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.Linking.address;
import static dev.jtblgen.tools.internal.Linking.input;
import static dev.jtblgen.tools.internal.Linking.tool;

import dev.jtblgen.link.LinkInput;
import dev.jtblgen.link.LinkedProgram;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The linker on what real compilers write: picolibc, libgcc and debugging information. */
final class LinkerLibrariesTest {
  private static final String PICOLIBC = "/usr/lib/picolibc/riscv64-unknown-elf";

  private static final String PROGRAM =
      """
      #include <errno.h>
      #include <stdio.h>
      #include <stdlib.h>

      static void call(long number, long a, long b, long c) {
        register long a0 asm("a0") = a, a1 asm("a1") = b, a2 asm("a2") = c, a7 asm("a7") = number;
        asm volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
      }
      void _exit(int status) { for (;;) call(93, status, 0, 0); }
      static int put(char letter, FILE *file) { return call(64, 1, (long)&letter, 1), letter; }
      static FILE output = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
      FILE *const stdout = &output;

      _Thread_local int counter = 40;
      __attribute__((constructor(200))) static void second(void) { puts("second"); }
      __attribute__((constructor(101))) static void first(void) { puts("first"); }
      __attribute__((destructor)) static void last(void) { puts("last"); }

      int main(void) {
        char *text = malloc(1 << 20);
        sprintf(text, "%lld", strtoll("99999999999999999999", 0, 10) / 1000);
        printf("%s %d %d %.3f\\n", text, errno == ERANGE, counter += 2, atof("2.5") / 3);
        return 0;
      }
      """;

  private static final String FUNCTIONS =
      """
      int unused(int x) {
        return x * x;
      }
      int used(int x) {
        return x + 1;
      }
      void _start(void) {
        for (;;) used(1);
      }
      """;

  private Linking it;
  private CrossTools clang;

  @BeforeEach
  void start(@TempDir Path folder) {
    it = new Linking(folder);
    clang = new CrossTools(Platform.RISCV32, folder);
  }

  private static Path libgcc() throws IOException {
    try (Stream<Path> versions =
        Files.list(Oracles.installed("/usr/lib/gcc/riscv64-unknown-elf"))) {
      return versions.sorted().findFirst().orElseThrow().resolve("rv32im/ilp32/libgcc.a");
    }
  }

  @Test
  void aProgramRunsWithPicolibcsOwnStartUpAndHeap() throws Exception {
    Path library = Oracles.installed(PICOLIBC + "/lib/rv32im/ilp32");
    Path object = clang.object(clang.file(".c", PROGRAM), "-g", "-isystem", PICOLIBC + "/include");
    it.link(
        input(libgcc()),
        input(library.resolve("libc.a")),
        input(library.resolve("crt0-hosted.o")),
        input(object));
    assertThat(tool("qemu-riscv32", it.executable()))
        .isEqualTo("first\nsecond\n9223372036854775 1 42 0.833\nlast\n");
  }

  private LinkInput functions(String... flags) throws IOException {
    String[] all =
        Stream.concat(Stream.of("-O0", "-g", "-ffunction-sections"), Stream.of(flags))
            .toArray(String[]::new);
    return input(clang.object(clang.file(".c", FUNCTIONS), all));
  }

  @Test
  void debuggingInformationFollowsTheCodeAndMarksWhatWasDropped() throws Exception {
    LinkInput object = functions("-gz=zlib");
    LinkedProgram program = it.link(object);
    assertThat(tool("llvm-dwarfdump-22", "--verify", "--quiet", it.executable())).isEmpty();
    assertThat(tool("llvm-symbolizer-22", "-e", it.executable(), address(program, "used")))
        .containsMatch("used\n.*\\.c:4:");
    assertThat(tool("llvm-dwarfdump-22", "--name=unused", it.executable())).contains("dead code");

    it.options().stripsDebug(true);
    assertThat(it.link(object).elf().section(".debug_info")).isEmpty();
  }

  @Test
  void anUnknownCompressionIsRefusedUnlessItIsStripped() throws Exception {
    LinkInput object =
        it.object(
            "a.o",
            Linking.START + ".section .debug_str; .zero 400",
            "--compress-debug-sections=zstd");
    assertThat(it.errors(object).get(0)).startsWith("a.o: .debug_str has a compression other than");
    it.options().stripsDebug(true);
    it.link(object);
  }

  @Test
  void theUnwindTableHasOnlyTheCodeThatIsKept() throws Exception {
    LinkInput object = functions("-fasynchronous-unwind-tables");
    LinkedProgram program = it.link(object);
    assertThat(
            tool("llvm-dwarfdump-22", "--eh-frame", it.executable())
                .lines()
                .filter(line -> line.contains(" FDE "))
                .map(line -> Long.parseLong(line.replaceAll(".*pc=|\\.\\.\\..*", ""), 16)))
        .containsExactly(address(program, "used"), address(program, "_start"));

    it.options().regions(LinkerLayoutTest.BOARD);
    assertThat(it.link(object).elf().section(".eh_frame")).isEmpty();
    it.options().require("__eh_frame_start");
    assertThat(it.link(object).elf().section(".eh_frame")).isPresent();
  }
}
