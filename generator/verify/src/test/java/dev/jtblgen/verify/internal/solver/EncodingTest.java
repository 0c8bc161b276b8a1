package dev.jtblgen.verify.internal.solver;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.mc.ValueType.F16;
import static dev.jtblgen.mc.ValueType.F32;
import static dev.jtblgen.mc.ValueType.F64;
import static dev.jtblgen.mc.ValueType.I1;
import static dev.jtblgen.mc.ValueType.I16;
import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;
import static dev.jtblgen.mc.ValueType.I8;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.BitValue;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.testing.internal.Oracles;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Valuation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Expressions, and both of their encodings, must agree with the table of operations. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class EncodingTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 1);
  private static final long LIMIT = 100_000_000;
  private static final ValueType V4I8 = I8.times(4);
  private static final ValueType BF16 = ValueType.named("bf16");
  private static final List<ValueType> INTEGERS =
      List.of(I1, ValueType.integer(5), I32, ValueType.integer(128), V4I8);
  private static final List<ValueType> FLOATS =
      List.of(F16, BF16, F32, F64, ValueType.named("f128"));

  private Z3 z3;

  @BeforeAll
  void start() {
    z3 = new Z3(Oracles.program("z3"));
  }

  @AfterAll
  void stop() {
    if (z3 != null) {
      z3.close();
    }
  }

  static Stream<Operation> operations() {
    return Arrays.stream(Operation.values()).filter(Operation::hasValue);
  }

  /** The type of the result, and then those of the operands. */
  private static List<List<ValueType>> signatures(Operation operation) {
    return switch (operation) {
      case ABS, BITREVERSE, CTLZ, CTPOP, CTTZ -> uniform(INTEGERS, 1);
      case BSWAP -> uniform(List.of(I16, I64), 1);
      case FSHL, FSHR -> uniform(INTEGERS, 3);
      case FABS, FNEG, FSQRT, FCEIL, FFLOOR, FRINT, FROUND, FTRUNC -> uniform(FLOATS, 1);
      case FMA -> uniform(FLOATS, 3);
      case SELECT, BRANCHING_SELECT ->
          List.of(List.of(I32, I1, I32, I32), List.of(F32, I8, F32, F32));
      case VSELECT -> List.of(List.of(V4I8, I1.times(4), V4I8, V4I8));
      case SETCC ->
          Stream.of(I8, F16, F64).map(it -> List.of(it.equals(F16) ? I32 : I1, it, it)).toList();
      case ANY_EXTEND, SIGN_EXTEND, ZERO_EXTEND ->
          List.of(List.of(I32, I1), List.of(I64, I8), List.of(I16.times(4), V4I8));
      case SIGN_EXTEND_INREG -> List.of(List.of(I32, I32, I8));
      case TRUNCATE -> List.of(List.of(I1, I32), List.of(I8, I64));
      case FP_EXTEND -> List.of(List.of(F32, F16), List.of(F32, BF16), List.of(F64, F32));
      case FP_ROUND -> List.of(List.of(F16, F32), List.of(BF16, F32), List.of(F32, F64));
      case FP_TO_SINT, FP_TO_UINT ->
          List.of(
              List.of(I1, F32),
              List.of(I8, F16),
              List.of(I32, F16),
              List.of(I32, F32),
              List.of(I32, F64),
              List.of(I64, F64));
      case SINT_TO_FP, UINT_TO_FP ->
          List.of(List.of(F32, I1), List.of(F16, I32), List.of(F32, I64), List.of(F64, I32));
      case BITCAST -> List.of(List.of(F32, I32), List.of(I32, V4I8));
      case BUILD_PAIR -> List.of(List.of(F64, I32, I32), List.of(I16, I8, I8));
      case EXTRACT_ELEMENT -> List.of(List.of(I32, F64, I8));
      case BUILD_VECTOR -> List.of(List.of(F32.times(2), F32, F32));
      case SPLAT_VECTOR -> List.of(List.of(V4I8, I8));
      case EXTRACT_VECTOR_ELT -> List.of(List.of(I8, V4I8, I32));
      case INSERT_VECTOR_ELT -> List.of(List.of(V4I8, V4I8, I8, I32));
      case VECTOR_SHUFFLE -> List.of(List.of(V4I8, V4I8, I16));
      default -> uniform(operation.name().startsWith("F") ? FLOATS : INTEGERS, 2);
    };
  }

  private static List<List<ValueType>> uniform(List<ValueType> types, int operands) {
    return types.stream().map(type -> Collections.nCopies(operands + 1, type)).toList();
  }

  @ParameterizedTest
  @MethodSource("operations")
  void anOperationHasTheValuesAndTheLatitudeOfTheTable(Operation operation) {
    StringBuilder differences = new StringBuilder();
    for (List<ValueType> types : signatures(operation)) {
      List<Condition> conditions =
          operation == Operation.SETCC
              ? List.of(Condition.values()).subList(0, types.get(1).isFloat() ? 20 : 10)
              : List.of(Condition.SETEQ);
      for (Condition condition : conditions) {
        ExprPool pool = new ExprPool();
        List<Expr> operands = new ArrayList<>(types.stream().skip(1).map(pool::fresh).toList());
        if (operation == Operation.SETCC) {
          operands.add(pool.constant(condition.asValue()));
        }
        compare(operation, types.get(0), operands, differences);
      }
    }
    // SMT-LIB has only IEEE's remainder.
    if (operation != Operation.FREM) {
      assertThat(z3.check("(assert (or" + differences + "))", LIMIT, List.of()))
          .isEqualTo(new Z3.Unsatisfiable());
    }
  }

  private static void compare(
      Operation operation, ValueType type, List<Expr> operands, StringBuilder differences) {
    ExprPool pool = operands.get(0).pool();
    Expr value = pool.apply(operation, type, operands);
    Expr other = pool.fresh(type);
    Expr isDefined = AllowedResults.isDefined(operation, type, operands);
    Expr allows = AllowedResults.allows(operation, other, operands);
    Sampler sampler =
        new Sampler(
            List.of(),
            pool.all(
                Stream.concat(operands.stream(), Stream.of(other)).map(it -> it.sign()).toList()));
    for (int round = 0; round < 300 * SEEDS; round++) {
      Valuation values = sampler.next();
      BitValue[] known = operands.stream().map(values::of).toArray(BitValue[]::new);
      String what = operation + Arrays.toString(known);
      BitValue wanted = operation.evaluate(type, known);
      assertWithMessage(what).that(values.of(value)).isEqualTo(wanted);
      assertWithMessage(what)
          .that(values.holds(isDefined))
          .isEqualTo(operation.isDefined(type, known));
      if (values.holds(isDefined)) {
        assertWithMessage(what)
            .that(values.holds(allows))
            .isEqualTo(operation.allows(values.of(other), known));
      }
      if (round % 5 == 0 && operation != Operation.FREM) {
        differences.append(
            " (distinct "
                + withValues(value, values)
                + BitEncoding.number(wanted.bits(), type.bits())
                + ")");
      }
    }
  }

  /** The encoding of an expression, with its variables bound. */
  private static String withValues(Expr expr, Valuation values) {
    StringBuilder text = new StringBuilder();
    List<Expr> parts =
        Expr.partsOf(List.of(expr)).stream().filter(it -> it.constant().isEmpty()).toList();
    for (Expr part : parts) {
      String value =
          part.isUnknown()
              ? BitEncoding.number(values.of(part).bits(), part.width())
              : BitEncoding.definition(part);
      text.append("(let ((" + BitEncoding.name(part) + " " + value + "))");
    }
    return text + BitEncoding.name(expr) + ")".repeat(parts.size());
  }

  /**
   * The value that the table gives a random tree must survive simplification and both encodings.
   */
  @Test
  void noEncodingRulesOutATrueValue() {
    Random random = new Random(1);
    for (int round = 0; round < 150 * SEEDS; round++) {
      ExprPool pool = new ExprPool();
      List<Expr> known = new ArrayList<>();
      List<Expr> facts = new ArrayList<>();
      List<Expr> trees = new ArrayList<>();
      for (int at = 0; at < 2; at++) {
        trees.add(pool.fresh(I8));
        known.add(
            pool.constant(I8, random.nextInt(4) == 0 ? random.nextInt(3) - 1 : random.nextInt()));
        facts.add(trees.get(at).isEqualTo(known.get(at)));
      }
      for (int step = 0; step < 8; step++) {
        long seed = random.nextLong();
        trees.add(grow(trees, new Random(seed)));
        known.add(grow(known, new Random(seed)));
        facts.add(trees.get(step + 2).isEqualTo(known.get(step + 2)));
      }
      Expr truth = pool.all(facts);
      Valuation values = new Valuation(it -> known.get(trees.indexOf(it)).constant().orElseThrow());
      assertWithMessage("round %s", round).that(values.holds(truth)).isTrue();
      assertWithMessage("round %s", round)
          .that(z3.check(IntegerEncoding.script(truth), LIMIT, List.of()))
          .isInstanceOf(Z3.Satisfiable.class);
    }
  }

  private static Expr grow(List<Expr> earlier, Random random) {
    Expr a = earlier.get(earlier.size() - 1 - random.nextInt(2));
    Expr b =
        random.nextInt(3) == 0
            ? a.like(random.nextInt(9) << random.nextInt(6))
            : earlier.get(random.nextInt(earlier.size()));
    String[] binary =
        "ADD SUB MUL MULHS MULHU SDIV SREM UDIV UREM AND OR XOR SHL SRL SRA".split(" ", -1);
    int cut = 1 + random.nextInt(7);
    return switch (random.nextInt(16)) {
      case 0 -> a.unsigned(cut).signed(8);
      case 1 ->
          a.pool()
              .join(List.of(a.unsigned(cut), b.slice(cut, 8 - cut)))
              .slice(random.nextInt(8), 4)
              .unsigned(8);
      case 2 ->
          a.compare(List.of(Condition.values()).get(random.nextInt(10)), b).select(a, b.not());
      case 3 -> a.apply(random.nextBoolean() ? Operation.ABS : Operation.CTPOP);
      case 4 -> a.xor(b).apply(Operation.SRA, a.like(7)).xor(b);
      case 5 -> a.plus(cut).isEqualTo(a.plus(random.nextInt(3))).unsigned(4).signed(8);
      default -> a.apply(Operation.valueOf(binary[random.nextInt(binary.length)]), b);
    };
  }
}
