package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.subtarget.FeatureTable;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.testing.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The acceptance kernels on AMDIL's other devices, under each feature, and from spir64. */
class AmdilKernelsTest {
  private static final Path KERNELS = Oracles.root().resolve("backends/sim/src/test/kernels");

  /** What a device lacks, by the kernel that needs it. */
  private static final Map<String, Map<String, String>> REFUSALS =
      Map.of(
          "cayman", Map.of(),
          "cedar", Map.of("cholesky_f64", "has no doubles", "conversions", "has no doubles"),
          "rv770", Map.of("histogram", "atomic_", "narrow_ints", "has no byte stores"));

  static List<String> names() throws IOException {
    return KernelsTest.names();
  }

  private static Launch launchOf(String name) throws IOException {
    return Launch.read(KERNELS.resolve(name).resolve("launch.json"));
  }

  private static IrModule read(String name, String file) throws IOException {
    return IrReader.read(KERNELS.resolve(name).resolve(file));
  }

  @ParameterizedTest
  @MethodSource("names")
  void runsOnEachDeviceOrNamesWhatItLacks(String name) throws IOException {
    for (String device : REFUSALS.keySet()) {
      String lacking = REFUSALS.get(device).get(name);
      for (String file : List.of("spir.O0.ll", "spir.O2.ll")) {
        IrModule module = read(name, file);
        TargetMachine machine = Amdil.machine(device, "", 2);
        if (lacking == null) {
          Configuration.CYPRESS.assertRuns(machine.compile(module), launchOf(name));
        } else {
          IrException refusal = assertThrows(IrException.class, () -> machine.compile(module));
          assertThat(refusal.reason()).contains(lacking);
          assertThat(refusal.reason()).contains("'" + device + "'");
          assertThat(refusal.reason()).endsWith("'cypress' can compile this");
          assertThat(refusal.position().isKnown()).isTrue();
        }
      }
    }
  }

  /** Each kernel meets each feature, and over all kernels so does each device, file and level. */
  @ParameterizedTest
  @MethodSource("names")
  void runsUnderEachFeature(String name) throws IOException {
    int turn = names().indexOf(name);
    for (FeatureTable.Entry feature : CodeGenTarget.find("amdil").features().features()) {
      turn++;
      TargetMachine machine =
          Amdil.machine((turn & 1) == 0 ? "cypress" : "tahiti", "+" + feature.key(), turn & 2);
      IrModule module = read(name, (turn & 4) == 0 ? "spir.O0.ll" : "spir.O2.ll");
      Configuration.CYPRESS.assertRuns(machine.compile(module), launchOf(name));
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void runsFromSpir64(String name) throws IOException {
    Oracles.Run clang =
        Oracles.run(
            Oracles.program("clang-22"),
            "-cl-std=CL1.2",
            "--target=spir64",
            "-ffp-contract=off",
            "-O2",
            "-include",
            KERNELS.resolve("shim.h"),
            "-S",
            "-emit-llvm",
            "-o-",
            KERNELS.resolve(name).resolve("kernel.cl"));
    assertWithMessage(clang.errors()).that(clang.status()).isEqualTo(0);
    IrModule module = IrReader.read(name + ".ll", clang.output());
    for (String configuration : List.of("cypress:", "cayman:+64on32BitPtr", "tahiti:+64BitPtr")) {
      String[] parts = configuration.split(":", -1);
      Configuration.CYPRESS.assertRuns(
          Amdil.machine(parts[0], parts[1], 2).compile(module), launchOf(name));
    }
  }
}
