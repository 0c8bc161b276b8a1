package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which processors have an intrinsic, and which one is chosen for it. */
class ProcessorsTest {
  private static final String REGISTERS = "void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 64)";
  private static final String MAXIMUM = "float @llvm.nvvm.redux.sync.fmax(float 1.0, i32 -1)";
  private static final String SWIZZLE =
      "void @llvm.nvvm.tensormap.replace.swizzle.mode.p1(ptr addrspace(1) null, i32 4)";
  private static final String CANCEL =
      "i1 @llvm.nvvm.clusterlaunchcontrol.query_cancel.is_canceled(i128 5)";

  private static String kernel(String call) {
    return """
        target triple = "nvptx64-nvidia-cuda"
        declare %s
        define ptx_kernel void @k() {
          call %s
          ret void
        }
        """
        .formatted(call.replaceAll(" (null|[-\\d.]+)(?=[,)])", ""), call);
  }

  private static String refusal(String call, String processor) {
    return assertThrows(
            IrException.class, () -> Compiler.compile(kernel(call), Compiler.on(processor)))
        .reason();
  }

  @ParameterizedTest
  @CsvSource({"sm_100a, 8.6", "sm_100f, 8.8", "sm_103a, 8.8", "sm_103f, 8.8"})
  void aFamilyHasItsInstructionsFromItsOwnVersion(String processor, String version) {
    assertThat(Compiler.compile(kernel(MAXIMUM), Compiler.on(processor)))
        .contains(".version " + version + "\n.target " + processor + "\n");
  }

  @ParameterizedTest
  @CsvSource({"sm_90a", "sm_100", "sm_101a", "sm_103", "sm_110f", "sm_120a", "sm_121"})
  void noOtherFamilyInheritsThem(String processor) {
    assertThat(refusal(MAXIMUM, processor))
        .endsWith("; it needs one of sm_100f, sm_100a, sm_103f, sm_103a");
  }

  @Test
  void aRefusalNamesTheProcessorsThatHaveTheInstruction() {
    assertThat(refusal(SWIZZLE, "sm_103f")).endsWith("; it needs sm_103a");
    assertThat(refusal(CANCEL, "sm_90a")).endsWith("; it needs sm_100 or later");
    assertThat(refusal(REGISTERS, "sm_90")).contains("one of sm_90a, sm_100f, sm_100a, sm_101f,");
  }

  @Test
  void aConstantThatNoProcessorTakesIsRefused() {
    assertThat(refusal(REGISTERS.replace("64", "65"), "sm_90a"))
        .endsWith("; no processor has it with these operands");
  }

  @Test
  void theOldestProcessorHasASuffixOnlyIfItMust() {
    assertThat(oldestFor(CANCEL)).contains(".target sm_100\n");
    assertThat(oldestFor(REGISTERS)).contains(".target sm_90a\n");
    assertThat(oldestFor(MAXIMUM)).contains(".target sm_100f\n");
    assertThat(oldestFor(SWIZZLE)).contains(".target sm_103a\n");
  }

  private static String oldestFor(String call) {
    return CodeGenTarget.find("ptx64")
        .createMachine(MachineOptions.DEFAULT)
        .compile(IrReader.read("test.ll", kernel(call)));
  }

  @ParameterizedTest
  @CsvSource({
    "sm_90, sm_90a, sm_90a",
    "sm_90a, sm_90, sm_90a",
    "sm_100a, sm_100f, sm_100a",
    "sm_90a, sm_100, sm_100"
  })
  void aModuleGetsTheAblestThatItsFunctionsName(String first, String second, String chosen) {
    String ir =
        """
        target triple = "nvptx64-nvidia-cuda"
        define void @f() "target-cpu"="%s" "target-features"="+ptx88,+%<s" { ret void }
        define void @g() "target-cpu"="%s" "target-features"="+ptx88,+%<s" { ret void }
        """
            .formatted(first, second);
    assertThat(Compiler.compile(ir, MachineOptions.DEFAULT)).contains(".target " + chosen + "\n");
  }
}
