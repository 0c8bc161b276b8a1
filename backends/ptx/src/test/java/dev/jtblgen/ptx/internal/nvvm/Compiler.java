package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Argument;
import dev.jtblgen.sim.ElementType;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles IR that is given as text, and has ptxas judge the output. */
final class Compiler {
  private Compiler() {}

  static String compile(String ir) {
    return compile(ir, on(90));
  }

  static String compile(String ir, MachineOptions options) {
    return CodeGenTarget.find("nvptx64")
        .createMachine(options)
        .compile(IrReader.read("test.ll", ir));
  }

  static MachineOptions on(int processor) {
    return on("sm_" + processor);
  }

  static MachineOptions on(String processor) {
    return MachineOptions.DEFAULT.withProcessor(processor);
  }

  /** Runs the kernel {@code k}, which takes a buffer with one i64 for each thread. */
  static long[] run(String ptx, int threads) {
    Launch launch =
        Launch.of("k", 1, threads, Argument.buffer(Values.zeros(ElementType.I64, threads)));
    return new Simulator().run("test.ptx", ptx, launch).buffer(0).toLongArray();
  }

  /** ptxas holds the code to the target and version that it states, whatever it assembles for. */
  static void assertAssembles(String ptx, Path folder) throws IOException {
    Oracles.Run run = assemble(ptx, folder);
    assertWithMessage("%s", run.errors()).that(run.status()).isEqualTo(0);
  }

  static Oracles.Run assemble(String ptx, Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("test.ptx"), ptx);
    Matcher target = Pattern.compile("\\.target (sm_(1\\d\\d[af]?|90a))").matcher(ptx);
    String architecture = "-arch=" + (target.find() ? target.group(1) : "sm_90");
    List<Object> arguments =
        new ArrayList<>(List.of("-O0", architecture, file, "-o", folder.resolve("test.o")));
    // Separate compilation came with PTX 3.1.
    if (!ptx.contains(".version 2.") && !ptx.contains(".version 3.0")) {
      arguments.add("-c");
    }
    return Oracles.run(Oracles.program("ptxas"), arguments.toArray());
  }
}
