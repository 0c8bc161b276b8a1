package dev.jtblgen.verify.internal.logic;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites vector operations, and operations that have a synonym, with a smaller set of basic
 * operations.
 */
final class Lowering {
  static final int BITS_OF_SHUFFLE_DIGIT = 4;

  private Lowering() {}

  /** The same value, or null if the operation is a basic one. */
  static @Nullable Expr of(Operation operation, ValueType type, List<Expr> operands) {
    Expr first = operands.get(0);
    ExprPool pool = first.pool();
    return switch (operation) {
      case BITCAST -> null;
      case BUILD_PAIR, BUILD_VECTOR ->
          operation == Operation.BUILD_PAIR && isPlain(type) && arePlain(operands)
              ? null
              : pool.join(operands.stream().map(Expr::bits).toList())
                  .unsigned(type.bits())
                  .as(type);
      case SPLAT_VECTOR -> vector(type, lane -> first);
      case EXTRACT_ELEMENT ->
          pick(operands.get(1), 2, half -> first.slice(half * type.bits(), type.bits())).as(type);
      case EXTRACT_VECTOR_ELT -> laneAt(first, operands.get(1)).unsigned(type.bits()).as(type);
      case INSERT_VECTOR_ELT ->
          vector(type, at -> isAt(operands.get(2), at).select(operands.get(1), first.lane(at)));
      case VECTOR_SHUFFLE -> vector(type, at -> laneAt(first, digit(operands.get(1), at)));
      default ->
          type.isVector()
              ? vector(type, at -> pool.apply(operation, type.element(), lanes(operands, at)))
              : ofScalars(operation, type, operands);
    };
  }

  private static @Nullable Expr ofScalars(
      Operation operation, ValueType type, List<Expr> operands) {
    Expr first = operands.get(0);
    return switch (operation) {
      case ANY_EXTEND -> first.unsigned(type.bits());
      case SIGN_EXTEND_INREG -> first.unsigned(operands.get(1).width()).signed(type.bits());
      case BRANCHING_SELECT, SELECT, VSELECT ->
          operation == Operation.SELECT && first.width() == 1
              ? null
              : first.isNotZero().select(operands.get(1), operands.get(2));
      case SETCC ->
          type.bits() == 1
              ? null
              : first.pool().apply(operation, ValueType.I1, operands).unsigned(type.bits());
      default -> null;
    };
  }

  static List<Expr> lanes(List<Expr> operands, int lane) {
    return operands.stream().map(each -> each.lane(lane)).toList();
  }

  static Expr digit(Expr mask, int lane) {
    int width = Math.max(mask.width(), (lane + 1) * BITS_OF_SHUFFLE_DIGIT);
    return mask.unsigned(width).slice(lane * BITS_OF_SHUFFLE_DIGIT, BITS_OF_SHUFFLE_DIGIT);
  }

  private static Expr vector(ValueType type, IntFunction<Expr> lane) {
    List<Expr> parts = IntStream.range(0, type.lanes()).mapToObj(lane).map(Expr::bits).toList();
    return parts.get(0).pool().join(parts).unsigned(type.bits()).as(type);
  }

  private static Expr laneAt(Expr vector, Expr index) {
    return pick(index, vector.type().lanes(), vector::lane);
  }

  /** The choice that an index names, or else zero. */
  private static Expr pick(Expr index, int count, IntFunction<Expr> choice) {
    Expr result = choice.apply(0).like(0);
    for (int at = 0; at < count; at++) {
      result = isAt(index, at).select(choice.apply(at), result);
    }
    return result;
  }

  private static Expr isAt(Expr index, int at) {
    return index.unsigned(Math.max(index.width(), Integer.SIZE)).isEqualTo(at);
  }

  private static boolean arePlain(List<Expr> operands) {
    return operands.stream().allMatch(each -> isPlain(each.type()));
  }

  private static boolean isPlain(ValueType type) {
    return type.isInteger() && !type.isVector();
  }
}
