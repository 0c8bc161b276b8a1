package dev.jtblgen.codegen.internal.transform;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Global;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import org.junit.jupiter.api.Test;

class IrPipelineTest {
  private static IrModule compile(String text, int level, InliningPolicy policy) {
    IrModule module = IrReader.read("test.ll", text);
    new IrPipeline(DataLayout.parse("e-i64:64"), level, policy).run(module);
    Verifier.verify(module);
    return module;
  }

  private static String body(String text, int level, InliningPolicy policy) {
    return IrPrinter.print(compile(text, level, policy).function("f"));
  }

  private static String optimized(String text) {
    return body(text, 2, InliningPolicy.BY_COST);
  }

  @Test
  void aCopiedStructEndsUpInRegisters() {
    String text =
        """
        define internal i32 @second(ptr byval({i32, i32}) align 4 %s) {
          %field = getelementptr {i32, i32}, ptr %s, i32 0, i32 1
          %v = load i32, ptr %field
          store i32 0, ptr %field
          ret i32 %v
        }
        define i32 @f(i32 %x) {
          %s = alloca {i32, i32}
          %field = getelementptr i8, ptr %s, i32 4
          store i32 %x, ptr %field
          %a = call i32 @second(ptr byval({i32, i32}) align 4 %s)
          %b = load i32, ptr %field
          %sum = add i32 %a, %b
          ret i32 %sum
        }
        """;
    assertThat(IrPrinter.print(compile(text, 2, InliningPolicy.BY_COST)))
        .isEqualTo("define i32 @f(i32 %x) {\n0:\n  %sum = add i32 %x, %x\n  ret i32 %sum\n}\n");
  }

  @Test
  void inliningIntoALoopDoesNotGrowTheStackInEachIteration() {
    String text =
        """
        declare void @use(ptr)
        define internal void @branching(i1 %c) {
          br i1 %c, label %call, label %done
        call:
          call void @use(ptr null)
          br label %done
        done:
          ret void
        }
        define internal void @allocating(i1 %c) {
          call void @branching(i1 %c)
          br label %later
        later:
          %buffer = alloca [64 x i8]
          call void @use(ptr %buffer)
          ret void
        }
        define void @f(i1 %c) {
          br label %loop
        loop:
          call void @allocating(i1 %c)
          br label %loop
        }
        """;
    assertThat(optimized(text)).containsMatch("@f\\(i1 %c\\) \\{\n\\w+:\n  %buffer = alloca");
  }

  @Test
  void eachPolicyInlinesWhatItSays() {
    String text =
        """
        define void @always() alwaysinline { ret void }
        define void @small() { ret void }
        define void @never() noinline { ret void }
        define void @f() {
          call void @always()
          call void @small()
          call void @never()
          ret void
        }
        """;
    assertThat(body(text, 2, InliningPolicy.ALWAYS_INLINE_ONLY))
        .contains("0:\n  call void @small()");
    assertThat(body(text, 0, InliningPolicy.BY_COST)).contains("0:\n  call void @small()");
    assertThat(optimized(text)).contains("0:\n  call void @never()");
    assertThat(body(text, 0, InliningPolicy.EVERYTHING)).doesNotContain("call");
  }

  @Test
  void recursionIsRefusedOnlyWhenEverythingMustBeInlined() {
    String text =
        "define void @f() {\n call void @g()\n ret void\n}\ndefine void @g() {\n call void @f()\n ret void\n}";
    assertThat(optimized(text)).contains("call void @f()");
    assertThat(assertThrows(IrException.class, () -> compile(text, 0, InliningPolicy.EVERYTHING)))
        .hasMessageThat()
        .containsMatch("test.ll:6:2: error: .*'@f' is recursive");
  }

  @Test
  void aFunctionWithOneCallLosesItsOwnCallsEvenIfATableKeepsIt() {
    String text =
        """
        @table = global ptr @middle
        define internal void @leaf() { fence seq_cst ret void }
        define internal void @middle() { call void @leaf() ret void }
        define void @f() { call void @middle() ret void }
        """;
    String result = IrPrinter.print(compile(text, 0, InliningPolicy.EVERYTHING));
    assertThat(result).contains("@middle() {");
    assertThat(result).doesNotContain("call");
  }

  @Test
  void copiesAreNoWiderThanTheirAlignment() {
    String text =
        """
        define void @f(ptr %%to, ptr %%from) {
          call void @llvm.memcpy.p0.p0.i32(ptr align 16 %%to, ptr align %d %%from, i32 16, i1 true)
          ret void
        }
        """;
    assertThat(optimized(text.formatted(16))).contains("load volatile i64");
    assertThat(optimized(text.formatted(4))).doesNotContain("i64, ptr");
    assertThat(optimized(text.formatted(2))).doesNotContainMatch("volatile i(8|32|64)");
  }

  @Test
  void nothingIsReusedAcrossABarrierOrMovedOutOfItsBranch() {
    String result =
        optimized(
            """
            declare void @barrier() convergent
            declare i32 @vote(i32) convergent willreturn memory(none)
            define i32 @f(ptr %p, i1 %c) {
            entry:
              %before = load i32, ptr %p
              %all = call i32 @vote(i32 %before)
              call void @barrier()
              %after = load i32, ptr %p
              %sum = add i32 %all, %after
              br i1 %c, label %arm, label %join
            arm:
              %some = call i32 @vote(i32 %before)
              br label %join
            join:
              %r = phi i32 [%sum, %entry], [%some, %arm]
              ret i32 %r
            }
            """);
    assertThat(result).contains("%after = load");
    assertThat(result).contains("arm:\n  %some = call");
  }

  @Test
  void onlyWhatNothingReachesIsRemoved() {
    IrModule module =
        compile(
            """
            @unused = internal global ptr @unused
            @table = internal global ptr @listed
            @exported = global i8 0
            define internal void @listed() { ret void }
            define internal void @dead() { call void @dead() ret void }
            define internal ptx_kernel void @kernel() { ret void }
            define linkonce_odr void @annotated() { store i8 0, ptr getelementptr (i8, ptr @table, i32 1) ret void }
            !nvvm.annotations = !{!0}
            !0 = !{ptr @annotated, !"kernel", i32 1}
            """,
            0,
            InliningPolicy.EVERYTHING);
    assertThat(module.globals().stream().map(Global::name))
        .containsExactly("table", "exported", "listed", "kernel", "annotated");
    assertThat(module.function("annotated").entry().first().opcode())
        .isEqualTo(Opcode.GETELEMENTPTR);
  }

  @Test
  void computedJumpsAreRefusedAtTheirLine() {
    String text = "define void @f(ptr %p) {\n  indirectbr ptr %p, []\n}";
    assertThat(assertThrows(IrException.class, () -> optimized(text)))
        .hasMessageThat()
        .startsWith("test.ll:2:3: error: cannot compile 'indirectbr'");
  }

  @Test
  void tenThousandBlocksNeedNoDeepStack() {
    StringBuilder text =
        new StringBuilder("define i32 @f(i32 %x) {\n%v = alloca i32\nbr label %b0\n");
    for (int i = 0; i < 10_000; i++) {
      text.append(
          "b%1$d: store i32 %1$d, ptr %%v switch i32 %%x, label %%b%2$d [i32 %1$d, label %%b10000]\n"
              .formatted(i, i + 1));
    }
    String result = optimized(text + "b10000: %r = load i32, ptr %v ret i32 %r }");
    assertThat(result).doesNotContainMatch("alloca|switch");
  }
}
