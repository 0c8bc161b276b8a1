package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Result;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A target, a processor and the flavour of IR to give it, with ways to compile, check and run. */
record Configuration(String target, String processor, String flavour) {
  static final Configuration CUDA = new Configuration("nvptx64", "sm_80", "cuda");
  static final Configuration FERMI = new Configuration("nvptx64", "sm_20", "cuda");
  static final Configuration OPENCL_PTX = new Configuration("ptx32", "sm_20", "spir");
  static final Configuration CYPRESS = new Configuration("amdil", "cypress", "spir");
  static final Configuration TAHITI = new Configuration("amdil", "tahiti", "spir");

  /** A machine is immutable and learns what is legal as it goes, so all tests share each. */
  private static final Map<String, TargetMachine> MACHINES = new ConcurrentHashMap<>();

  static Configuration amdil(String device) {
    return new Configuration("amdil", device, "spir");
  }

  TargetMachine machine(int level) {
    return machine("", level);
  }

  TargetMachine machine(String features, int level) {
    return MACHINES.computeIfAbsent(
        String.join(" ", target, processor, features, "" + level),
        key ->
            CodeGenTarget.find(target)
                .createMachine(
                    MachineOptions.DEFAULT
                        .withProcessor(processor)
                        .withFeatures(features)
                        .withOptimizationLevel(level)));
  }

  String compile(String ir, int level) {
    return machine(level).compile(IrReader.read("test.ll", ir));
  }

  /** Runs assembly, and asserts that it leaves what the launch expects. */
  Result assertRuns(String assembly, Launch launch) {
    Result result = new Simulator().run(toString(), assembly, launch);
    assertThat(result.mismatches()).isEmpty();
    return result;
  }

  /** Asserts that ptxas takes PTX. It assembles only 64-bit code, but checks any. */
  void assertAssembles(String ptx) throws IOException {
    Path source = Files.createTempFile("jtblgen", ".ptx");
    Path object = Files.createTempFile("jtblgen", ".o");
    try {
      Files.writeString(source, ptx);
      String oldest = ptx.contains("\n.target sm_90a") ? "-arch=sm_90a" : "-arch=sm_90";
      String architecture = target.endsWith("64") ? oldest : "-arch=compute_75";
      List<Object> flags = new ArrayList<>(List.of("-O0", architecture, source, "-o", object));
      // Compiling without linking came with PTX 3.1.
      if (!ptx.contains("\n.version 2.")) {
        flags.add("-c");
      }
      Oracles.Run run = Oracles.run(Oracles.program("ptxas"), flags.toArray());
      assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    } finally {
      Files.delete(source);
      Files.deleteIfExists(object);
    }
  }

  @Override
  public String toString() {
    return target + " " + processor + " " + flavour;
  }
}
