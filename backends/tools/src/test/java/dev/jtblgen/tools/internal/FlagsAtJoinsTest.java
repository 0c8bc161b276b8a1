package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Paths that meet may answer one question by different instructions. */
class FlagsAtJoinsTest {
  @Test
  void aComparisonOnOnePathAndASubtractionOnTheOtherBothTellEquality() {
    String module =
        """
        define i32 @f(ptr %p, i32 %a, i32 %b) {
        entry:
          %less = icmp slt i32 %a, %b
          br i1 %less, label %join, label %again
        again:
          %c = sub i32 %b, %a
          store volatile i32 %c, ptr %p
          br label %join
        join:
          %same = icmp eq i32 %a, %b
          %d = select i1 %same, i32 7, i32 %a
          ret i32 %d
        }
        """;
    Path description = Oracles.root().resolve("backends/tools/src/test/machines/I386Flags.td");
    JllcRun run = JllcRun.jllc(module, "--td", description.toString());
    assertThat(run.errors()).isEmpty();
    assertThat(run.output()).containsMatch("(?s)cmpl.*jl .*subl((?!cmpl).)*cmovel");
  }
}
