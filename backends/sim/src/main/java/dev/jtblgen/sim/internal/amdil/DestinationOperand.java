package dev.jtblgen.sim.internal.amdil;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A destination operand. Each position of its mask is a lane letter, {@code _}, {@code 0} or {@code
 * 1}.
 */
final class DestinationOperand {
  /** Makes the step that computes one lane into a slot. */
  @FunctionalInterface
  interface LaneOperation {
    MicroOp into(int target, int[] inputs);
  }

  private final Token word;
  private final Code code;
  private final int[] slots;
  private final String mask;
  private final @Nullable MicroOp afterwards;

  /**
   * {@code afterwards}, if it is not null, copies the lanes from their slots to an indexed array.
   */
  DestinationOperand(
      Token word, Code code, int[] slots, String mask, @Nullable MicroOp afterwards) {
    this.word = word;
    this.code = code;
    this.slots = slots;
    this.mask = mask;
    this.afterwards = afterwards;
  }

  private boolean computes(int lane) {
    return Character.isLetter(mask.charAt(lane));
  }

  /** The letters of the lanes that get a result. */
  private String computed() {
    return mask.replaceAll("[_01]", "");
  }

  /** Where a step puts each lane's result; a lane that is masked out goes to a scratch slot. */
  int[] targets() {
    return IntStream.range(0, 4)
        .map(lane -> computes(lane) ? slots[lane] : code.scratch())
        .toArray();
  }

  /** The two targets of a 64-bit result. */
  int[] pair() {
    requirePair("a 64-bit result needs the mask xy or zw; two at once is unconfirmed");
    int low = computes(0) ? 0 : 2;
    return new int[] {slots[low], slots[low + 1]};
  }

  void requirePair(String complaint) {
    if (!List.of("xy", "zw").contains(computed())) {
      throw word.error(complaint);
    }
  }

  /** How many dwords a load with this mask covers. */
  int loadedLanes() {
    if (!computes(0)) {
      throw word.error("a load whose mask skips x is unconfirmed");
    }
    return "xyzw".indexOf(computed().charAt(computed().length() - 1)) + 1;
  }

  /**
   * Emits an operation that reads all its sources before it writes, and then writes the mask's 0
   * and 1 lanes.
   */
  void emit(MicroOp step) {
    code.emit(step);
    finish();
  }

  /** Emits a step that puts one value into every lane of the mask. */
  void broadcast(ToIntBiFunction<IlThread, int[]> value) {
    int[] written = IntStream.range(0, 4).filter(this::computes).map(lane -> slots[lane]).toArray();
    emit(
        (thread, r) -> {
          int result = value.applyAsInt(thread, r);
          for (int slot : written) {
            r[slot] = result;
          }
        });
  }

  /** Emits a step for each lane, whose inputs are the slots that the function gives. */
  void lanewise(IntFunction<int[]> inputs, LaneOperation operation) {
    int[] lanes = IntStream.range(0, 4).filter(this::computes).toArray();
    List<int[]> sources = Arrays.stream(lanes).mapToObj(inputs).toList();
    List<MicroOp> copies = new ArrayList<>();
    for (int i = 0; i < lanes.length; i++) {
      int slot = slots[lanes[i]];
      boolean readLater =
          sources.stream()
              .skip(i + 1L)
              .flatMapToInt(Arrays::stream)
              .anyMatch(source -> source == slot);
      int target = readLater ? code.scratch() : slot;
      code.emit(operation.into(target, sources.get(i)));
      if (readLater) {
        copies.add((thread, r) -> r[slot] = r[target]);
      }
    }
    copies.forEach(code::emit);
    finish();
  }

  void copy(IntUnaryOperator sourceOfLane) {
    lanewise(
        lane -> new int[] {sourceOfLane.applyAsInt(lane)},
        (d, inputs) -> {
          int a = inputs[0];
          return (thread, r) -> r[d] = r[a];
        });
  }

  private void finish() {
    for (int lane = 0; lane < 4; lane++) {
      if (Character.isDigit(mask.charAt(lane))) {
        int d = slots[lane];
        int value = mask.charAt(lane) == '0' ? 0 : FloatInstructions.ONE;
        code.emit((thread, r) -> r[d] = value);
      }
    }
    if (afterwards != null) {
      code.emit(afterwards);
    }
  }
}
