package example.powerpc;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.assembler.Samples;
import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.EncodingAgreement;
import dev.jtblgen.testing.internal.Platform;
import dev.jtblgen.testing.internal.RandomCalls;
import dev.jtblgen.testing.internal.RandomProgram;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compiled code runs under qemu, and alike in the simulator. {@code -Djtblgen.seeds=N} tries N
 * random programs.
 */
class PowerPCTest {
  private static final Path SOURCES = Path.of("src/test/c").toAbsolutePath();

  @TempDir Path folder;

  private static String compile(Path ir, int level) throws IOException {
    return CodeGenTarget.find("powerpc")
        .createMachine(MachineOptions.DEFAULT.withOptimizationLevel(level))
        .compile(IrReader.read(ir));
  }

  private CrossTools tools() {
    return new CrossTools(Platform.POWERPC, folder).alsoIn(Simulator::run);
  }

  static IntStream seeds() {
    return RandomProgram.seeds(2);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomProgramGivesTheHostsChecksum(int seed) throws IOException {
    CrossTools tools = tools();
    RandomProgram program = RandomProgram.of(seed, Platform.POWERPC, folder);
    program.assertRuns(PowerPCTest::compile, tools);
    program.assertClangsCodeRuns(tools);
  }

  @Test
  void callsAndIsCalledByClangsCode() throws IOException {
    CrossTools tools = tools();
    Path source = SOURCES.resolve("calls.c");
    Path callers = tools.object(source);
    Path callees = tools.object(source, "-DCALLEES");
    String expected = tools.run(callers, callees);
    assertThat(expected.lines().distinct().count()).isEqualTo(17);
    for (int level : new int[] {0, 2}) {
      for (String side : List.of("-DCALLEES", "-DCALLERS")) {
        Path ours = tools.assemble(compile(tools.ir(source, side, "-O" + level), level));
        assertThat(tools.run(ours, side.equals("-DCALLEES") ? callers : callees))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void randomSignaturesAgreeWithClang() throws IOException {
    new RandomCalls(1)
        .functions(Integer.getInteger("jtblgen.seeds", 12))
        .assertAgreesWithClang(tools(), PowerPCTest::compile);
  }

  @Test
  void theVaArgInstructionTakesTurnsWithClangsCode() throws IOException {
    CrossTools tools = tools();
    Path ours = tools.assemble(compile(SOURCES.resolve("lists.ll"), 2));
    assertThat(tools.run(tools.object(SOURCES.resolve("lists.c")), ours))
        .isEqualTo("%016x\n".formatted(100));
  }

  @Test
  void aLongDoubleIsRefusedWithItsPlace() throws IOException {
    CrossTools tools = tools();
    Path ir = tools.file(".ll", "define ppc_fp128 @f(ppc_fp128 %x) { ret ppc_fp128 %x }");
    assertThat(assertThrows(IrException.class, () -> compile(ir, 2)))
        .hasMessageThat()
        .containsMatch(":1:\\d+: error: .*ppc_fp128");
  }

  @Test
  void everyInstructionHasTheBytesOfLlvmMc() throws IOException {
    Samples samples =
        Samples.of(new PowerPCProvider().tables("", "").assembly().orElseThrow(), 1, 50);
    EncodingAgreement.Counts counts =
        new EncodingAgreement(folder, "-triple=powerpc")
            .check(samples.source(), samples.image(), samples.faults());
    assertThat(counts.refusals()).isEmpty();
    assertThat(counts.agreed()).isGreaterThan(4_000);
  }
}
