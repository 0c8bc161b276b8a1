package example.msp430;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Wide numbers are computed through the carry, and comparisons are shared. */
class CarriesTest {
  private static final int BASE = 0x200;
  private static final String EDGES = "../../backends/tools/src/test/machines/flags.c";

  @Test
  void edgeValuesGiveTheHostsChecksum(@TempDir Path folder) throws IOException {
    Path clang = Oracles.program("clang-22");
    Path source =
        Files.writeString(
            folder.resolve("edges.c"),
            """
            #define NO_FLOATS
            #define NO_128_BITS
            #include "%s"
            #ifndef __MSP430__
            int printf(const char *, ...);
            int main(void) { printf("%%llx", (long long)checksum()); }
            #endif
            """
                .formatted(Oracles.installed(EDGES).toAbsolutePath()));
    ProgramsTest.output(clang, "-w", source, "-o", folder.resolve("host"));
    String ir =
        ProgramsTest.output(
            clang,
            "--target=msp430",
            "-ffreestanding",
            "-w",
            "-O1",
            "-S",
            "-emit-llvm",
            "-o-",
            source);
    Program program =
        new Assembler(new MSP430Provider().tables("", "").assembly().orElseThrow())
            .assemble(ProgramsTest.compile(ir, 2).getBytes(UTF_8), BASE);
    assertThat(program.problems()).isEmpty();
    long checksum =
        new Emulator(program.image(), BASE).call(program.symbols().get("checksum").intValue());
    assertThat(Long.toHexString(checksum)).isEqualTo(ProgramsTest.output(folder.resolve("host")));
  }

  @Test
  void aWideSumIsOneInstructionForEachWord() {
    String assembly =
        ProgramsTest.compile(
            "define i64 @f(i64 %a) {\n  %b = add i64 %a, 65537\n  ret i64 %b\n}\n", 2);
    assertThat(assembly.replaceAll("\\s+", " "))
        .contains("f: add #1, r12 addc #1, r13 addc #0, r14 addc #0, r15 ret");
  }
}
