package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Allocas share their room only if they are never alive together. */
class StackSlotsTest {
  /** In a body, +a starts the lifetime of %a and uses it, and -a ends that lifetime. */
  private static String module(String body) {
    return """
        declare void @use(ptr)
        define internal void @first() alwaysinline {
          %own = alloca [100 x i8], align 4
          call void @use(ptr %own)
          ret void
        }
        define internal void @second(ptr %given) alwaysinline {
          %own = alloca [100 x i8], align 4
          call void @llvm.lifetime.end.p0(ptr %given)
          call void @use(ptr %own)
          ret void
        }
        define void @f(i1 %flag) {
          %a = alloca [100 x i8], align 4
          %b = alloca [100 x i8], align 4
          %c = alloca [40 x i8], align 4
          %d = alloca [40 x i8], align 16
        """
        + body.replaceAll("\\+([a-d])", "call void @llvm.lifetime.start.p0(ptr %$1);!$1")
            .replaceAll("-([a-d])", "call void @llvm.lifetime.end.p0(ptr %$1)")
            .replaceAll("!([a-d])", "call void @use(ptr %$1)")
            .replace(';', '\n')
        + "\nret void\n}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          100 | +a; -a; +b; -b
          200 | +a; +b; -a; -b
          100 | +a; -a; +c; +d; -c; -d
          200 | +a; +b; -b
          200 | !a; -a; +b; -b
          200 | +a; -a; +b; +a; -a; -b
          100 | +a; +a; -a; -a; +b; -b; +a
          100 | br i1 %flag, label %x, label %y; x:; +a; br label %z; y:; +b; br label %z; z:
          200 | +a; br i1 %flag, label %x, label %y; x:; -a; br label %y; y:; +b; -b; -a
          100 | br label %x; x:; +a; -a; +b; -b; br i1 %flag, label %x, label %y; y:
          200 | br label %x; x:; +a; -a; +b; br i1 %flag, label %x, label %y; y:; -b
          200 | +a; -a; +b; %e = select i1 %flag, ptr %a, ptr %b; +e; !a; -b
          100 | call void @first(); +a; -a; call void @first()
          200 | +a; call void @first(); -a
          200 | +a; call void @second(ptr %a); -a
          """)
  void theFrameHasTheBytesThatAreAliveTogether(int bytes, String body) {
    String text = body.replace("+e", "call void @llvm.lifetime.start.p0(ptr %e)");
    assertThat(Configuration.CUDA.compile(module(text), 2))
        .contains("__local_depot[" + bytes + "]");
  }

  /** Each array holds its number while it is alive, and the sum of all reads is known. */
  @Test
  void randomLifetimesKeepTheirContents() {
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      StringBuilder body = new StringBuilder();
      int[] sizes = random.ints(8, 1, 30).toArray();
      for (int at = 0; at < sizes.length; at++) {
        body.append(
            "%%a%d = alloca [%d x i8], align %d\n"
                .formatted(at, sizes[at], 1 << random.nextInt(4)));
      }
      BitSet alive = new BitSet();
      long expected = 0;
      body.append("%sum0 = add i64 0, 0\n");
      int reads = 0;
      for (int step = 0; step < 24; step++) {
        int at = alive.cardinality() > 2 ? alive.nextSetBit(0) : random.nextInt(sizes.length);
        if (!alive.get(at)) {
          body.append(
              """
              call void @llvm.lifetime.start.p0(i64 %2$d, ptr %%a%1$d)
              call void @llvm.memset.p0.i32(ptr %%a%1$d, i8 %1$d, i32 %2$d, i1 true)
              """
                  .formatted(at, sizes[at]));
        } else {
          body.append(
              """
              %%v%3$d = load volatile <%2$d x i8>, ptr %%a%1$d, align 1
              %%w%3$d = zext <%2$d x i8> %%v%3$d to <%2$d x i64>
              %%t%3$d = call i64 @llvm.vector.reduce.add.v%2$di64(<%2$d x i64> %%w%3$d)
              %%sum%4$d = add i64 %%sum%3$d, %%t%3$d
              call void @llvm.lifetime.end.p0(i64 %2$d, ptr %%a%1$d)
              """
                  .formatted(at, sizes[at], reads, ++reads));
          expected += (long) at * sizes[at];
        }
        alive.flip(at);
      }
      body.append("store i64 %sum" + reads + ", ptr addrspace(1) %out");
      Configuration target = round % 4 == 0 ? Configuration.TAHITI : Configuration.CUDA;
      assertThat(Elementwise.run(target.machine(2), body.toString(), "", List.of(new long[1]), 1))
          .isEqualTo(new long[] {expected});
    }
  }
}
