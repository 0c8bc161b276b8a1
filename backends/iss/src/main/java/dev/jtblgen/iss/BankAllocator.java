package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.memory.Bank;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.iss.internal.memory.Space;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Maps the banks of a machine's memory, and decides which get their bytes before the run. */
final class BankAllocator {
  /** Banks are allocated at once up to this total, and the others as the program touches them. */
  private static final long ALLOCATED_AT_ONCE = 112L << 20;

  /** Room for the first chunks of those other banks, so that the array need not grow at once. */
  private static final long SPARE = 16L << 20;

  private final Memory memory;
  private final List<Placed> banks = new ArrayList<>();

  private record Placed(Space space, Range range) {
    long footprint() {
      return space.footprint(range);
    }
  }

  BankAllocator(Memory memory) {
    this.memory = memory;
  }

  void map(int space, Bank bank) {
    memory.space(space).map(bank);
    banks.add(new Placed(memory.space(space), bank.range()));
  }

  /** The addresses of the banks that are mapped so far. */
  List<Range> ranges() {
    return banks.stream().map(Placed::range).toList();
  }

  /** Allocates all banks as one flat range if possible, or else the smallest banks first. */
  void allocate() {
    if (allocateFlat()) {
      return;
    }
    banks.sort(Comparator.comparing(Placed::footprint, Long::compareUnsigned));
    long total = 0;
    int count = 0;
    while (count < banks.size()
        && Long.compareUnsigned(banks.get(count).footprint(), ALLOCATED_AT_ONCE - total) <= 0) {
      total += banks.get(count++).footprint();
    }
    memory.reserve(count == banks.size() ? total : total + SPARE);
    banks.subList(0, count).forEach(bank -> bank.space.allocate(bank.range));
  }

  private boolean allocateFlat() {
    Space space = banks.get(0).space;
    long start = banks.stream().mapToLong(it -> it.range.start()).min().orElseThrow();
    long size = banks.stream().mapToLong(it -> it.range.end()).max().orElseThrow() - start;
    return banks.stream().allMatch(it -> it.space == space)
        && Long.compareUnsigned(size, ALLOCATED_AT_ONCE) <= 0
        && space.allocateFlat(new Range(start, size));
  }
}
