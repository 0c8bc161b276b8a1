package dev.jtblgen.mc.select;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.mc.ValueType.F32;
import static dev.jtblgen.mc.ValueType.F64;
import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.I16;
import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.mc.ValueType;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The properties in the table are those that its values have. */
final class OperationTest {
  private static final ValueType NIBBLE = ValueType.integer(4);
  private static final List<BitValue> NIBBLES =
      IntStream.range(0, 16).mapToObj(each -> BitValue.of(NIBBLE, each)).toList();

  private final Samples samples = new Samples(2);

  /** Every value of four bits is tried, so a property that the table lacks is found too. */
  @ParameterizedTest
  @EnumSource(
      names = {
        "ADD", "AND", "MUL", "MULHS", "MULHU", "OR", "ROTL", "ROTR", "SADDSAT", "SDIV", "SHL",
        "SMAX", "SMIN", "SRA", "SREM", "SRL", "SSUBSAT", "SUB", "UADDSAT", "UDIV", "UMAX", "UMIN",
        "UREM", "USUBSAT", "XOR"
      })
  void aBinaryOperationHasExactlyTheLawsThatItStates(Operation operation) {
    assertThat(operation.isCommutative())
        .isEqualTo(forAll((a, b) -> apply(operation, a, b).equals(apply(operation, b, a))));
    assertThat(operation.isAssociative())
        .isEqualTo(forAll((a, b) -> forEach(c -> associates(operation, a, b, c))));
    assertThat(operation.isIdempotent()).isEqualTo(forEach(a -> gives(operation, a, a, a)));
    assertThat(operation.cancelsItself())
        .isEqualTo(forEach(a -> gives(operation, a, a, NIBBLES.get(0))));
    for (BitValue right : NIBBLES) {
      // A rotation by a multiple of the width is one by zero.
      boolean isWholeTurn = operation.name().startsWith("ROT") && !right.isZero();
      assertWithMessage("the identity %s", right)
          .that(operation.isIdentity(right))
          .isEqualTo(!isWholeTurn && forEach(a -> gives(operation, a, right, a)));
      assertWithMessage("%s absorbs", right)
          .that(operation.isAbsorbing(right))
          .isEqualTo(forEach(a -> gives(operation, a, right, right)));
    }
  }

