package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IntervalTest {
  private static final int SLOTS = 60;

  @Test
  void segmentsInAnyOrderGiveWhatATableOfSlotsGives() {
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      int[] first = new int[SLOTS];
      int[] second = new int[SLOTS];
      Interval one = fill(first, random);
      Interval other = fill(second, random);
      assertHolds(one, first);
      boolean conflicts = false;
      for (int slot = 0; slot < SLOTS; slot++) {
        conflicts |=
            first[slot] != Interval.DEAD
                && second[slot] != Interval.DEAD
                && first[slot] != second[slot];
      }
      assertThat(one.conflictsWith(other)).isEqualTo(conflicts);

      int start = random.nextInt(SLOTS);
      int end = start + 1 + random.nextInt(SLOTS - start);
      Interval part = new Interval();
      part.addWithin(one, start, end);
      Arrays.fill(first, 0, start, Interval.DEAD);
      Arrays.fill(first, end, SLOTS, Interval.DEAD);
      assertHolds(part, first);
    }
  }

  private static Interval fill(int[] values, Random random) {
    Arrays.fill(values, Interval.DEAD);
    Interval interval = new Interval();
    for (int left = random.nextInt(20); left > 0; left--) {
      int start = random.nextInt(SLOTS);
      int end = Math.min(SLOTS, start + 1 + random.nextInt(8));
      int value = random.nextInt(3) - 1;
      if (Arrays.stream(values, start, end).allMatch(old -> old == Interval.DEAD || old == value)) {
        Arrays.fill(values, start, end, value);
        interval.add(start, end, value);
      }
    }
    return interval;
  }

  private static void assertHolds(Interval interval, int[] values) {
    assertThat(IntStream.range(0, SLOTS).map(interval::valueAt).toArray()).isEqualTo(values);
    IntPredicate isLive = slot -> slot >= 0 && slot < SLOTS && values[slot] != Interval.DEAD;
    assertThat(interval.bounds())
        .isEqualTo(
            IntStream.rangeClosed(0, SLOTS)
                .filter(slot -> isLive.test(slot) != isLive.test(slot - 1))
                .toArray());
  }
}
