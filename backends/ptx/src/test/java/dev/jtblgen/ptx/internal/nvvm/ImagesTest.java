package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
  private static final String OPEN_CL = "target triple = \"nvptx64-nvidia-nvcl\"\n";

  private static final String PARAMETERS =
      """
      declare {float, float, float, float} @llvm.nvvm.tex.1d.v4f32.s32(i64, i64, i32)
      declare void @llvm.nvvm.sust.b.1d.i64.trap(i64, i32, i64)
      declare i1 @llvm.nvvm.istypep.texture(i64)
      define void @k(i64 %image, i64 %sampler, i64 %surface, ptr %out) {
        %isTexture = call i1 @llvm.nvvm.istypep.texture(i64 %image)
        br i1 %isTexture, label %fetch, label %never
      fetch:
        %texel = call {float, float, float, float} @llvm.nvvm.tex.1d.v4f32.s32(i64 %image, i64 %sampler, i32 7)
        %red = extractvalue {float, float, float, float} %texel, 0
        store float %red, ptr %out
        call void @llvm.nvvm.sust.b.1d.i64.trap(i64 %surface, i32 8, i64 %image)
        ret void
      never:
        call void @llvm.nvvm.sust.b.1d.i64.trap(i64 %image, i32 16, i64 0)
        ret void
      }
      !nvvm.annotations = !{!0}
      !0 = !{ptr @k, !"kernel", i32 1, !"rdoimage", i32 0, !"sampler", i32 1, !"wroimage", i32 2}
      """;

  private static final String VARIABLES =
      """
      @image = addrspace(1) global i64 undef
      @other = addrspace(1) global i64 STATE
      declare i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1))
      declare {i32, i32, i32, i32} @llvm.nvvm.tex.unified.1d.v4s32.s32(i64, i32)
      declare i1 @llvm.nvvm.istypep.texture(i64)
      define i1 @f(i1 %which) {
        %image = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @image)
        %other = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @other)
        %either = select i1 %which, i64 %image, i64 %other
        FETCH
        %isTexture = call i1 @llvm.nvvm.istypep.texture(i64 %either)
        ret i1 %isTexture
      }
      !nvvm.annotations = !{!0, !1}
      !0 = !{ptr addrspace(1) @image, !"texture", i32 1}
      !1 = !{ptr addrspace(1) @other, !"KIND", i32 1}
      """;

  private static final String FETCH =
      "call {i32, i32, i32, i32} @llvm.nvvm.tex.unified.1d.v4s32.s32(i64 %image, i32 7)";

  @TempDir Path folder;

  private static String variables(String kind, int state, String fetch) {
    return VARIABLES
        .replace("KIND", kind)
        .replace("STATE", String.valueOf(state))
        .replace("FETCH", fetch);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void openClKernelsNameTheirOpaqueParameters(int level) throws IOException {
    String ptx =
        Compiler.compile(OPEN_CL + PARAMETERS, Compiler.on(75).withOptimizationLevel(level));
    assertThat(ptx).contains(".target sm_75, texmode_independent");
    assertThat(ptx)
        .contains(
            ".param .texref k_param_0,\n\t.param .samplerref k_param_1,\n\t.param .surfref k_param_2,");
    assertThat(ptx).contains("[k_param_0, k_param_1, {7}];");
    assertThat(ptx).containsMatch("mov.u64 %rd\\d+, k_param_0;");
    assertThat(ptx).containsMatch("\\[k_param_2, \\{8\\}\\], \\{%rd\\d+\\};");
    assertThat(ptx).doesNotContainMatch("istypep|\\{16\\}");
    Compiler.assertAssembles(ptx, folder);
  }

  @Test
  void cudaKernelsTakeHandles() throws IOException {
    String ptx = Compiler.compile(PARAMETERS);
    assertThat(ptx).contains(".param .u64 k_param_0,");
    assertThat(ptx).doesNotContainMatch("istypep|\\{16\\}");
    Compiler.assertAssembles(ptx, folder);
  }

  @Test
  void variablesAreNamedWhereTheyAreKnown() throws IOException {
    String ptx = Compiler.compile(variables("surface", 0, FETCH));
    assertThat(ptx).contains(".target sm_90\n");
    assertThat(ptx).contains(".visible .global .texref image;\n.visible .global .surfref other;");
    assertThat(ptx).contains("[image, {7}];");
    assertThat(ptx).contains("istypep.texref");
    Compiler.assertAssembles(ptx, folder);
  }

  @Test
  void aSamplerStatesItsModes() throws IOException {
    String ptx = Compiler.compile(variables("sampler", 18, ""));
    assertThat(ptx)
        .contains(
            "addr_mode_2 = clamp_to_edge, filter_mode = linear, force_unnormalized_coords = 1 };");
    Compiler.assertAssembles(ptx, folder);
    assertThat(Compiler.compile(variables("sampler", 12, "")))
        .contains("= mirror, filter_mode = nearest };");
  }

  @Test
  void refusesWhatPtxCannotSay() {
    assertThat(refusal(variables("sampler", 0, FETCH)))
        .contains("cannot also use unified textures");
    assertThat(refusal(variables("sampler", 7, ""))).contains("7 is not the state of a sampler");
    assertThat(refusal(variables("managed", 0, ""))).contains("only a variable that is annotated");
    assertThat(refusal(PARAMETERS.replace("\"wroimage\", i32 2", "\"wroimage\", i32 4")))
        .contains("parameter 4");
  }

  private static String refusal(String ir) {
    IrException refusal = assertThrows(IrException.class, () -> Compiler.compile(ir));
    assertThat(refusal).hasMessageThat().startsWith("test.ll:");
    return refusal.reason();
  }
}
