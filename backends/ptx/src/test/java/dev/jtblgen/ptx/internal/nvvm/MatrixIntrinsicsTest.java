package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The intrinsics of the tensor cores. */
class MatrixIntrinsicsTest {
  private static final String SATURATES_FLOATS = ".*wmma.*f\\d\\d\\.satfinite";
  private static final String PAIR = "<2 x half>";

  @TempDir Path folder;

  /** A processor for which llc selects the intrinsic. */
  private static String processorFor(Declared intrinsic) {
    String name = intrinsic.name();
    if (name.contains("tcgen05")) {
      return "sm_100a";
    }
    if (name.matches(SATURATES_FLOATS)) {
      return "sm_70";
    }
    return name.matches(".*(kind|block\\.scale|\\.b8).*") ? "sm_120a" : "sm_90a";
  }

  private static List<Declared> llvms() {
    return LlvmIntrinsics.all().stream().filter(Declared::isMatrix).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sm_70", "sm_90a", "sm_100a", "sm_120a"})
  void eachOfLlvmsIsTheInstructionThatLlcSelects(String processor) throws IOException {
    List<Declared> some =
        llvms().stream().filter(it -> processorFor(it).equals(processor)).toList();
    assertThat(some).isNotEmpty();
    Llc.assertSameInstructions(some, processor, folder);
  }

  /** Making machine code of them all would take ptxas a minute, so it only checks the text. */
  @Test
  void eachIsPtxOfItsFirstProcessorsAndVersion() throws IOException {
    Map<String, Declared> calls = new HashMap<>();
    llvms().forEach(each -> calls.putIfAbsent(each.name(), each));
    Map<String, List<Declared>> groups = new TreeMap<>();
    for (Declared ours : Declared.all()) {
      for (String processor : ours.isMatrix() ? ours.processors() : List.<String>of()) {
        String key = processor + " " + ours.version() + ours.name().matches(SATURATES_FLOATS);
        groups
            .computeIfAbsent(key, unused -> new ArrayList<>())
            .add(calls.getOrDefault(ours.name(), ours));
      }
    }
    for (Map.Entry<String, List<Declared>> group : groups.entrySet()) {
      String processor = group.getKey().substring(0, group.getKey().indexOf(' '));
      String ptx =
          Compiler.compile(Declared.module(group.getValue(), false), Compiler.on(processor));
      Oracles.Run run =
          Oracles.run(
              Oracles.program("ptxas"),
              "-c",
              processor.replaceAll("7[02]", "75").replace("sm_", "-arch=compute_"),
              Files.writeString(folder.resolve("test.ptx"), ptx));
      assertWithMessage("%s: %s", group.getKey(), run.errors()).that(run.status()).isEqualTo(0);
    }
  }

  @Test
  void productsAreNeitherMergedNorRemoved() {
    String call = "call {i32, i32} @llvm.nvvm.mma.m8n8k16.row.col.s8(i32 %a, i32 %a, i32 0, i32 0)";
    String ptx =
        Compiler.compile(
            """
            declare {i32, i32} @llvm.nvvm.mma.m8n8k16.row.col.s8(i32, i32, i32, i32) memory(none) speculatable
            define {i32, i32} @f(i32 %a, i1 %c) {
              %first = CALL
              br i1 %c, label %again, label %end
            again:
              %second = CALL
              ret {i32, i32} %second
            end:
              ret {i32, i32} zeroinitializer
            }
            """
                .replace("CALL", call));
    assertThat(ptx).containsMatch("(?s)mma\\.sync.*bra .*mma\\.sync");
  }

  @Test
  void aLoopKeepsPairsWholeAndNamesSharedMemory() throws IOException {
    String ptx =
        Compiler.compile(
            """
            @tile = addrspace(3) global [1024 x i8] undef, align 16
            define ptx_kernel void @k(ptr %out, i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%next, %loop]
              %c = phi PAIR [zeroinitializer, %entry], [%d0, %loop]
              %row = getelementptr i8, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %i
              %word = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p0i8(ptr %row)
              %a = bitcast i32 %word to PAIR
              %b = load PAIR, ptr %out
              %d = call {PAIR, PAIR} @llvm.nvvm.mma.m16n8k8.row.col.f16.f16(PAIR %a, PAIR %a, PAIR %b, PAIR %c, PAIR %c)
              %d0 = extractvalue {PAIR, PAIR} %d, 0
              %next = add i32 %i, 16
              %more = icmp slt i32 %next, %n
              br i1 %more, label %loop, label %end
            end:
              store PAIR %d0, ptr %out
              ret void
            }
            """
                .replace("PAIR", PAIR));
    assertThat(ptx).contains("ldmatrix.sync.aligned.m8n8.x1.shared.b16");
    assertThat(ptx).doesNotContain("%rs");
    assertThat(ptx).doesNotContain("cvta.shared");
    Compiler.assertAssembles(ptx, folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"e-p6:32:32-i64:64", "e-i64:64"})
  void aPointerIntoTensorMemoryHasTheWidthThatTheModuleStates(String layout) throws IOException {
    String ptx =
        Compiler.compile(
            """
            target datalayout = "LAYOUT"
            @slot = addrspace(3) global ptr addrspace(6) undef
            define ptx_kernel void @k(ptr %out, i64 %column) {
              call void @llvm.nvvm.tcgen05.alloc.shared.cg1(ptr addrspace(3) @slot, i32 32)
              %base = load ptr addrspace(6), ptr addrspace(3) @slot
              %at = getelementptr i8, ptr addrspace(6) %base, i64 %column
              %v = call <4 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x4(ptr addrspace(6) %at, i1 true)
              call void @llvm.nvvm.tcgen05.wait.ld()
              store <4 x i32> %v, ptr %out
              call void @llvm.nvvm.tcgen05.dealloc.cg1(ptr addrspace(6) %base, i32 32)
              ret void
            }
            """
                .replace("LAYOUT", layout),
            Compiler.on("sm_100a"));
    assertThat(ptx).contains(layout.contains("p6") ? "slot[4]" : "slot[8]");
    assertThat(ptx).containsMatch("x4\\.pack::16b\\.b32 \\{.*\\}, \\[%r\\d+\\];");
    Compiler.assertAssembles(ptx, folder);
  }

  @Test
  void aFlagMustBeAConstantThatTheProcessorHas() {
    String ir =
        """
        define void @f(ptr addrspace(6) %d, i64 %a, i32 %x) {
          call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %a, i32 %x, i1 true, i32 KIND, i32 1, i32 0)
          ret void
        }
        """;
    assertThat(Compiler.compile(ir.replace("KIND", "3"), Compiler.on("sm_100a")))
        .contains("kind::i8");
    assertThat(refusal(ir.replace("KIND", "3"), "sm_100f")).contains("sm_100a");
    for (String kind : List.of("4", "-1", "%x")) {
      assertThat(refusal(ir.replace("KIND", kind), "sm_100a")).contains("test.ll:2:");
    }
  }

  @Test
  void saturatingFloatsIsRefusedFromPtx65() {
    Declared saturating =
        Declared.all().stream()
            .filter(it -> it.name().matches(SATURATES_FLOATS))
            .findFirst()
            .orElseThrow();
    String ir = Declared.module(List.of(saturating), false);
    String newer =
        """
        define i32 @g(ptr %p) {
          %r = call i32 @llvm.nvvm.ldmatrix.sync.aligned.m8n8.x1.b16.p0(ptr %p)
          ret i32 %r
        }
        """;
    assertThat(Compiler.compile(ir, Compiler.on(75))).contains(".version 6.3");
    assertThat(refusal(ir + newer, "sm_75")).contains("needs PTX 6.4 or earlier");
    assertThat(refusal(ir, "sm_80")).contains("needs PTX 6.4 or earlier");
  }

  private static String refusal(String ir, String processor) {
    return String.valueOf(
        assertThrows(IrException.class, () -> Compiler.compile(ir, Compiler.on(processor)))
            .getMessage());
  }
}
