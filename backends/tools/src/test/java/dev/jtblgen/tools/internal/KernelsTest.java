package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The thirty acceptance kernels, from both of their IR files, at -O0 and -O2. */
@Execution(ExecutionMode.CONCURRENT)
class KernelsTest {

  /** What each old processor lacks, by the kernel that needs it. */
  private static final Map<String, Map<String, String>> REFUSALS =
      Map.of(
          "sm_13",
          Map.of(),
          "sm_10",
          Map.of(
              "cholesky_f64",
              "has no doubles",
              "conversions",
              "has no doubles",
              "histogram",
              "atomic_"));

  private static Stream<Arguments> each(Configuration... configurations) {

    return Stream.of(configurations)
        .flatMap(
            configuration ->
                Kernel.ALL.stream().map(kernel -> Arguments.of(configuration, kernel)));
  }

  static Stream<Arguments> ptx() {
    return each(Configuration.CUDA, Configuration.FERMI, Configuration.OPENCL_PTX);
  }

  static Stream<Arguments> all() {
    return Stream.concat(ptx(), each(Configuration.CYPRESS, Configuration.TAHITI));
  }

  static Stream<Arguments> firstGeneration() {
    return each(
        new Configuration("ptx64", "sm_10", "cuda"), new Configuration("ptx64", "sm_13", "cuda"));
  }

  @ParameterizedTest
  @MethodSource("all")
  void givesTheExpectedValues(Configuration configuration, Kernel kernel) {
    kernel.compileEveryWay(configuration).forEach(kernel::assertRuns);
  }

  @ParameterizedTest
  @MethodSource("ptx")
  void passesPtxas(Configuration configuration, Kernel kernel) throws IOException {
    Oracles.program("ptxas");
    for (String text : kernel.compileEveryWay(configuration)) {
      configuration.assertAssembles(text);
    }
  }

  @ParameterizedTest
  @MethodSource("firstGeneration")
  void runsOnAnOldProcessorOrNamesWhatItLacks(Configuration configuration, Kernel kernel)
      throws IOException {
    String lacking = REFUSALS.get(configuration.processor()).get(kernel.name);
    if (lacking != null) {
      IrException refusal =
          assertThrows(IrException.class, () -> kernel.compileEveryWay(configuration));
      assertThat(refusal.reason()).contains(lacking);
      assertThat(refusal.position().isKnown()).isTrue();
      return;
    }
    givesTheExpectedValues(configuration, kernel);
    passesPtxas(configuration, kernel);
  }

  @Test
  void oneMachineServesManyThreadsWithTheSameOutput() throws IOException {
    TargetMachine machine = Configuration.CYPRESS.machine(2);
    IrModule module = IrReader.read(Kernel.FOLDER.resolve("irreducible/spir.O0.ll"));
    String before = IrPrinter.print(module);
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> machine.compile(module)).distinct())
        .hasSize(1);
    assertThat(IrPrinter.print(module)).isEqualTo(before);
  }
}
