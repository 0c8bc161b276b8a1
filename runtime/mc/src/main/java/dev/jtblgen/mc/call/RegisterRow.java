package dev.jtblgen.mc.call;

import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Finds free consecutive members of a list of registers. Positions are indices of the list. */
record RegisterRow(List<Register> registers, Predicate<Register> isFree, Set<Packing> packing) {
  /**
   * The index of {@code count} consecutive free registers, at a multiple of {@code step}; or -1.
   */
  int find(int count, int step) {
    boolean isDownward = packing.contains(Packing.DOWNWARD);
    int first = isDownward ? 0 : next(step);
    int last = Math.floorDiv((isDownward ? end() : registers.size()) - count, step) * step;
    for (int offset = 0; first + offset <= last; offset += step) {
      int start = isDownward ? last - offset : first + offset;
      if (registers.subList(start, start + count).stream().allMatch(isFree)) {
        return start;
      }
    }
    return -1;
  }

  /**
   * The index of the free registers at the end of the list, rounded up to a multiple of {@code
   * step}.
   */
  int rest(int step) {
    int start = registers.size();
    while (start > 0 && isFree.test(registers.get(start - 1))) {
      start--;
    }
    return (start + step - 1) / step * step;
  }

  private int next(int step) {
    return packing.contains(Packing.BACK_FILL) ? 0 : rest(step);
  }

  private int end() {
    if (packing.contains(Packing.BACK_FILL)) {
      return registers.size();
    }
    int end = 0;
    while (end < registers.size() && isFree.test(registers.get(end))) {
      end++;
    }
    return end;
  }

  /**
   * The registers that an argument at {@code start} takes, and those it skips unless they can be
   * back-filled.
   */
  List<Register> usedUp(int start, int count) {
    if (packing.contains(Packing.BACK_FILL)) {
      return registers.subList(start, start + count);
    }
    return packing.contains(Packing.DOWNWARD)
        ? registers.subList(start, registers.size())
        : registers.subList(0, start + count);
  }
}
