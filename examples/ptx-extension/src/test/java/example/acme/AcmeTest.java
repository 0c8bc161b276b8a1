package example.acme;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class AcmeTest {
  private static String compile(String target, String processor) throws IOException {
    return CodeGenTarget.find(target)
        .createMachine(MachineOptions.DEFAULT.withProcessor(processor))
        .compile(IrReader.read(Path.of("kernel.ll")));
  }

  @Test
  void theExtensionHasItsAdditions() throws IOException {
    String ptx = compile("acme", "sm_130");
    assertThat(ptx).contains(".version 9.1\n.target sm_130");
    assertThat(ptx).contains("bfind.u32");
    assertThat(ptx).contains("sad.u32");
  }

  @Test
  void ptxasAcceptsTheResult(@TempDir Path folder) throws IOException {
    Path ptx = Files.writeString(folder.resolve("kernel.ptx"), compile("acme", "sm_121"));
    Oracles.Run run =
        Oracles.run(Oracles.program("ptxas"), "-arch=sm_121", ptx, "-o", folder.resolve("cubin"));
    assertThat(run.errors()).isEmpty();
    assertThat(run.status()).isEqualTo(0);
  }

  @Test
  void theStockBackEndKeepsItsName() {
    IrException refusal = assertThrows(IrException.class, () -> compile("nvptx64", "sm_120"));
    assertThat(refusal).hasMessageThat().contains("llvm.acme.distance");
  }
}
