package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole kernels with bulk copies, barriers in memory and the shared memory of a cluster. */
class AsynchronousTest {
  private static String source() throws IOException {
    return Files.readString(
        Oracles.root().resolve("backends/ptx/src/test/resources/asynchronous.ll"));
  }

  @Test
  void theKernelsAssemble(@TempDir Path folder) throws IOException {
    String ptx = Compiler.compile(source());
    assertThat(ptx).contains(".version 8.0\n.target sm_90\n");
    assertThat(ptx).contains("atom.relaxed.cluster.shared::cluster.add.u32");
    assertThat(ptx).contains("st.shared::cluster.u32");
    Compiler.assertAssembles(ptx, folder);
  }

  @Test
  void aWaitThatOnlyReadsStaysInItsLoopAndAnUnusedArrivalStays() throws IOException {
    String ptx = Compiler.compile(source());
    assertThat(ptx).containsMatch("(\\S+):\\n[^:]*mbarrier.try_wait[^:]*bra \\1;");
    assertThat(ptx).contains("mbarrier.arrive.expect_tx");
  }

  @Test
  void sharedPointersMayHave32Bits(@TempDir Path folder) throws IOException {
    String layout = "target datalayout = \"e-p3:32:32-p4:32:32-p5:32:32-p7:32:32-i64:64\"\n";
    Compiler.assertAssembles(Compiler.compile(layout + source()), folder);
  }

  @Test
  void allPointersMayHave32Bits() throws IOException {
    String ptx =
        CodeGenTarget.find("nvptx")
            .createMachine(Compiler.on(90))
            .compile(IrReader.read("test.ll", source().replace("nvptx64", "nvptx")));
    assertThat(ptx).containsMatch("cp.async.bulk.tensor.2d\\S+ \\[tile\\], \\[%r\\d+, \\{16, 8\\}\\]");
  }

  @Test
  void aMaskOfEventsIsUnsignedAndSuffixesMayBeLeftOut() {
    String ptx =
        Compiler.compile(
            """
            declare void @llvm.nvvm.pm.event.mask(i16)
            declare void @llvm.nvvm.tensormap.replace.rank(ptr addrspace(3), i32)
            declare void @llvm.nvvm.compiler.warn.p3(ptr addrspace(3))
            define void @f(ptr addrspace(3) %map) {
              call void @llvm.nvvm.pm.event.mask(i16 -1)
              call void @llvm.nvvm.tensormap.replace.rank(ptr addrspace(3) %map, i32 2)
              call void @llvm.nvvm.compiler.warn.p3(ptr addrspace(3) %map)
              ret void
            }
            """,
            Compiler.on("sm_90a"));
    assertThat(ptx).contains("pmevent.mask 65535;");
    assertThat(ptx).contains("tensormap.replace.tile.rank.shared::cta.b1024.b32");
  }
}
