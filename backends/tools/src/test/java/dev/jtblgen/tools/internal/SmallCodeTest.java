package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shared copies, gathered loads, inlining, and what {@code -Os} changes in them. */
final class SmallCodeTest {
  private static final Path COPIES =
      Oracles.root().resolve("backends/tools/src/test/machines/copies.c");
  private static final String CALLS =
      """
      define i32 @mix(i32 %x) {
        %a = mul i32 %x, %x
        %b = xor i32 %a, 77
        %c = mul i32 %b, %x
        %d = add i32 %c, 5
        %e = mul i32 %d, %a
        ret i32 %e
      }
      define i32 @twice(i32 %x) {
      entry:
        %first = call i32 @mix(i32 %x)
        br label %loop
      loop:
        %value = phi i32 [%first, %entry], [%next, %loop]
        %next = call i32 @mix(i32 %value)
        %again = icmp ugt i32 %next, 9
        br i1 %again, label %loop, label %done
      done:
        ret i32 %next
      }
      """;

  @TempDir Path folder;

  private String compile(String ir, String level) throws IOException {
    Path description = JccRun.ofExample(folder, "RV32").write("a.ll", ir).description();
    Tool run = Tool.run(folder, "jllc --td " + description + " " + level + " ~a.ll");
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  private static long calls(String assembly) {
    return assembly.lines().filter(line -> line.matches("\\s+call\\s+mix")).count();
  }

  @ParameterizedTest
  @CsvSource({"RV32, -Os", "ARM, -O2", "PowerPC, -Os", "MSP430, -Os"})
  void copiesAndGatheredBytesAreRight(String machine, String level) {
    JccRun run = JccRun.ofExample(folder, machine).build(level + " " + COPIES + " -o ~p");
    assertThat(run.status("~p")).isEqualTo(0);
  }

  @Test
  void placesShareALoopAndBytesALoad() throws IOException {
    String assembly =
        JccRun.ofExample(folder, "ARM").build("-O2 -S " + COPIES + " -o ~a.s").read("a.s");
    assertThat(assembly).containsMatch("(?m)^move_up:[^:]*\\sbl?\\s+__memmove_by_4");
    assertThat(assembly).containsMatch("(?m)^big:\\s+ldr\\s.*\\s+rev\\s");
  }

  @Test
  void aCopyDoesNotShareTheLoopOfOneWithANarrowerLength() throws IOException {
    String copy =
        """
        define void @NAME(ptr %to, ptr %from, TYPE %length) {
          call void @llvm.memcpy.p0.p0.TYPE(ptr %to, ptr %from, TYPE %length, i1 false)
          ret void
        }
        """;
    String narrow = copy.replace("NAME", "narrow").replace("TYPE", "i8");
    String word = copy.replace("NAME", "word").replace("TYPE", "i32");
    String wide = copy.replace("NAME", "wide").replace("TYPE", "i64");
    assertThat(compile(narrow + word, "-O2")).doesNotContain("__memcpy");
    assertThat(compile(wide + word, "-O2")).contains("__memcpy");
  }

  @ParameterizedTest
  @CsvSource({"-O2, ''", "-Os, ''", "-O1, alwaysinline"})
  void aFunctionInItsOwnSectionKeepsTheLoopsOfInlinedHelpers(String level, String attribute)
      throws IOException {
    String ir =
        """
        define internal void @inner(ptr %to, ptr %from, i32 %length) ATTRIBUTE {
          call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 %length, i1 false)
          ret void
        }
        define internal void @outer(ptr %to, ptr %from, i32 %length) ATTRIBUTE {
          call void @inner(ptr %to, ptr %from, i32 %length)
          ret void
        }
        define void @boot(ptr %to, ptr %from, i32 %length) section ".boot" {
          call void @outer(ptr %to, ptr %from, i32 %length)
          ret void
        }
        define void @other(ptr %to, ptr %from, i32 %length) {
          call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %from, i32 %length, i1 false)
          ret void
        }
        """;
    String assembly = compile(ir.replace("ATTRIBUTE", attribute), level);
    String boot = assembly.substring(assembly.indexOf("boot:"), assembly.indexOf(".size boot"));
    assertThat(boot).doesNotContainMatch("call|tail");
    assertThat(boot).contains("\tsb\t");
    assertThat(assembly).containsMatch("other:[^:]*__memcpy_by_1");
  }

  @Test
  void aFunctionIsCopiedOnlyIntoALoopAndNeverForSize() throws IOException {
    assertThat(calls(compile(CALLS, "-O2"))).isEqualTo(1);
    String small = compile(CALLS, "-Os");
    assertThat(calls(small)).isEqualTo(2);
    assertThat(compile(CALLS.replace("%x) {", "%x) minsize {"), "-O2")).isEqualTo(small);
  }
}
