package dev.jtblgen.mc.select;

import dev.jtblgen.mc.ValueType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The values of operations that take values apart and put them together. */
final class MovedValues {
  private static final int BITS_OF_SHUFFLE_DIGIT = 4;

  private MovedValues() {}

  static BitValue of(Operation operation, ValueType type, BitValue[] operands) {
    BitValue first = operands[0];
    return switch (operation) {
      case BITCAST, BUILD_PAIR, BUILD_VECTOR -> BitValue.join(type, List.of(operands));
      case SPLAT_VECTOR -> BitValue.join(type, Collections.nCopies(type.lanes(), first));
      case EXTRACT_ELEMENT ->
          new BitValue(type, first.bits().shiftRight(index(operands[1], 2) * type.bits()));
      case EXTRACT_VECTOR_ELT ->
          new BitValue(type, first.lane(index(operands[1], first.type().lanes())).bits());
      case INSERT_VECTOR_ELT, VECTOR_SHUFFLE -> {
        List<BitValue> lanes = new ArrayList<>();
        for (int lane = 0; lane < type.lanes(); lane++) {
          if (operation == Operation.VECTOR_SHUFFLE) {
            lanes.add(first.lane(source(operands[1], lane)));
          } else {
            lanes.add(lane == index(operands[2], type.lanes()) ? operands[1] : first.lane(lane));
          }
        }
        yield BitValue.join(type, lanes);
      }
      default -> throw new IllegalArgumentException(operation + " gives no " + type);
    };
  }

  /** Whether every part that the operands name exists. */
  static boolean isDefined(Operation operation, ValueType type, BitValue[] operands) {
    int lanes = operands[0].type().lanes();
    return switch (operation) {
      case EXTRACT_ELEMENT -> index(operands[1], 2) < 2;
      case EXTRACT_VECTOR_ELT -> index(operands[1], lanes) < lanes;
      case INSERT_VECTOR_ELT -> index(operands[2], lanes) < lanes;
      case VECTOR_SHUFFLE -> {
        for (int lane = 0; lane < type.lanes(); lane++) {
          if (source(operands[1], lane) >= lanes) {
            yield false;
          }
        }
        yield true;
      }
      default -> true;
    };
  }

  /** An index, or {@code count} for any that is out of range. */
  private static int index(BitValue index, int count) {
    return index.bits().min(BigInteger.valueOf(count)).intValue();
  }

  private static int source(BitValue mask, int lane) {
    return mask.bits().shiftRight(lane * BITS_OF_SHUFFLE_DIGIT).intValue() & 0xf;
  }
}
