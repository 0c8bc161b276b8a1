package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The routines that the ARM example's board supplies for atomics. */
final class ArmAtomicsTest {
  /** The status is the line of the first update that differs from plain arithmetic. */
  private static final String PROGRAM =
      """
      #define A (T)0x89ABCDEFF1E2D3C4
      #define B (T)0x76543210FEDCBA98
      #define CHECK(call, after) { volatile T x[2] = {A, B}; if ((call) != A || x[0] != (T)(after) || x[1] != B) return __LINE__; }
      #define EACH_SIZE(...) { typedef signed char T; __VA_ARGS__ } { typedef short T; __VA_ARGS__ } \\
        { typedef int T; __VA_ARGS__ } { typedef long long T; __VA_ARGS__ }
      int main(void) {
        EACH_SIZE(CHECK(__sync_fetch_and_add(x, B), (unsigned long long)A + B))
        EACH_SIZE(CHECK(__sync_fetch_and_sub(x, B), (unsigned long long)A - B))
        EACH_SIZE(CHECK(__sync_fetch_and_and(x, B), A & B))
        EACH_SIZE(CHECK(__sync_fetch_and_or(x, B), A | B))
        EACH_SIZE(CHECK(__sync_fetch_and_xor(x, B), A ^ B))
        EACH_SIZE(CHECK(__atomic_fetch_nand(x, B, __ATOMIC_SEQ_CST), ~(A & B)))
        EACH_SIZE(CHECK(__atomic_fetch_max(x, B, __ATOMIC_SEQ_CST), A > B ? A : B))
        EACH_SIZE(CHECK(__sync_lock_test_and_set(x, B), B))
        EACH_SIZE(CHECK(__sync_val_compare_and_swap(x, A, B), B))
        EACH_SIZE(CHECK(__sync_val_compare_and_swap(x, A ^ (T)(1ULL << (8 * sizeof(T) - 1)), B), A))
        return 0;
      }
      """;

  @TempDir Path folder;

  @Test
  void eachUpdateOfEachSizeIsRight() throws IOException {
    JccRun arm = JccRun.ofExample(folder, "ARM").write("a.c", PROGRAM).build("-w -O1 ~a.c -o ~a");
    assertThat(arm.status("~a")).isEqualTo(0);
    assertThat(Oracles.run(Oracles.program("qemu-arm"), folder.resolve("a")).status()).isEqualTo(0);
  }
}
