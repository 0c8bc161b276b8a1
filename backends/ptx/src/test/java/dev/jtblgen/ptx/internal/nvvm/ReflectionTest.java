package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReflectionTest {
  private static final String FLUSHING =
      """
      !llvm.module.flags = !{!0}
      !0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
      """;

  private static long answer(String function, String key, String more, MachineOptions options) {
    String ir =
        """
        @key = private addrspace(4) constant [%d x i8] c"%s\\00"
        declare ptr @llvm.nvvm.ptr.constant.to.gen.p0.p4(ptr addrspace(4))
        declare i32 @FUNCTION(ptr)
        define ptx_kernel void @k(ptr %%out) {
          %%key = call ptr @llvm.nvvm.ptr.constant.to.gen.p0.p4(ptr addrspace(4) @key)
          %%answer = call i32 @FUNCTION(ptr %%key)
          store i32 %%answer, ptr %%out
          ret void
        }
        """
            .formatted(key.length() + 1, key);
    return Compiler.run(Compiler.compile(ir.replace("FUNCTION", function) + more, options), 1)[0];
  }

  @ParameterizedTest
  @ValueSource(strings = {"__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"})
  void tellsTheProcessorAndTheModulesFlag(String function) {
    assertThat(answer(function, "__CUDA_ARCH", "", Compiler.on(86))).isEqualTo(860);
    assertThat(answer(function, "__CUDA_FTZ", FLUSHING, Compiler.on(86))).isEqualTo(1);
    assertThat(answer(function, "__CUDA_FTZ", "", Compiler.on(86))).isEqualTo(0);
    assertThat(answer(function, "UNKNOWN", FLUSHING, Compiler.on(86))).isEqualTo(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"__CUDA_ARCH", "__CUDA_FTZ", "MINE"})
  void prefersTheUsersAnswer(String key) {
    MachineOptions options = Compiler.on(86).withReflection(Map.of(key, 7));
    assertThat(answer("__nvvm_reflect", key, FLUSHING, options)).isEqualTo(7);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void dropsWhatOnlyANewerProcessorCouldRun(int level) {
    String ir =
        """
        @key = private constant [12 x i8] c"__CUDA_ARCH\\00"
        declare i32 @__nvvm_reflect(ptr)
        declare void @llvm.nvvm.nanosleep(i32)
        define internal void @sleep() noinline {
          call void @llvm.nvvm.nanosleep(i32 5)
          ret void
        }
        define ptx_kernel void @k(ptr %out) {
          %slot = alloca i32
          %asked = call i32 @__nvvm_reflect(ptr @key)
          store i32 %asked, ptr %slot
          %arch = load i32, ptr %slot
          %isNew = icmp uge i32 %arch, 700
          br i1 %isNew, label %new, label %end
        new:
          call void @sleep()
          br label %end
        end:
          ret void
        }
        """;
    assertThat(Compiler.compile(ir, Compiler.on(60).withOptimizationLevel(level)))
        .doesNotContain("sleep");
    assertThat(Compiler.compile(ir, Compiler.on(70).withOptimizationLevel(level)))
        .contains("nanosleep.u32 5;");
  }

  @Test
  void refusesAKeyThatIsNotKnown() {
    String ir =
        """
        declare i32 @__nvvm_reflect(ptr)
        define i32 @f(ptr %key) {
          %answer = call i32 @__nvvm_reflect(ptr %key)
          ret i32 %answer
        }
        """;
    assertThat(assertThrows(IrException.class, () -> Compiler.compile(ir)))
        .hasMessageThat()
        .containsMatch("test.ll:3:\\d+: error: __nvvm_reflect takes a constant string");
  }
}
