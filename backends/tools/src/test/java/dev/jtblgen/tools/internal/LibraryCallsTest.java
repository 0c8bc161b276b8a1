package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.CrossTools;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.testing.internal.Platform;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** fp128, C's math and long copies go to the platform's libraries. */
class LibraryCallsTest {
  private static final String RV32 = "RV32Calls.td";

  @TempDir Path folder;

  @Test
  void resultsAreThoseOfClangsCode() throws IOException {
    Path libc = Oracles.installed("/usr/lib/picolibc/riscv64-unknown-elf/lib/rv32im/ilp32/libc.a");
    CrossTools tools = new CrossTools(Platform.RISCV32, folder);
    Path source = CallsAgreeTest.MACHINES.resolve("library.c");
    String expected = tools.run(tools.object(source, "-fno-math-errno"), libc);
    assertThat(expected.lines().distinct().count()).isGreaterThan(150);
    for (int level : new int[] {0, 2}) {
      Path ir = tools.ir(source, "-fno-math-errno", "-O" + level);
      String assembly = CallsAgreeTest.compile(RV32, ir, level);
      assertThat(assembly).doesNotContain("__jtblgen");
      assertThat(tools.run(tools.assemble(assembly), libc)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "f | double | call double @llvm.sin.f64(double %x) | sin",
        "f | half | call half @llvm.exp.f16(half %x) | expf",
        "f | <2 x float> | frem <2 x float> %x, %x | fmodf",
        "f | fp128 | call fp128 @llvm.roundeven.f128(fp128 %x) | nearbyintl",
        "floorf | float | call float @llvm.floor.f32(float %x) | __addsf3"
      })
  void anOperationCallsItsFunctionButNotFromInsideIt(
      String name, String type, String operation, String callee) {
    String output =
        compile(
            "define %s @%s(%1$s %%x) {\n%%r = %s\nret %1$s %%r\n}"
                .formatted(type, name, operation));
    assertThat(output).containsMatch("(call|tail)\t" + callee + "\n");
    assertThat(output).doesNotContainMatch("(call|tail)\t" + name + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "f, i32 17, false, true",
    "f, i32 %n, false, true",
    "f, i32 16, false, false",
    "f, i32 17, true, false",
    "helper, i32 %n, false, false"
  })
  void onlyALongCopyOutsideTheLibraryIsACall(
      String name, String length, boolean isVolatile, boolean isCall) {
    String output =
        compile(
            """
            define ptr @%s(ptr %%p, ptr %%q, i32 %%n) noinline {
              call void @llvm.memcpy.p0.p0.i32(ptr %%p, ptr %%q, %s, i1 %s)
              ret ptr %%p
            }
            """
                    .formatted(name, length, isVolatile)
                + (name.equals("helper")
                    ? """
                    define ptr @memcpy(ptr %p, ptr %q, i32 %n) {
                      %r = call ptr @helper(ptr %p, ptr %q, i32 %n)
                      ret ptr %r
                    }
                    """
                    : ""));
    assertThat(output.contains("call\tmemcpy")).isEqualTo(isCall);
  }

  private static String compile(String module) {
    JllcRun run = CallsAgreeTest.run(RV32, module, "-O2", "-");
    assertThat(run.errors()).isEmpty();
    return run.output();
  }
}
