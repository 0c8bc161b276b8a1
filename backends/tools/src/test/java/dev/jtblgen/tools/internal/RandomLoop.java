package dev.jtblgen.tools.internal;

import java.util.List;
import java.util.Random;

/**
 * A counted loop as IR, and what it returns, worked out here. Its counter starts and ends near the
 * edges of its type, and may wrap.
 */
final class RandomLoop {
  static final int TABLE = 1024;

  private static final int FUEL = 20;
  private static final List<String> PREDICATES =
      List.of("ne", "ne", "ne", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge", "eq");

  private final Random random;
  private final int bits;
  private final long step;
  private final long start;
  private final long bound;
  private final long scale;
  private final long factor;
  private final String predicate;
  private final boolean testsNext;
  private final boolean loads;
  private final boolean multiplies;
  private final boolean addsCounter;
  private final int returned;
  private final String guard;
  private final long guardBound;
  private boolean needsFuel;
  private boolean overflows;
  private boolean carries;

  RandomLoop(Random random, int pointerBits) {
    this.random = random;
    bits = pick(8, 16, 32, 64, pointerBits, pointerBits, pointerBits, pointerBits);
    step = pick(1, 1, 1, -1, -1, -1, 2, -2, 3, -4);
    long edge = pick(0L, 0L, 1L << (bits - 1), random.nextLong());
    start = wrap(edge + random.nextInt(13) - 6);
    long lap = pick(0L, 0L, 0L, 1L << (bits - 1), 1L << (bits - 2));
    bound = wrap(start + step * (random.nextInt(9) - 1) + pick(0, 0, 0, 1, -1) + lap);
    scale = pick(1, 1, 2, -1, 3);
    factor = wrap(pick(2L, 3L, -6L, 1L << (bits - 2), random.nextLong()));
    predicate = PREDICATES.get(random.nextInt(PREDICATES.size()));
    testsNext = random.nextBoolean();
    loads = random.nextInt(4) > 0;
    multiplies = random.nextInt(3) == 0;
    addsCounter = random.nextInt(4) == 0;
    returned = pick(0, 0, 0, 1, 2, 3);
    guard = PREDICATES.get(random.nextInt(PREDICATES.size()));
    guardBound = wrap(pick(0L, bound, bound - step, bound + step));
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private long wrap(long value) {
    return value << (Long.SIZE - bits) >> (Long.SIZE - bits);
  }

  static int element(int index) {
    return (short) (index * index * 31 + 7);
  }

  private static boolean holds(String relation, long left, long right) {
    // Both are extended with their signs, which keeps their order without signs too.
    int order =
        relation.startsWith("u") ? Long.compareUnsigned(left, right) : Long.compare(left, right);
    return switch (relation.substring(relation.length() - 2)) {
      case "eq" -> order == 0;
      case "ne" -> order != 0;
      case "lt" -> order < 0;
      case "le" -> order <= 0;
      case "gt" -> order > 0;
      default -> order >= 0;
    };
  }

  private long run(boolean isGuarded) {
    if (isGuarded && !holds(guard, start, guardBound)) {
      return 1;
    }
    long sum = 0;
    long counter = start;
    for (int trip = 0; ; trip++) {
      if (trip == FUEL) {
        needsFuel = true;
        return wrap(sum + (returned == 0 ? 0 : counter + returned));
      }
      int index = (int) (wrap((counter - start) * scale) + TABLE / 2);
      sum = (sum << 1) ^ (loads ? element(index) + element(index + 1) : 0);
      sum += (multiplies ? counter * factor : 0) + (addsCounter ? counter : 0);
      long next = wrap(counter + step);
      if (!holds(predicate, testsNext ? next : counter, bound)) {
        noteFlags(counter, next, testsNext || returned == 2);
        return wrap(sum + List.of(0L, counter, next, counter + 5).get(returned));
      }
      noteFlags(counter, next, true);
      counter = next;
    }
  }

  /** A step that nothing looks at may break its promises. */
  private void noteFlags(long counter, long next, boolean isSeen) {
    overflows |= isSeen && (next < counter) != (step < 0);
    carries |= isSeen && Long.compareUnsigned(next, counter) < 0;
  }

  /** Defines {@code i1 @checkNUMBER()}. */
  String text(int number) {
    boolean isGuarded = random.nextBoolean();
    long expected = run(isGuarded);
    String first = isGuarded || random.nextBoolean() ? "%start" : "" + start;
    String fuel =
        needsFuel || random.nextInt(4) == 0
            ? "%dry = icmp eq i8 %fuel, " + FUEL + "\n  br i1 %dry, label %early, label %body"
            : "br i1 false, label %early, label %body";
    return """
        define T @loopNUMBER(T %start, T %bound, T %factor) noinline ATTRIBUTE {
        entry:
          %enters = ENTERS
          br i1 %enters, label %loop, label %end
        loop:
          %i = phi T [FIRST, %entry], [%next, %body]
          %sum = phi T [0, %entry], [%total, %body]
          %fuel = phi i8 [0, %entry], [%used, %body]
          DRY
        body:
          %next = add FLAGS T %i, STEP
          %used = add i8 %fuel, 1
          %moved = sub T %i, FIRST
          %index = mul T %moved, SCALE
          %middle = getelementptr inbounds i16, ptr @table, i16 512
          %at = getelementptr inbounds i16, ptr %middle, T %index
          %after = getelementptr inbounds i16, ptr %at, i16 1
          %a = load i16, ptr %at
          %b = load i16, ptr %after
          %wideA = sext i16 %a to i128
          %wideB = sext i16 %b to i128
          %cutA = trunc i128 %wideA to T
          %cutB = trunc i128 %wideB to T
          %both = add T %cutA, %cutB
          %twice = shl T %sum, 1
          %mixed = xor T %twice, LOADED
          %product = mul T %i, MULTIPLIER
          %more = add T %mixed, PRODUCT
          %total = add T %more, COUNTER
          %again = icmp PREDICATE T TESTED, LIMIT
          br i1 %again, label %loop, label %done
        early:
          %seen = add T %i, RETURNED
          %partial = add T %sum, SEEN
          br label %end
        done:
          %beyond = add T %i, 5
          %whole = add T %total, LAST
          br label %end
        end:
          %result = phi T [1, %entry], [%partial, %early], [%whole, %done]
          ret T %result
        }
        define i1 @checkNUMBER() {
          %got = call T @loopNUMBER(ARGUMENTS)
          %good = icmp eq T %got, EXPECTED
          ret i1 %good
        }
        """
        .replace("ATTRIBUTE", pick("", "", "", "optsize"))
        .replace("ENTERS", isGuarded ? "icmp " + guard + " T %start, " + guardBound : "or i1 1, 1")
        .replace("DRY", fuel)
        .replace("FLAGS", (overflows ? "" : "nsw") + (carries ? "" : " nuw"))
        .replace("FIRST", first)
        .replace("STEP", "" + step)
        .replace("SCALE", "" + scale)
        .replace("LOADED", loads ? "%both" : "0")
        .replace("MULTIPLIER", pick("%factor", "" + factor))
        .replace("PRODUCT", multiplies ? "%product" : "0")
        .replace("COUNTER", addsCounter ? "%i" : "0")
        .replace("PREDICATE", predicate)
        .replace("TESTED", testsNext ? "%next" : "%i")
        .replace("LIMIT", pick("%bound", "" + bound, "" + bound))
        .replace("RETURNED", "" + returned)
        .replace("SEEN", returned == 0 ? "0" : "%seen")
        .replace("LAST", List.of("0", "%i", "%next", "%beyond").get(returned))
        .replace("ARGUMENTS", "T %d, T %d, T %d".formatted(start, bound, factor))
        .replace("EXPECTED", "" + expected)
        .replace("NUMBER", "" + number)
        .replaceAll("\\bT\\b", "i" + bits);
  }
}
