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
import dev.jtblgen.testing.internal.Oracles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The acceptance kernels on AMDIL's other devices, under each feature, and from spir64. */
@Execution(ExecutionMode.CONCURRENT)
class AmdilKernelsTest {

  /** What a device lacks, by the kernel that needs it. */
  private static final Map<String, Map<String, String>> REFUSALS =
      Map.of(
          "cayman", Map.of(),
          "cedar", Map.of("cholesky_f64", "has no doubles", "conversions", "has no doubles"),
          "rv770", Map.of("histogram", "atomic_", "narrow_ints", "has no byte stores"));

  static List<Kernel> kernels() {
    return Kernel.ALL;
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void runsOnEachDeviceOrNamesWhatItLacks(Kernel kernel) {
    for (String device : REFUSALS.keySet()) {
      String lacking = REFUSALS.get(device).get(kernel.name);
      for (String file : List.of("spir.O0.ll", "spir.O2.ll")) {
        IrModule module = kernel.read(file);
        TargetMachine machine = Configuration.amdil(device).machine("", 2);
        if (lacking == null) {
          kernel.assertRuns(machine.compile(module));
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
  @MethodSource("kernels")
  void runsUnderEachFeature(Kernel kernel) {
    int turn = Kernel.ALL.indexOf(kernel);
    for (FeatureTable.Entry feature : CodeGenTarget.find("amdil").features().features()) {
      turn++;
      TargetMachine machine =
          Configuration.amdil((turn & 1) == 0 ? "cypress" : "tahiti")
              .machine("+" + feature.key(), turn & 2);
      IrModule module = kernel.read((turn & 4) == 0 ? "spir.O0.ll" : "spir.O2.ll");
      kernel.assertRuns(machine.compile(module));
    }
  }

  @ParameterizedTest
  @MethodSource("kernels")
  void runsFromSpir64(Kernel kernel) {
    Oracles.Run clang =
        Oracles.run(
            Oracles.program("clang-22"),
            "-cl-std=CL1.2",
            "--target=spir64",
            "-ffp-contract=off",
            "-O2",
            "-include",
            Kernel.FOLDER.resolve("shim.h"),
            "-S",
            "-emit-llvm",
            "-o-",
            Kernel.FOLDER.resolve(kernel.name).resolve("kernel.cl"));
    assertWithMessage(clang.errors()).that(clang.status()).isEqualTo(0);
    IrModule module = IrReader.read(kernel.name + ".ll", clang.output());
    for (String configuration : List.of("cypress:", "cayman:+64on32BitPtr", "tahiti:+64BitPtr")) {
      String[] parts = configuration.split(":", -1);
      kernel.assertRuns(Configuration.amdil(parts[0]).machine(parts[1], 2).compile(module));
    }
  }
}
