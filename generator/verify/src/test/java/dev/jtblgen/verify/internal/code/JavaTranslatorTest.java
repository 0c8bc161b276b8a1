package dev.jtblgen.verify.internal.code;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.mc.ValueType.I64;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.hooks.Numbers;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.logic.Valuation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

/** The JVM judges the translation: each piece of text stands beside the same code. */
final class JavaTranslatorTest {
  private final JavaTranslator translator = new JavaTranslator(Map.of());
  private final Obligation obligation = new Obligation();
  private final MatchedNode constant =
      new MatchedNode(
          Optional.of(Operation.CONSTANT),
          I64,
          I64,
          List.of(),
          Optional.of(obligation.pool().fresh(I64)));

  private void check(String body, LongUnaryOperator same) {
    Expr translated = translator.transform(body, constant, obligation);

    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      long input = random.nextLong() >> random.nextInt(64) << random.nextInt(1 + round % 64);
      Valuation values = new Valuation(it -> BitValue.of(I64, input));
      assertThat(obligation.gaps().stream().anyMatch(it -> values.holds(it.condition()))).isFalse();
      long found = values.of(translated).bits().longValue();
      assertWithMessage("%s for %s", body, input).that(found).isEqualTo(same.applyAsLong(input));
    }
  }

  @Test
  void operatorsPromoteAndMaskAsInJava() {
    check("return (Imm + 0x800) >> 12 & 0xFFFFF;", x -> (x + 0x800) >> 12 & 0xFFFFF);
    check("return (int) Imm >>> Imm;", x -> (int) x >>> x);
    check("return Imm << (int) Imm ^ 0x80000000;", x -> (x << (int) x) ^ 0x80000000);
    check("return (byte) Imm * (char) Imm - (short) ~Imm;", x -> (byte) x * (char) x - (short) ~x);
    check("return Imm / 7 + -Imm % 5;", x -> x / 7 + -x % 5);
    check(
        "return Imm < 0 || !(Imm <= 99) && Imm != 100 ? 1 : Integer.MIN_VALUE;",
        x -> (x < 0 || x > 100) ? 1 : Integer.MIN_VALUE);
  }

  @Test
  void theMethodsOfTheJdk() {
    check(
        "return Integer.bitCount((int) Imm) + Long.numberOfLeadingZeros(Imm);",
        x -> Integer.bitCount((int) x) + Long.numberOfLeadingZeros(x));
    check(
        "return Integer.numberOfTrailingZeros((int) Imm);",
        x -> Integer.numberOfTrailingZeros((int) x));
    check(
        "return Integer.rotateLeft(77, (int) Imm) ^ Long.rotateRight(Imm, -3);",
        x -> Integer.rotateLeft(77, (int) x) ^ Long.rotateRight(x, -3));
    check(
        "return Long.highestOneBit(Imm) - Long.lowestOneBit(Imm);",
        x -> Long.highestOneBit(x) - Long.lowestOneBit(x));
    check(
        "return Long.reverse(Imm) + Integer.reverseBytes((int) Imm);",
        x -> Long.reverse(x) + Integer.reverseBytes((int) x));
    check(
        "return Math.floorMod(Imm, -7) + Math.max(Math.abs(Imm), 9);",
        x -> Math.floorMod(x, -7) + Math.max(Math.abs(x), 9));
    check(
        "return Long.compareUnsigned(Imm, 5) + 3 * Long.signum(Imm);",
        x -> Long.compareUnsigned(x, 5) + 3L * Long.signum(x));
    check(
        "return Integer.toUnsignedLong((int) Imm) + Long.divideUnsigned(Imm, 3);",
        x -> Integer.toUnsignedLong((int) x) + Long.divideUnsigned(x, 3));
  }

  @Test
  void theFunctionsOfFormulas() {
    check(
        "return Numbers.rotateRight(Imm, Imm >> 3, 12);", x -> Numbers.rotateRight(x, x >> 3, 12));
    check(
        "return Numbers.field(Imm, 3, 9) + Numbers.signExtend(Imm, 5);",
        x -> Numbers.field(x, 3, 9) + Numbers.signExtend(x, 5));
    check(
        "return Numbers.pick(Imm & 3, 10, 20, 30) + Numbers.reverse(Imm, 7);",
        x -> Numbers.pick(x & 3, 10, 20, 30) + Numbers.reverse(x, 7));
  }

  @Test
  void statementsAndLoops() {
    check(
        """
        int count = 0;
        if (Imm > 0) {
          for (int at = 0; at < 32; at += 2) {
            if ((Imm >> at & 3) == 3) return at;
            count++;
          }
        } else count -= Imm;
        return count;
        """,
        x -> {
          for (int at = 0; at < 32 && x > 0; at += 2) {
            if (((x >> at) & 3) == 3) {
              return at;
            }
          }
          return x > 0 ? 16 : (int) -x;
        });
  }

  @Test
  void aLoopWhoseLengthDependsOnTheInput() {
    check(
        "int ones = 0; while (Imm != 0) { Imm &= Imm - 1; ones++; } return ones;", Long::bitCount);
  }

  @Test
  void aNumberThatIsNotTranslatedIsRefused() {
    for (String body :
        List.of(
            "for (int at = 0; at < 9999; at++) Imm++; return Imm;",
            "return Other.of(Imm);",
            "return 1 +;")) {
      assertThrows(
          UndecidedException.class, () -> translator.transform(body, constant, obligation));
    }
  }

  @Test
  void anOperationThatIsNotKnownIsNotTakenForAnotherOne() {
    assertThat(translator.test("return N.is(Operation.CONSTANT);", constant, obligation).isTrue())
        .isTrue();
    assertThat(translator.test("return N.is(Operation.ADD);", constant, obligation).isZero())
        .isTrue();
    assertThat(obligation.gaps()).isEmpty();

    String qualified = "return N.is(" + Operation.class.getName() + ".CONSTANT);";
    assertThat(translator.test(qualified, constant, obligation).constant()).isEmpty();
    assertThat(obligation.gaps()).hasSize(1);
  }

  @Test
  void aConditionThatIsNotTranslatedLeavesAGap() {
    Expr accepts = translator.test("return Imm > 0 && Other.likes(Imm);", constant, obligation);
    assertThat(obligation.gaps().get(0).reason()).contains("Other.likes");
    assertThat(new Valuation(it -> BitValue.of(it.type(), -1)).holds(accepts)).isFalse();
  }
}
