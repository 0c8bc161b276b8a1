package dev.jtblgen.iss;

import static java.util.Comparator.comparingLong;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What each instruction of a program has cost. The counts are exact, and add up to those of the
 * simulation.
 *
 * @param entries the costliest first
 */
public record Profile(List<Entry> entries) {
  /** Sorts the entries. */
  public Profile {
    entries =
        entries.stream()
            .sorted(comparingLong(Entry::cycles).reversed().thenComparingLong(Entry::address))
            .toList();
  }

  /**
   * The instruction at one address.
   *
   * @param function the symbol that holds the address, or {@code ?}
   * @param opcode the name of the instruction's record
   * @param text the instruction as assembly
   */
  public record Entry(
      long address, String function, String opcode, String text, long instructions, long cycles) {}

  /** The cost of a function, without its callees, or of an opcode. */
  public record Total(String name, long instructions, long cycles) {
    private Total plus(Total other) {
      return new Total(name, instructions + other.instructions, cycles + other.cycles);
    }
  }

  /** The functions, the costliest first. */
  public List<Total> byFunction() {
    return totals(Entry::function);
  }

  /** The opcodes, the costliest first. */
  public List<Total> byOpcode() {
    return totals(Entry::opcode);
  }

  private List<Total> totals(Function<Entry, String> key) {
    Map<String, Total> totals = new TreeMap<>();
    for (Entry entry : entries) {
      String name = key.apply(entry);
      totals.merge(name, new Total(name, entry.instructions, entry.cycles), Total::plus);
    }
    return totals.values().stream().sorted(comparingLong(Total::cycles).reversed()).toList();
  }
}
