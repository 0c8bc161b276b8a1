package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the size of ptxas's code depends on, and running it cannot show. */
class PtxShapeTest {
  private static List<String> found(String pattern, String ir) {
    String ptx = Configuration.CUDA.compile(ir, 2);
    return Pattern.compile(pattern).matcher(ptx).results().map(it -> it.group()).toList();
  }

  @Test
  void loopsStayTogetherBeforeTheirExitsAndOnlyTheMarkedOneIsKeptRolled() {
    String ir =
        """
        define void @f(ptr %p, i1 %a, i1 %b, i1 %c) {
          br label %outer
        exit:
          store volatile i32 105, ptr %p
          ret void
        early:
          store volatile i32 106, ptr %p
          ret void
        latch:
          store volatile i32 104, ptr %p
          br i1 %a, label %exit, label %outer
        outer:
          store volatile i32 101, ptr %p
          br label %inner
        inner:
          store volatile i32 102, ptr %p
          br i1 %b, label %early, label %rest
        rest:
          store volatile i32 103, ptr %p
          br i1 %c, label %latch, label %inner, !llvm.loop !0
        }
        !0 = distinct !{!0, !1}
        !1 = !{!"llvm.loop.unroll.disable"}
        """;
    assertThat(found("10\\d|:\\s+\\.pragma \"nounroll\"", ir))
        .containsExactly("101", ":\n\t.pragma \"nounroll\"", "102", "103", "104", "105", "106")
        .inOrder();
  }

  @Test
  void conditionsAreCombinedInPredicates() {
    String ir =
        """
        define i32 @f(i32 %x, i32 %y) {
          %a = icmp slt i32 %x, 5
          %b = icmp slt i32 %y, 6
          %c = icmp eq i32 %x, %y
          %both = select i1 %a, i1 %b, i1 false
          %any = select i1 %both, i1 true, i1 %c
          %r = select i1 %any, i32 %x, i32 %y
          ret i32 %r
        }
        """;
    assertThat(found("selp|\\w+\\.pred", ir))
        .containsExactly("and.pred", "or.pred", "selp")
        .inOrder();
  }

  @Test
  void onlyAnUnknownDivisorNeedsADivision() {
    String ir =
        """
        define i64 @f(i64 %x, i64 %y) {
          %a = sdiv i64 %x, 10
          %b = urem i64 %a, %y
          ret i64 %b
        }
        """;
    assertThat(found("(mul\\.hi|div|rem)\\.\\w+", ir)).containsExactly("mul.hi.s64", "rem.u64");
  }

  @Test
  void ptxasMayFuseOnlyWhatTheIrAllows() {
    String ir =
        """
        define float @f(float %x, float %y) {
          %a = fmul contract float %x, %y
          %b = fsub contract float %a, %x
          %c = fmul float %b, %y
          %d = fsub float %c, %x
          ret float %d
        }
        """;
    assertThat(found("(mul|sub)[.\\w]+", ir))
        .containsExactly("mul.f32", "sub.f32", "mul.rn.f32", "sub.rn.f32")
        .inOrder();
  }
}
