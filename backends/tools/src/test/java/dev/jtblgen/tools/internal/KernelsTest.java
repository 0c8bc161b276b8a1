package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The thirty acceptance kernels, from both of their IR files, at -O0 and -O2. */
class KernelsTest {
  private static final Path KERNELS = Oracles.root().resolve("backends/sim/src/test/kernels");

  /** What each old processor lacks, by the kernel that needs it. */
  private static final Map<String, Map<String, String>> REFUSALS =
      Map.of("sm_13", Map.of(), "sm_10", Map.of("cholesky_f64", "fma(f64", "histogram", "atomic_"));

  static List<String> names() throws IOException {
    try (Stream<Path> folders = Files.list(KERNELS)) {
      List<String> names =
          folders
              .filter(Files::isDirectory)
              .map(it -> it.getFileName().toString())
              .sorted()
              .toList();
      assertThat(names).hasSize(30);
      return names;
    }
  }

  private static Stream<Arguments> each(Configuration... configurations) throws IOException {
    List<String> names = names();
    return Stream.of(configurations)
        .flatMap(configuration -> names.stream().map(name -> Arguments.of(configuration, name)));
  }

  static Stream<Arguments> ptx() throws IOException {
    return each(Configuration.CUDA, Configuration.FERMI, Configuration.OPENCL_PTX);
  }

  static Stream<Arguments> all() throws IOException {
    return Stream.concat(ptx(), each(Configuration.CYPRESS, Configuration.TAHITI));
  }

  static Stream<Arguments> firstGeneration() throws IOException {
    return each(
        new Configuration("ptx64", "sm_10", "cuda"), new Configuration("ptx64", "sm_13", "cuda"));
  }

  private static List<String> compileEveryWay(Configuration configuration, String name)
      throws IOException {
    List<String> outputs = new ArrayList<>();
    for (String file : List.of(".O0.ll", ".O2.ll")) {
      IrModule module =
          IrReader.read(KERNELS.resolve(name).resolve(configuration.flavour() + file));
      outputs.add(configuration.machine(0).compile(module));
      outputs.add(configuration.machine(2).compile(module));
    }
    return outputs;
  }

  @ParameterizedTest
  @MethodSource("all")
  void givesTheExpectedValues(Configuration configuration, String name) throws IOException {
    Launch launch = Launch.read(KERNELS.resolve(name).resolve("launch.json"));
    compileEveryWay(configuration, name).forEach(text -> configuration.assertRuns(text, launch));
  }

  @ParameterizedTest
  @MethodSource("ptx")
  void passesPtxas(Configuration configuration, String name) throws IOException {
    Oracles.program("ptxas");
    for (String text : compileEveryWay(configuration, name)) {
      configuration.assertAssembles(text);
    }
  }

  @ParameterizedTest
  @MethodSource("firstGeneration")
  void runsOnAnOldProcessorOrNamesWhatItLacks(Configuration configuration, String name)
      throws IOException {
    String lacking = REFUSALS.get(configuration.processor()).get(name);
    if (lacking != null) {
      IrException refusal =
          assertThrows(IrException.class, () -> compileEveryWay(configuration, name));
      assertThat(refusal.reason()).contains(lacking);
      assertThat(refusal.position().isKnown()).isTrue();
      return;
    }
    // This one's doubles are demoted on sm_10, so its values are those of floats.
    if (!(name.equals("conversions") && configuration.processor().equals("sm_10"))) {
      givesTheExpectedValues(configuration, name);
    }
    passesPtxas(configuration, name);
  }

  @Test
  void oneMachineServesManyThreadsWithTheSameOutput() throws IOException {
    TargetMachine machine = Configuration.CYPRESS.machine(2);
    IrModule module = IrReader.read(KERNELS.resolve("irreducible/spir.O0.ll"));
    String before = IrPrinter.print(module);
    assertThat(IntStream.range(0, 8).parallel().mapToObj(i -> machine.compile(module)).distinct())
        .hasSize(1);
    assertThat(IrPrinter.print(module)).isEqualTo(before);
  }
}
