package example.avr;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs compiled programs under simavr and the simulator, beside those of clang and avr-gcc. */
final class ProgramsTest {
  private static final Path SOURCES = Path.of("src/test/c").toAbsolutePath();
  private static final Path CALLS = SOURCES.resolve("calls.c");

  @TempDir Path folder;
  private CrossTools tools;

  @BeforeEach
  void findTools() {
    tools = new CrossTools(Platform.AVR, folder).alsoIn(Simulator::run);
  }

  static IntStream seeds() {
    return RandomProgram.seeds(1);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomProgramsGiveTheirChecksums(int seed) throws IOException {
    RandomProgram.of(seed, Platform.AVR, folder).assertRuns(ProgramsTest::compile, tools);
  }

  /** clang 22 reads stack arguments as if a return address had two bytes, so it is given none. */
  @Test
  void callsAndIsCalledByClangsCode() throws IOException {
    assertCallsAgree(tools.object(CALLS, "-DCALLER"), ours(CALLS), "-DCALLER");
    String[] flags = {"-DCALLER", "-DNO_STACK_ARGUMENTS"};
    assertCallsAgree(ours(CALLS, flags), tools.object(CALLS), flags);
  }

  /** clang's IR has each member of a small structure as an argument of its own, unlike avr-gcc. */
  @Test
  void callsAndIsCalledByAvrGccsCode() throws IOException {
    String[] flags = {"-DCALLER", "-DNO_SMALL_STRUCTURES"};
    assertCallsAgree(gccs(CALLS, flags), ours(CALLS), flags);
    assertCallsAgree(ours(CALLS, flags), gccs(CALLS), flags);
  }

  private void assertCallsAgree(Path callers, Path callees, String... flags) throws IOException {
    assertThat(tools.run(callers, callees)).isEqualTo(tools.run(gccs(CALLS, flags), gccs(CALLS)));
  }

  /** avr-gcc is the judge here, since clang halves a pointer to __flash data in an initializer. */
  @ParameterizedTest
  @ValueSource(strings = {"arithmetic.c", "firmware.c"})
  void reportsWhatAvrGccsCodeDoes(String name) throws IOException {
    // The simulator has no timer.
    tools = new CrossTools(Platform.AVR, folder);
    Path source = SOURCES.resolve(name);
    assertThat(tools.run(ours(source))).isEqualTo(tools.run(gccs(source)));
  }

  @Test
  void eachInstructionDoesWhatItDoesInSimavr() throws IOException {
    assertThat(tools.run(gccs(SOURCES.resolve("instructions.c"))).lines().count()).isAtLeast(60);
  }

  @Test
  void wideShiftsAreShort() throws IOException {
    assertThat(instructionsIn("long f(long x) { return x >> 17; }")).isAtMost(10);
    assertThat(instructionsIn("unsigned long f(unsigned long x) { return x << 7; }")).isAtMost(14);
    assertThat(instructionsIn("long f(long x, char n) { return x << n; }")).isAtMost(16);
  }

  @Test
  void aStoreToFlashIsRefusedInItsPlace() throws IOException {
    Path ir =
        tools.file(
            ".ll",
            "define void @f(ptr addrspace(1) %p) {\n  store i8 1, ptr addrspace(1) %p\n  ret void\n}\n");
    assertThat(assertThrows(IrException.class, () -> compile(ir, 0)))
        .hasMessageThat()
        .containsMatch(":2:3: error: address space 1, the memory 'Flash', is read-only");
  }

  private long instructionsIn(String function) throws IOException {
    return compile(tools.ir(tools.file(".c", function)), 2)
        .lines()
        .filter(line -> line.matches("\t[a-z].*"))
        .count();
  }

  private Path ours(Path source, String... flags) throws IOException {
    return tools.assemble(compile(tools.ir(source, flags), 2));
  }

  private Path gccs(Path source, String... flags) throws IOException {
    Path object = tools.file(".o", "");
    List<Object> arguments = new ArrayList<>(List.of(flags));
    Collections.addAll(
        arguments, "-mmcu=atmega2560", "-std=gnu99", "-Os", "-c", source, "-o", object);
    Oracles.Run gcc = Oracles.run(Oracles.program("avr-gcc"), arguments.toArray());
    assertWithMessage(gcc.errors()).that(gcc.status()).isEqualTo(0);
    return object;
  }

  private static String compile(Path ir, int level) throws IOException {
    return CodeGenTarget.find("avr")
        .createMachine(MachineOptions.DEFAULT.withOptimizationLevel(level))
        .compile(IrReader.read(ir));
  }
}