  @ParameterizedTest
  @CsvSource({"i1", "i13", "i32", "i64", "i200", "v4i8"})
  void theLawsHoldAtEveryWidth(String name) {
    ValueType type = ValueType.named(name);
    for (Operation operation : Operation.values()) {
      for (int count = 0; count < 200; count++) {
        BitValue a = samples.next(type);
        BitValue b = samples.next(type);
        if (operation.isAssociative()) {
          assertThat(associates(operation, a, b, samples.next(type))).isTrue();
        }
        if (operation.isIdentity(b) || operation.isAbsorbing(b)) {
          assertThat(apply(operation, a, b)).isEqualTo(operation.isIdentity(b) ? a : b);
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FADD", "FMA", "FMAXIMUM", "FMAXNUM", "FMINIMUM", "FMINNUM", "FMUL"})
  void floatsCommuteAndDoNotAssociate(Operation operation) {
    assertThat(operation.isCommutative()).isTrue();
    assertThat(operation.isAssociative()).isFalse();
    for (int count = 0; count < 500; count++) {
      BitValue a = samples.next(F32);
      BitValue b = samples.next(F32);
      BitValue c = samples.next(F32);
      assertThat(operation.evaluate(F32, a, b, c)).isEqualTo(operation.evaluate(F32, b, a, c));
    }
  }

  @Test
  void doublesAreThoseOfTheJvm() {
    for (int count = 0; count < 3000; count++) {
      BitValue[] operands = {samples.next(F64), samples.next(F64), samples.next(F64)};
      double a = Double.longBitsToDouble(operands[0].bits().longValue());
      double b = Double.longBitsToDouble(operands[1].bits().longValue());
      double c = Double.longBitsToDouble(operands[2].bits().longValue());
      check(Operation.FADD, a + b, operands);
      check(Operation.FSUB, a - b, operands);
      check(Operation.FMUL, a * b, operands);
      check(Operation.FDIV, a / b, operands);
      check(Operation.FREM, a % b, operands);
      check(Operation.FMA, Math.fma(a, b, c), operands);
      check(Operation.FSQRT, Math.sqrt(a), operands);
      check(Operation.FRINT, Math.rint(a), operands);
      check(Operation.FFLOOR, Math.floor(a), operands);
      check(Operation.FCEIL, Math.ceil(a), operands);
      check(Operation.FMINIMUM, Math.min(a, b), operands);
      check(Operation.FMAXIMUM, Math.max(a, b), operands);
    }
  }

  private static void check(Operation operation, double expected, BitValue... operands) {
    assertWithMessage("%s of %s", operation, List.of(operands))
        .that(operation.evaluate(F64, operands))
        .isEqualTo(BitValue.of(F64, Double.doubleToLongBits(expected)));
  }

  @Test
  void onlyWhatIsLeftOpenMayDiffer() {
    BitValue one = single(1);
    BitValue nan = single(Float.NaN);
    BitValue otherNaN = BitValue.of(F32, 0xffc00001);
    BitValue signaling = BitValue.of(F32, 0x7f800001);
    assertThat(Operation.FADD.allows(otherNaN, one, nan)).isTrue();
    assertThat(Operation.FADD.allows(nan, one, one)).isFalse();
    assertThat(Operation.FADD.allows(one, one, nan)).isFalse();
    assertThat(Operation.FABS.allows(otherNaN, nan)).isFalse();
    assertThat(Operation.FMINNUM.allows(single(0), single(0), single(-0f))).isTrue();
    assertThat(Operation.FMINNUM.allows(single(-0f), single(0), single(0))).isFalse();
    assertThat(Operation.FMINIMUM.allows(single(0), single(0), single(-0f))).isFalse();
    assertThat(Operation.FMINNUM.allows(nan, one, signaling)).isTrue();
    assertThat(Operation.FMINNUM.allows(nan, one, nan)).isFalse();
    assertThat(Operation.SETCC.isDefined(I1, one, nan, Condition.SETLT.asValue())).isFalse();
    assertThat(Operation.SETCC.isDefined(I1, one, nan, Condition.SETULT.asValue())).isTrue();

    BitValue five = BitValue.of(I8, 5);
    assertThat(Operation.ANY_EXTEND.allows(BitValue.of(I16, 0x7705), five)).isTrue();
    assertThat(Operation.ANY_EXTEND.allows(BitValue.of(I16, 6), five)).isFalse();
    assertThat(Operation.ZERO_EXTEND.allows(BitValue.of(I16, 0x7705), five)).isFalse();

    // Only the upper lane is shifted too far.
    ValueType pair = I8.times(2);
    BitValue[] shift = {BitValue.of(pair, 0x0101), BitValue.of(pair, 0x0801)};
    assertThat(Operation.SHL.isDefined(pair, shift)).isFalse();
    assertThat(Operation.SHL.allows(BitValue.of(pair, 0x3302), shift)).isTrue();
    assertThat(Operation.SHL.allows(BitValue.of(pair, 0x0003), shift)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "SHL, 3, 8, 0",
    "SRA, -3, 200, -1",
    "UDIV, 3, 0, -1",
    "UREM, 3, 0, 3",
    "SDIV, -3, 0, 1",
    "SREM, -3, 0, -3",
    "SDIV, -128, -1, -128"
  })
  void anUndefinedResultStillHasOneValue(Operation operation, int a, int b, int result) {
    assertThat(operation.isDefined(I8, BitValue.of(I8, a), BitValue.of(I8, b))).isFalse();
    assertThat(apply(operation, BitValue.of(I8, a), BitValue.of(I8, b)))
        .isEqualTo(BitValue.of(I8, result));
  }

  @ParameterizedTest
  @CsvSource({
    "ATOMIC_SWAP, 5, 7, 7",
    "ATOMIC_CMP_SWAP, 5, 5, 9",
    "ATOMIC_CMP_SWAP, 5, 7, 5",
    "ATOMIC_LOAD_ADD, 5, 7, 12",
    "ATOMIC_LOAD_SUB, 5, 7, -2",
    "ATOMIC_LOAD_AND, 6, 3, 2",
    "ATOMIC_LOAD_OR, 6, 3, 7",
    "ATOMIC_LOAD_XOR, 6, 3, 5",
    "ATOMIC_LOAD_MAX, -1, 3, 3",
    "ATOMIC_LOAD_MIN, -1, 3, -1",
    "ATOMIC_LOAD_UMAX, -1, 3, -1",
    "ATOMIC_LOAD_UMIN, -1, 3, 3",
    "ATOMIC_LOAD_UINC_WRAP, 4, 5, 5",
    "ATOMIC_LOAD_UINC_WRAP, 5, 5, 0",
    "ATOMIC_LOAD_UDEC_WRAP, 5, 5, 4",
    "ATOMIC_LOAD_UDEC_WRAP, 0, 5, 5",
    "ATOMIC_LOAD_UDEC_WRAP, 6, 4, 4"
  })
  void anAtomicStoresItsUpdate(Operation operation, int old, int value, int stored) {
    assertThat(operation.updated(word(old), word(value), word(9))).isEqualTo(word(stored));
  }

  @Test
  void whatTouchesMemoryOrHasEffectsHasNoValue() {
    assertThat(Operation.ATOMIC_LOAD_FADD.updated(single(1), single(2))).isEqualTo(single(3));
    for (Operation each : Operation.values()) {
      if (each.readsMemory() || each.hasEffects() || each.isLeaf()) {
        assertThrows(IllegalArgumentException.class, () -> each.evaluate(I32, word(1), word(1)));
      }
      if (each.writesMemory()) {
        assertThat(each.hasEffects()).isTrue();
      }
    }
  }

  @Test
  void conditionsAreInvertedAndSwappedAsTheirValuesSay() {
    List<Condition> onIntegers =
        Stream.of("EQ NE LT LE GT GE ULT ULE UGT UGE".split(" ", -1))
            .map(name -> Condition.valueOf("SET" + name))
            .toList();
    List<Condition> onFloats = IntStream.range(1, 15).mapToObj(Condition::ofOutcomes).toList();
    for (ValueType type : List.of(NIBBLE, F32)) {
      for (Condition each : type.isFloat() ? onFloats : onIntegers) {
        for (int count = 0; count < 200; count++) {
          BitValue a = samples.next(type);
          BitValue b = count % 4 == 0 ? a : samples.next(type);
          assertThat(holds(each.inverse(type.isFloat()), a, b)).isEqualTo(!holds(each, a, b));
          assertThat(holds(each.swapped(), b, a)).isEqualTo(holds(each, a, b));
        }
      }
    }
    assertThat(Condition.SETLT.unsigned()).isEqualTo(Condition.SETULT);
    assertThat(Condition.SETEQ.unsigned()).isEqualTo(Condition.SETEQ);
    assertThat(Condition.SETUGT.withOtherStrictness()).isEqualTo(Condition.SETUGE);
  }

  private static boolean holds(Condition condition, BitValue a, BitValue b) {
    return !Operation.SETCC.evaluate(I1, a, b, condition.asValue()).isZero();
  }

  private static BitValue apply(Operation operation, BitValue a, BitValue b) {
    return operation.evaluate(a.type(), a, b);
  }

  private static boolean gives(Operation operation, BitValue a, BitValue b, BitValue result) {
    return operation.isDefined(a.type(), a, b) && apply(operation, a, b).equals(result);
  }

  private static boolean associates(Operation operation, BitValue a, BitValue b, BitValue c) {
    return apply(operation, apply(operation, a, b), c)
        .equals(apply(operation, a, apply(operation, b, c)));
  }

  private static boolean forEach(Predicate<BitValue> law) {
    return NIBBLES.stream().allMatch(law);
  }

  private static boolean forAll(BiPredicate<BitValue, BitValue> law) {
    return forEach(a -> forEach(b -> law.test(a, b)));
  }

  private static BitValue single(float value) {
    return BitValue.of(F32, Float.floatToRawIntBits(value));
  }

  private static BitValue word(int value) {
    return BitValue.of(I32, value);
  }
}
