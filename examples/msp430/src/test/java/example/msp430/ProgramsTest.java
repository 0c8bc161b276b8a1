package example.msp430;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs are compiled, assembled, and run on the emulator. */
class ProgramsTest {
  private static final int BASE = 0x200;
  private static final Path SOURCE = Path.of("src/test/c/program.c").toAbsolutePath();

  static String compile(String ir, int level) {
    return CodeGenTarget.find("msp430")
        .createMachine(MachineOptions.DEFAULT.withOptimizationLevel(level))
        .compile(IrReader.read("program.ll", ir));
  }

  private static Program assemble(String assembly) {
    Program program =
        new Assembler(new MSP430Provider().tables("", "").assembly().orElseThrow())
            .assemble(assembly.getBytes(UTF_8), BASE);
    assertThat(program.problems()).isEmpty();
    return program;
  }

  private static long run(String assembly) {
    Program program = assemble(assembly);
    return new Emulator(program.image(), BASE).call(program.symbols().get("checksum").intValue());
  }

  static String output(Path program, Object... arguments) {
    Oracles.Run run = Oracles.run(program, arguments);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void givesTheHostsChecksum(int level, @TempDir Path folder) throws IOException {
    Path clang = Oracles.program("clang-22");
    output(clang, "-w", SOURCE, "-o", folder.resolve("host"));
    String ir =
        output(
            clang,
            "--target=msp430",
            "-ffreestanding",
            "-w",
            "-O" + level,
            "-S",
            "-emit-llvm",
            "-o-",
            SOURCE);
    String assembly = compile(ir, 2 * level);
    assertThat(Long.toHexString(run(assembly))).isEqualTo(output(folder.resolve("host")));
    Path text = Files.writeString(folder.resolve("program.s"), assembly);
    output(
        Oracles.program("llvm-mc-22"),
        "-triple=msp430",
        "-filetype=obj",
        text,
        "-o",
        folder.resolve("program.o"));
  }

  @Test
  void runsInlineAssemblyAndAComputedJump() {
    String ir =
        """
        @number = global i32 196607
        @next = global ptr blockaddress(@checksum, %done)
        define i64 @checksum() {
          %low = load volatile i16, ptr @number
          %before = icmp eq i16 %low, -1
          %first = select i1 %before, i32 16777216, i32 0
          %sum = call i32 asm sideeffect
              "mov ${1:A}, ${0:A}\\0Amov ${1:B}, ${0:B}\\0Aadd $2, ${0:A}\\0Aaddc ${2:B}, ${0:B}",
              "=&r,*m,i"(ptr elementtype(i32) @number, i32 3)
          %target = load volatile ptr, ptr @next
          %second = select i1 %before, i32 %sum, i32 1
          indirectbr ptr %target, [label %wrong, label %done]
        wrong:
          ret i64 0
        done:
          %both = add i32 %first, %second
          %result = zext i32 %both to i64
          ret i64 %result
        }
        """;
    assertThat(run(compile(ir, 2))).isEqualTo(16777216 + 196607 + 3);
  }

  @Test
  void aHandlerMayInterruptAnyInstruction(@TempDir Path folder) throws IOException {
    String source =
        """
        typedef unsigned long long u64;
        volatile u64 ticks, seed = 12345;
        __attribute__((noinline)) u64 mix(u64 a) { return (a << 3 ^ a >> 5) + seed; }
        __attribute__((interrupt(2))) void tick(void) { ticks = mix(ticks) | 1; }
        u64 checksum(void) {
          u64 sum = 0;
          for (volatile int round = 0; round < 5; round++) sum += mix(sum);
          return sum << 1 | (ticks & 1);
        }
        """;
    Path file = Files.writeString(folder.resolve("tick.c"), source);
    Path clang = Oracles.program("clang-22");
    String assembly =
        compile(output(clang, "--target=msp430", "-O1", "-S", "-emit-llvm", "-o-", file), 2);
    assertThat(assembly).containsMatch("__interrupt_vector_2\\S*\\s+\\.2byte tick");
    Program program = assemble(assembly);
    int start = program.symbols().get("checksum").intValue();
    int handler = program.symbols().get("tick").intValue();
    assertThat(new Emulator(program.image(), BASE).call(start, handler, 1))
        .isEqualTo(run(assembly) + 1);
  }

  /** Its pointers have 32 bits, and its loop is beyond the reach of every relative jump. */
  @Test
  void runsAModuleThatWasMadeForAWiderMachine() {
    String ir =
        """
        target datalayout = "e-p:32:32"
        @numbers = global [2 x i64] [i64 5, i64 -70000]
        @links = global [2 x ptr] [ptr @numbers, ptr getelementptr (i8, ptr @numbers, i32 8)]
        define i64 @checksum() {
        entry:
          br label %loop
        loop:
          %offset = phi i32 [0, %entry], [%next, %loop]
          %sum = phi i64 [0, %entry], [%more, %loop]
          %slot = getelementptr i8, ptr @links, i32 %offset
          %link = load ptr, ptr %slot
          %number = load i64, ptr %link
        """
            + "  store volatile i64 %number, ptr %link\n".repeat(100)
            + """
              %more = add i64 %sum, %number
              %next = add i32 %offset, 4
              %again = icmp ult i32 %next, 8
              br i1 %again, label %loop, label %done
            done:
              ret i64 %more
            }
            """;
    String assembly = compile(ir, 2);
    assertThat(assembly).containsMatch("br\\s+#");
    assertThat(run(assembly)).isEqualTo(-69995);
  }
}
