package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.instruction.FieldCode;
import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.internal.encode.Ranges;
import dev.jtblgen.mc.internal.table.Form;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;

/** A datum, or the field of an operand, whose bits may lie anywhere in an instruction. */
public final class BitField implements Field {
  /** Bit {@code number} of the field is at {@code place}, counted from the first byte's lowest. */
  private record Bit(int number, int place) {}

  private final List<Bit> bits;
  private final ImmediateRange range;
  private final int typeBits;
  private final int size;
  private final long stored;
  private final long preset;
  private final String signature;

  private BitField(List<Bit> bits, ImmediateRange range, int typeBits, int size, long preset) {
    this.bits = List.copyOf(bits);
    this.range = range;
    this.typeBits = typeBits;
    this.size = size;
    this.preset = preset;
    this.stored = bits.stream().mapToLong(it -> 1L << it.number()).reduce(0, (a, b) -> a | b);
    this.signature =
        places() + " " + range + (range.isRelative() ? " after " + range.origin() : "") + formula();
  }

  /** The low bits of a datum. The field takes a number written signed or unsigned. */
  public static BitField ofData(int width, ByteOrder order) {
    int size = (width + Byte.SIZE - 1) / Byte.SIZE;
    List<Bit> bits = new ArrayList<>();
    for (int bit = 0; bit < width; bit++) {
      int index = order == ByteOrder.BIG_ENDIAN ? size - 1 - bit / Byte.SIZE : bit / Byte.SIZE;
      bits.add(new Bit(bit, index * Byte.SIZE + bit % Byte.SIZE));
    }
    ImmediateRange range =
        ImmediateRange.of(-1L << (width - 1), -1L >>> Math.max(1, Long.SIZE - width), 1);
    return new BitField(bits, range, Long.SIZE, size, 0);
  }

  static BitField ofOperand(Form form, Form.Stored operand) {
    List<Bit> bits = new ArrayList<>();
    for (int bit = 0; bit < operand.field().width; bit++) {
      int number = bit;
      long[] words = new long[form.layout().fixed.length];
      operand.field().write(1L << bit, words);
      BitSet.valueOf(words).stream().forEach(place -> bits.add(new Bit(number, place)));
    }
    ImmediateRange declared = form.rangeOf(operand.index());
    int typeBits =
        declared != null
                && !declared.isRelative()
                && form.operands.get(operand.index()).type() instanceof OperandType.Immediate it
            ? it.type().bits()
            : Long.SIZE;
    return new BitField(
        bits,
        declared != null ? declared : Ranges.ofUndeclared(operand),
        typeBits,
        form.layout().size,
        operand.preset());
  }

  ImmediateRange range() {
    return range;
  }

  /** The bytes of the datum or of the instruction. */
  int size() {
    return size;
  }

  /** By how many bytes this field's bits lie after those of a field of the same shape. */
  OptionalInt shiftFrom(BitField other) {
    int shift = bits.get(0).place() - other.bits.get(0).place();
    boolean isSame =
        bits.size() == other.bits.size()
            && shift % Byte.SIZE == 0
            && preset == other.preset
            && formula().equals(other.formula());
    for (int index = 0; isSame && index < bits.size(); index++) {
      Bit theirs = other.bits.get(index);
      isSame = bits.get(index).equals(new Bit(theirs.number(), theirs.place() + shift));
    }
    return isSame ? OptionalInt.of(shift / Byte.SIZE) : OptionalInt.empty();
  }

  @Override
  public boolean liesIn(byte[] bytes, long offset) {
    return offset >= 0 && offset <= bytes.length - size;
  }

  @Override
  public long read(byte[] bytes, int offset) {
    long field = readBits(bytes, offset);
    if (range.code().isPresent()) {
      return range.code().get().decode(field).orElse(0);
    }
    return range.least() < 0 ? signed(field) : field;
  }

  /** The bits as a signed number, whatever the operand makes of them. */
  long readSigned(byte[] bytes, int offset) {
    return signed(readBits(bytes, offset));
  }

  private long readBits(byte[] bytes, int offset) {
    long field = preset;
    for (Bit bit : bits) {
      long one = (bytes[offset + bit.place() / Byte.SIZE] >> (bit.place() % Byte.SIZE)) & 1;
      field |= one << bit.number();
    }
    return field;
  }

  private long signed(long field) {
    int unused = Long.numberOfLeadingZeros(stored | preset);
    return field << unused >> unused;
  }

  @Override
  public void write(byte[] bytes, int offset, long value) {
    writeBits(
        bytes,
        offset,
        range.code().isPresent() ? range.code().get().encode(asTaken(value)).orElse(0) : value);
  }

  void writeBits(byte[] bytes, int offset, long field) {
    for (Bit bit : bits) {
      int at = offset + bit.place() / Byte.SIZE;
      int mask = 1 << (bit.place() % Byte.SIZE);
      bytes[at] = (byte) ((field >>> bit.number() & 1) == 0 ? bytes[at] & ~mask : bytes[at] | mask);
    }
  }

  private long asTaken(long value) {
    return Ranges.asTaken(range, typeBits, value);
  }

  @Override
  public Optional<String> mismatch(byte[] bytes, int offset, long value) {
    return holds(value) ? Optional.empty() : Optional.of(Ranges.outside(range, value));
  }

  boolean holds(long value) {
    return range.contains(asTaken(value))
        && (range.code().isPresent() || ((value ^ preset) & ~stored & gaps()) == 0);
  }

  /** The bits up to the field's highest. */
  private long gaps() {
    return -1L >>> Long.numberOfLeadingZeros(stored | preset);
  }

  @Override
  public String signature() {
    return signature;
  }

  /** Runs of bits, such as {@code 4:1@8}, and the bytes that hold them. */
  private String places() {
    StringJoiner runs = new StringJoiner(",", "", "/" + size);
    int first = 0;
    for (int index = 0; index < bits.size(); index++) {
      Bit bit = bits.get(index);
      if (index + 1 == bits.size()
          || !bits.get(index + 1).equals(new Bit(bit.number() + 1, bit.place() + 1))) {
        runs.add(bit.number() + ":" + bits.get(first).number() + "@" + bits.get(first).place());
        first = index + 1;
      }
    }
    return runs.toString();
  }

  private String formula() {
    if (range.code().isEmpty()) {
      return preset == 0 ? "" : " with " + preset;
    }
    FieldCode code = range.code().get();
    return " as "
        + Fingerprint.of(any -> code.decode(any >>> -code.width()).orElse(Long.MIN_VALUE));
  }
}
