package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.codegen.CodeGenTarget;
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
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole kernels with bulk copies, barriers in memory and the shared memory of a cluster. */
class AsynchronousTest {
  private static final String SHORT_POINTERS =
      "target datalayout = \"e-p3:32:32-p4:32:32-p5:32:32-p7:32:32-i64:64\"\n";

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
    String ptx = Compiler.compile(SHORT_POINTERS + source());
    assertThat(ptx).contains("mapa.shared::cluster.u32");
    Compiler.assertAssembles(ptx, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", SHORT_POINTERS})
  void theKernelsComputeTheirValues(String layout) throws IOException {
    String ptx = Compiler.compile(layout + source());
    Argument in = Argument.buffer(Values.ofInts(IntStream.range(0, 128).map(i -> 7 * i).toArray()));
    Launch bulk =
        Launch.of("bulk", 1, 128, in, Argument.buffer(Values.zeros(ElementType.I32, 128)));
    assertThat(new Simulator().run("test.ptx", ptx, bulk).buffer(1).toLongArray())
        .isEqualTo(LongStream.range(0, 128).map(i -> 8 * i).toArray());
    Launch neighbours = Launch.of("neighbours", 2, 1, Argument.buffer(Values.ofInts(0, 0)));
    assertThat(new Simulator().run("test.ptx", ptx, neighbours).buffer(0).toLongArray())
        .isEqualTo(new long[] {21, 12});
  }

  @Test
  void shortPointersKeepTheirSizeInMemory() {
    String ptx =
        Compiler.compile(
            """
            target datalayout = "e-p3:32:32-i64:64"
            target triple = "nvptx64-nvidia-cuda"
            @values = addrspace(3) global [2 x i64] undef
            @places = addrspace(3) global [2 x ptr addrspace(3)] undef
            define void @set(ptr %place, ptr addrspace(3) %pointer) noinline {
              store ptr addrspace(3) %pointer, ptr %place
              ret void
            }
            define ptx_kernel void @k(ptr %out) {
              %second = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @places to ptr), i64 4
              call void @set(ptr %second, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @values, i32 8))
              call void @set(ptr addrspacecast (ptr addrspace(3) @places to ptr), ptr addrspace(3) @values)
              %both = load [2 x ptr addrspace(3)], ptr addrspace(3) @places
              %low = extractvalue [2 x ptr addrspace(3)] %both, 0
              %high = extractvalue [2 x ptr addrspace(3)] %both, 1
              store i64 5, ptr addrspace(3) %low
              store i64 7, ptr addrspace(3) %high
              %generic = addrspacecast ptr addrspace(3) %low to ptr
              %next = getelementptr i64, ptr %generic, i64 1
              %result = load i64, ptr %next
              store i64 %result, ptr %out
              ret void
            }
            """);
    assertThat(Compiler.run(ptx, 1)).asList().containsExactly(7L);
  }

  @Test
  void allPointersMayHave32Bits() throws IOException {
    String ptx =
        CodeGenTarget.find("nvptx")
            .createMachine(Compiler.on(90))
            .compile(IrReader.read("test.ll", source().replace("nvptx64", "nvptx")));
    assertThat(ptx)
        .containsMatch("cp.async.bulk.tensor.2d\\S+ \\[tile\\], \\[%r\\d+, \\{16, 8\\}\\]");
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
