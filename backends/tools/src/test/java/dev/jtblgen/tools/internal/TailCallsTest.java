package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TailCallsTest {
  private static final String RV32 = "RV32Calls.td";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"RV32Calls.td, RISCV32, 2", "I386.td, I386, 2", "Mips.td, MIPS, 0"})
  void aMillionDemandedTailCallsNeedNoStack(String description, Platform platform, int level)
      throws IOException {
    CrossTools tools = new CrossTools(platform, folder);
    Path module = CallsAgreeTest.MACHINES.resolve("tail-calls.ll");
    assertThat(tools.run(tools.assemble(CallsAgreeTest.compile(description, module, level))))
        .isEqualTo(expected());
  }

  /** What tail-calls.ll reports. */
  private static String expected() {
    int[] v = {1, 2, 3, 5, 6, 7, 8, 9};
    long d = 4;
    for (int n = 1_000_000; n > 0; n--) {
      v = new int[] {v[7] + n, v[0], v[1], v[2], v[3], v[4], v[6], v[5]};
      d += Integer.toUnsignedLong(v[3]);
    }
    return "%016x\n%016x\n%016x\n%016x\n"
        .formatted(d, Integer.toUnsignedLong((v[0] ^ v[7]) + v[5]), 5 + 7 * 500_001, 1_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true | i32 @f(i32 %a) | %r = tail call i32 @g(i32 %a); ret i32 %r",
        "true | i32 @f(i32 %a) | %r = call i32 @g(i32 %a); ret i32 %r",
        "true | void @f(i32 %a) | %r = tail call i32 @g(i32 %a); ret void",
        "true | i32 @f(i1 %c) | br i1 %c, label %a, label %b; a: %r = tail call i32 @g(i32 1);"
            + " br label %b; b: %p = phi i32 [0, %0], [%r, %a]; ret i32 %p",
        "false | i32 @f(i32 %a) | %r = notail call i32 @g(i32 %a); ret i32 %r",
        "false | i32 @f(i32 %a) | %r = tail call i32 @g(i32 %a); ret i32 %a",
        "false | i32 @f(i32 %a) \"disable-tail-calls\"=\"true\" | %r = tail call i32 @g(i32 %a); ret i32 %r",
        "false | i32 @f() | %m = alloca i32; %r = call i32 @g(ptr %m); ret i32 %r",
        "false | i32 @f(ptr byval(i32) %m) | %r = call i32 @g(ptr %m); ret i32 %r",
        "false | i32 @f(i128 %a) | %r = tail call i32 @g(i128 1); ret i32 %r",
        "false | zeroext i8 @f() | %r = tail call signext i8 @g(); ret i8 %r",
        "false | void @f() | %r = tail call [4 x i32] @g(); ret void",
        "false | void @f([9 x i32] %a) | tail call void @g([9 x i32] %a, i32 0); ret void",
        "true | void @f([9 x i32] %a) | tail call void @g([9 x i32] zeroinitializer); ret void",
        "false | preserve_mostcc void @f() | tail call void @g(); ret void",
        "true | void @f() | tail call preserve_mostcc void @g(); ret void"
      })
  void aCallIsAJumpWhereThatIsSafe(boolean isJump, String header, String body) {
    JllcRun run = CallsAgreeTest.run(RV32, module(header, body), "-O1", "-");
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).contains(isJump ? "tail\tg" : "call\tg");
    assertWithMessage("at level 0")
        .that(CallsAgreeTest.run(RV32, module(header, body), "-O0", "-").output())
        .contains("call\tg");
  }

  @Test
  void aDemandedTailCallThatCannotBeAJumpIsRefusedWithItsCause() {
    String variadic =
        module("void @f(i32 %a, ...)", "musttail call void (i32, ...) @g(i32 %a); ret void");
    assertThat(CallsAgreeTest.run(RV32, variadic, "-O2", "-").errors())
        .containsMatch(":3:\\d+: error: .*cannot be a jump: a variadic function");
  }

  @Test
  void aJumpToAVariadicFunctionKeepsTheCountRegister() throws IOException {
    Path description =
        Files.writeString(
            folder.resolve("Counting.td"),
            """
            include "I386.td"
            include "jtblgen/VaList.td"
            def Row : VaRegisters<f64, [XMM0, XMM1]>;
            def : VaList<[VaCount<i32, Row>, VaSaveArea<Row>, VaNextOnStack]> {
              let CallerCounts = Row;
              let CountRegister = EAX;
            }
            """);
    JllcRun run =
        JllcRun.jllc(
            module("void @f(ptr %g)", "tail call void (i32, ...) %g(i32 1); ret void"),
            "--td=" + description,
            "-I" + CallsAgreeTest.MACHINES,
            "-O2");
    assertThat(run.output()).contains("movl $0, %eax\n\tjmpl *%ecx");
  }

  private static String module(String header, String body) {
    return "declare void @g()\ndefine %s {\n%s\n}\n".formatted(header, body.replace(";", "\n"));
  }
}
