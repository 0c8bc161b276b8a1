package dev.jtblgen.model.internal.instruction;

import static java.util.stream.Collectors.joining;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A {@code bits} value as runs of bits that belong together.
 *
 * @param bits the lowest first
 */
public record BitLayout(List<Value> bits) {
  /**
   * The bits from {@code high} down to {@code low}.
   *
   * @param kind {@code fixed}, {@code field}, {@code unset} or {@code unknown}
   * @param first the bit at {@code high}
   */
  public record Run(int high, int low, String kind, Value first, String text) {}

  /** The bits that an instruction is stored as. LLVM's may be declared wider than they are. */
  public static Optional<BitLayout> of(Definition instruction) {
    if (!Instruction.isEncoded(instruction)) {
      return Optional.empty();
    }
    List<Value> all = instruction.getBits("Inst").bits();
    long size = instruction.getInt("Size");
    long stored = size > 0 && size < all.size() ? size * Byte.SIZE : all.size();
    return Optional.of(
        new BitLayout(List.copyOf(all.subList(0, (int) Math.min(stored, all.size())))));
  }

  /** A one for each bit that is known. */
  public BigInteger mask() {
    return number(bit -> bit instanceof Value.Bit);
  }

  /** A one for each bit that is known to be set. */
  public BigInteger match() {
    return number(bit -> bit instanceof Value.Bit known && known.isSet());
  }

  public boolean isKnown() {
    return bits.stream().allMatch(Value.Bit.class::isInstance);
  }

  private BigInteger number(Predicate<Value> isOne) {
    byte[] bytes = new byte[bits.size() / Byte.SIZE + 1];
    for (int index = 0; index < bits.size(); index++) {
      if (isOne.test(bits.get(index))) {
        bytes[bytes.length - 1 - index / Byte.SIZE] |= (byte) (1 << (index % Byte.SIZE));
      }
    }
    return new BigInteger(bytes);
  }

  /** The highest first. */
  public List<Run> runs() {
    List<Run> runs = new ArrayList<>();
    int high = bits.size() - 1;
    for (int low = high; low >= 0; low--) {
      if (low == 0 || !continues(bits.get(low), bits.get(low - 1))) {
        runs.add(run(high, low));
        high = low - 1;
      }
    }
    return runs;
  }

  private static boolean continues(Value above, Value below) {
    return above instanceof Value.FieldBit bit
        ? below.equals(new Value.FieldBit(bit.field(), bit.index() - 1))
        : above.getClass() == below.getClass() && !(above instanceof Value.Unresolved);
  }

  private Run run(int high, int low) {
    Value first = bits.get(high);
    if (first instanceof Value.FieldBit bit) {
      String range = bit.index() + (high == low ? "" : ":" + (bit.index() - high + low));
      return new Run(high, low, "field", first, bit.field() + "[" + range + "]");
    }
    StringBuilder text = new StringBuilder();
    for (int index = high; index >= low; index--) {
      text.append(bits.get(index));
    }
    String kind =
        first instanceof Value.Bit ? "fixed" : first instanceof Value.Unset ? "unset" : "unknown";
    return new Run(high, low, kind, first, text.toString());
  }

  /** As in {@code imm[11:0] rs[4:0] 000}. */
  @Override
  public String toString() {
    return runs().stream().map(Run::text).collect(joining(" "));
  }
}
