package dev.jtblgen.benchmarks.internal;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.text.IrReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** Each call reads every kernel and compiles it to PTX, one at a time. */
@State(Scope.Thread)
public class KernelBenchmark {
  @Param("")
  public String folder = "";

  private final TargetMachine machine =
      CodeGenTarget.find("nvptx64").createMachine(MachineOptions.DEFAULT.withProcessor("sm_80"));
  private List<Path> kernels = List.of();

  /** Finds the kernels. */
  @Setup
  public void load() throws IOException {
    kernels = Kernels.in(Path.of(folder));
  }

  /** Text to text, as jllc does it; llc's time includes reading. */
  @Benchmark
  public void compileAll(Blackhole sink) throws IOException {
    for (Path kernel : kernels) {
      sink.consume(machine.consume(IrReader.read(kernel), new CompileListener() {}));
    }
  }
}
