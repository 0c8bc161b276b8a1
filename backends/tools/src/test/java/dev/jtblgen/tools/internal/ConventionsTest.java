package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The records of Conventions.td: what they do, and the errors for those that cannot work. */
class ConventionsTest {
  /** Its many values stay in registers across a call that must keep them. */
  private static final String KEEPING_CALLER =
      """
      declare preserve_mostcc i32 @most(i32)
      declare void @report(i64)
      @table = global <16 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8,
          i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16>
      define i32 @main() {
        %all = load volatile <16 x i32>, ptr @table
        %result = call preserve_mostcc i32 @most(i32 255)
        %sum = call i32 @llvm.vector.reduce.add(<16 x i32> %all)
        %both = add i32 %sum, %result
        %wide = zext i32 %both to i64
        call void @report(i64 %wide)
        ret i32 0
      }
      """;

  private static final String KEEPING_CALLEE =
      """
      declare void @report(i64)
      define preserve_mostcc i32 @most(i32 %x) {
        call void @report(i64 7)
        %next = add i32 %x, 1
        ret i32 %next
      }
      """;

  @TempDir Path folder;

  @Test
  void preserveMostKeepsAllButTheResult() throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path caller = tools.file(".ll", KEEPING_CALLER);
    Path callee = tools.file(".ll", KEEPING_CALLEE);
    String expected = "%016x\n%016x\n".formatted(7, 256 + 136);
    String ourCaller = CallsAgreeTest.compile("RV32Calls.td", caller, 2);
    assertThat(ourCaller).containsMatch("lw\ta7, (?s).*call\tmost");
    Path ourCallee = tools.assemble(CallsAgreeTest.compile("RV32Calls.td", callee, 2));
    assertThat(tools.run(tools.object(caller), ourCallee)).isEqualTo(expected);
    // LLVM's own callee is no judge: on RISC-V it restores a0 over its result.
    assertThat(tools.run(tools.assemble(ourCaller), ourCallee)).isEqualTo(expected);
  }

  @Test
  void vectorsOfBitsAreReturnedThroughMemoryAsLlvmReturnsThem() throws IOException {
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path caller =
        tools.file(
            ".ll",
            """
            declare void @report(i64)
            declare <4 x i1> @lanes(i4)
            define i32 @main() {
              %lanes = call <4 x i1> @lanes(i4 13)
              %bits = bitcast <4 x i1> %lanes to i4
              %wide = zext i4 %bits to i64
              call void @report(i64 %wide)
              ret i32 0
            }
            """);
    Path callee =
        tools.file(
            ".ll",
            "define <4 x i1> @lanes(i4 %a) { %v = bitcast i4 %a to <4 x i1> ret <4 x i1> %v }");
    Path ourCaller = tools.assemble(CallsAgreeTest.compile("RV32Calls.td", caller, 2));
    Path ourCallee = tools.assemble(CallsAgreeTest.compile("RV32Calls.td", callee, 2));
    String expected = "%016x\n".formatted(0b1101);
    assertThat(tools.run(ourCaller, ourCallee)).isEqualTo(expected);
    assertThat(tools.run(tools.object(caller), ourCallee)).isEqualTo(expected);
    assertThat(tools.run(ourCaller, tools.object(callee))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"cc 10, ghccc", "ghccc, cc 10", "cc 10, cc10"})
  void aConventionIsFoundByItsNumberOrItsKeyword(String listed, String used) throws IOException {
    JllcRun run =
        compile(
            "def Second : CallingConv<[CCAssignToReg<[A1]>]>;"
                + " def : Convention<[\"%s\"]> { let Results = Second; }".formatted(listed),
            "[]",
            "define %s i32 @f(i32 %%x) { ret i32 %%x }".formatted(used));
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains("a1, a0");
  }

  @Test
  void aRoutineWithItsOwnRegistersGivesTwoResultsAndAPatternReplacesTheLibrary()
      throws IOException {
    String records =
        """
        class Division<GenericNode node, Register result>
            : RegisterLibraryCall<"divide", node, i32, [i32, i32], [A1, A2], [result], clobbers = []>;
        def : Convention<["ccc"]> { let ABIs = ["other"]; let HomeArea = 64; }
        def Floats : RegisterClass<"Bare", [f32], 32, (add A0, A1, A2)>;
        def int_sin_f32 : Intrinsic<[llvm_float_ty], [llvm_float_ty], [IntrNoMem]>;
        def SIN : I<(outs Floats:$d), (ins Floats:$s), "sin $d, $s", [(set f32:$d, (int_sin_f32 f32:$s))]>;
        """;
    String module =
        """
        define i32 @f(i32 %kept, i32 %x, i32 %y) {
          %quotient = udiv i32 %x, %y
          %remainder = urem i32 %x, %y
          %both = and i32 %quotient, %remainder
          %all = and i32 %both, %kept
          ret i32 %all
        }
        define float @g(float %x) {
          %sine = call float @llvm.sin.f32(float %x)
          ret float %sine
        }
        """;
    String routines = "[Division<udiv, A1>, Division<urem, A2>]";
    JllcRun run = compile(records, routines, module);
    assertThat(run.errors()).isEmpty();
    assertThat(run.output().split("call divide", -1)).hasLength(2);
    assertThat(run.output()).containsMatch("call divide\\s+and a\\d, a1, a2");
    assertThat(run.output()).contains("sin a0, a0");
    assertThat(run.output()).doesNotContain("-80");
    assertThat(
            compile(records, routines, "define void @f() { musttail call void @f() ret void }")
                .errors())
        .contains("the target has no pattern for (tailcall tglobaladdr:$callee)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "def : Convention<[\"a\"]> { let CalleePops = true; } | [] | needs a pattern for (return_and_pop",
        "def : Convention<[\"a\"]>; def Other : Convention<[\"a\"]>; | [] | so one needs Predicates or ABIs",
        "def : Convention<[]>; | [] | give it a name, or Routines",
        "def : Convention<[\"a\"]> { let HomeArea = -1; } | [] | an area has from 0 to",
        "def : Convention<[\"a\"]> { let ResultPointer = SP; } | [] | SP, which is the StackPointer",
        "def C : CallingConv<[CCAssignToConsecutiveRegs<i8, [A0]>]>; def : Convention<[\"a\"]> { let"
            + " Results = C; } | [] | pieces of the type i8 in A0, but no register class",
        "def C : CallingConv<[CCAssignToConsecutiveRegs<i32, [A0], split = true, downward = true>]>;"
            + " | [] | cannot be split if registers are taken downward",
        "def : LibraryProperties { let Double = i32; } | [] | must be a floating-point type",
        "// | [RegisterLibraryCall<\"r\", mul, i64, [i64, i64], [A0, A1, A2], [A0, A1]>]"
            + " | the list of Inputs of r has too few registers for i64",
        "// | [RegisterLibraryCall<\"r\", mul, i32, [i32, i32], [A0, A1], [A0, A1]>]"
            + " | the list of Outputs of r has no value for A1"
      })
  void whatCannotWorkIsAnErrorInTheDescription(String records, String routines, String message)
      throws IOException {
    JllcRun run = compile(records, routines, "");
    assertThat(run.errors()).containsMatch("Edited\\.td:\\d+:\\d+: error: ");
    assertThat(run.errors()).contains(message);
  }

  private JllcRun compile(String records, String routines, String module) throws IOException {
    String text =
        Files.readString(CallsAgreeTest.MACHINES.resolve("Bare.td"))
            .replace("jtblgen/Machine.td", "jtblgen/Conventions.td")
            .replace("def Bare :", records + "\ndef Bare :")
            .replace("LibraryCalls = []", "LibraryCalls = " + routines);
    return JllcRun.jllc(module, "--td=" + Files.writeString(folder.resolve("Edited.td"), text));
  }
}
