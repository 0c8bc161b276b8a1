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
  void guardedAccessesShareOneAddress() {
    String ir =
        """
        define void @f(ptr addrspace(1) %p, i32 %i, i1 %a, i1 %b) {
          br i1 %a, label %first, label %between
        first:
          %x = sext i32 %i to i64
          %q = getelementptr i32, ptr addrspace(1) %p, i64 %x
          store i32 1, ptr addrspace(1) %q
          br label %between
        between:
          br i1 %b, label %second, label %done
        second:
          %j = add nsw i32 %i, 32
          %y = sext i32 %j to i64
          %r = getelementptr i32, ptr addrspace(1) %p, i64 %y
          store i32 2, ptr addrspace(1) %r
          br label %done
        done:
          ret void
        }
        """;
    assertThat(found("mul\\.wide|bra|st\\.", ir))
        .containsExactly("mul.wide", "bra", "st.", "bra", "st.")
        .inOrder();
  }

  @Test
  void onlyAssemblyWithoutEffectsIsShared() {
    String ir =
        """
        define i32 @f(i32 %x) {
          %a = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %x) memory(none)
          %b = call i32 asm "brev.b32 $0, $1;", "=r,r"(i32 %x) memory(none)
          %c = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"() memory(none)
          %d = call i32 asm sideeffect "mov.u32 $0, %clock;", "=r"() memory(none)
          %ab = mul i32 %a, %b
          %cd = sub i32 %d, %c
          %r = add i32 %ab, %cd
          ret i32 %r
        }
        """;
    assertThat(found("brev|%clock", ir)).containsExactly("brev", "%clock", "%clock");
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
