package example;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.sim.Launch;
import dev.jtblgen.sim.Simulator;
import dev.jtblgen.sim.Values;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SaxpyTest {
  @Test
  void theBuiltKernelComputes() {
    assertThat(Saxpy.run(Saxpy.compile(), 2.5f, new float[] {1, 2}, new float[] {10, 20}))
        .isEqualTo(Values.ofFloats(12.5f, 25));
  }

  @Test
  void theKernelInTextComputes() throws IOException {
    String ptx =
        CodeGenTarget.find("nvptx64")
            .createMachine(MachineOptions.DEFAULT)
            .compile(IrReader.read(Path.of("saxpy.ll")));
    Launch launch = Launch.read(Path.of("launch.json"));
    assertThat(new Simulator().run("saxpy.ptx", ptx, launch).mismatches()).isEmpty();
  }
}
