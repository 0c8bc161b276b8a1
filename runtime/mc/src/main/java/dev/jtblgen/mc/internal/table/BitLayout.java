package dev.jtblgen.mc.internal.table;

import dev.jtblgen.mc.hooks.AssemblySettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the bits of one instruction are in memory. A place is a bit position, counted from the
 * lowest bit of the first byte, and a word holds 64 places. So no other class depends on byte order
 * or width.
 */
public final class BitLayout {
  private static final int DIGIT_BITS = 4;

  /**
   * How the bytes of a number are stored; see {@link AssemblySettings#byteOrder}.
   *
   * @param shuffles for the sizes that follow no such rule, a letter for each hexadecimal digit in
   *     memory; {@code a} is the highest digit of the number
   */
  public record Order(
      boolean isBigEndian, int unitBytes, boolean isHighUnitFirst, Map<Integer, String> shuffles) {
    int placeOf(int bit, int size) {
      String shuffle = shuffles.isEmpty() ? null : shuffles.get(size);
      if (shuffle != null) {
        // The high digit of a byte is written first.
        int digit = shuffle.indexOf('a' + shuffle.length() - 1 - bit / DIGIT_BITS) ^ 1;
        return digit * DIGIT_BITS + bit % DIGIT_BITS;
      }
      if (!isBigEndian && !isHighUnitFirst) {
        return bit;
      }
      int unit = unitBytes == 0 || size % unitBytes != 0 ? size : unitBytes;
      int index = bit / Byte.SIZE;
      int start = index - index % unit;
      int address =
          (isHighUnitFirst ? size - unit - start : start)
              + (isBigEndian ? unit - 1 - index % unit : index % unit);
      return address * Byte.SIZE + bit % Byte.SIZE;
    }
  }

  /** Neighbouring bits of a field, from {@code low} up, that lie in one word. */
  private record Slice(int low, int width, int place) {
    long mask() {
      return -1L >>> (Long.SIZE - width);
    }
  }

  /** The bits of one operand. */
  public static final class Field {
    final String name;

    /** The bits of the operand that are stored. */
    public final long stored;

    public final int width;
    private final Slice[] slices;
    private final boolean repeatsBits;

    private Field(String name, List<Slice> runs) {
      this.name = name;
      this.slices = runs.toArray(new Slice[0]);
      long seen = 0;
      int count = 0;
      for (Slice slice : slices) {
        seen |= slice.mask() << slice.low();
        count += slice.width();
      }
      this.stored = seen;
      this.width = Long.SIZE - Long.numberOfLeadingZeros(seen);
      this.repeatsBits = count > Long.bitCount(seen);
    }

    public long read(long[] words) {
      long value = 0;
      for (Slice slice : slices) {
        value |= bitsOf(slice, words) << slice.low();
      }
      return value;
    }

    /** Whether a bit that is stored twice is the same in both places. */
    public boolean isConsistent(long value, long[] words) {
      for (int index = 0; repeatsBits && index < slices.length; index++) {
        Slice slice = slices[index];
        if (bitsOf(slice, words) != ((value >>> slice.low()) & slice.mask())) {
          return false;
        }
      }
      return true;
    }

    private static long bitsOf(Slice slice, long[] words) {
      return (words[slice.place() / Long.SIZE] >>> slice.place()) & slice.mask();
    }

    public void write(long value, long[] words) {
      for (Slice slice : slices) {
        words[slice.place() / Long.SIZE] |=
            ((value >>> slice.low()) & slice.mask()) << slice.place();
      }
    }
  }

  /**
   * One token of the layout's text: a slice of an operand, or a run of constant bits.
   *
   * @param owner the operand, or empty for digits
   * @param low the operand's lowest bit here; for digits, the offset of the last in the text
   */
  private record Run(String owner, int low, int width, boolean isAdvised) {
    static Run of(String text, int start, int end) {
      if (text.charAt(end - 1) != ']') {
        int brackets = text.charAt(start) == '(' ? 1 : 0;
        return new Run("", end - 1 - brackets, end - start - 2 * brackets, brackets > 0);
      }
      int open = text.indexOf('[', start);
      int colon = Math.max(open, text.lastIndexOf(':', end - 1));
      int low = Integer.parseInt(text, colon + 1, end - 1, 10);
      int high = colon == open ? low : Integer.parseInt(text, open + 1, colon, 10);
      return new Run(text.substring(start, open), low, high - low + 1, false);
    }
  }

  public final int size;

  /** The places that identify the instruction. */
  public final long[] fixed;

  /** The places of {@code SoftFail}: an instruction still decodes if these bits are wrong. */
  public final long[] advised;

  /** The bits that the encoder writes at the fixed and the advised places. */
  public final long[] value;

  final List<Field> fields;
  private final Order order;

  BitLayout(String text, Order order) {
    this.order = order;
    List<Run> runs = new ArrayList<>();
    int width = 0;
    for (int start = 0; start < text.length(); ) {
      int end = text.indexOf(' ', start);
      end = end < 0 ? text.length() : end;
      runs.add(Run.of(text, start, end));
      width += runs.get(runs.size() - 1).width();
      start = end + 1;
    }
    size = width / Byte.SIZE;
    fixed = new long[(size + Long.BYTES - 1) / Long.BYTES];
    advised = new long[fixed.length];
    value = new long[fixed.length];
    Map<String, List<Slice>> slices = new LinkedHashMap<>();
    int bit = 0;
    for (int index = runs.size() - 1; index >= 0; index--) {
      Run run = runs.get(index);
      List<Slice> own = null;
      if (!run.owner().isEmpty()) {
        slices.putIfAbsent(run.owner(), new ArrayList<>());
        own = slices.get(run.owner());
      }
      for (int offset = 0; offset < run.width(); offset++) {
        int place = order.placeOf(bit++, size);
        if (own != null) {
          extend(own, run.low() + offset, place);
        } else if (text.charAt(run.low() - offset) != '?') {
          (run.isAdvised() ? advised : fixed)[place / Long.SIZE] |= 1L << place;
          value[place / Long.SIZE] |= text.charAt(run.low() - offset) == '1' ? 1L << place : 0;
        }
      }
    }
    List<Field> all = new ArrayList<>();
    for (Map.Entry<String, List<Slice>> each : slices.entrySet()) {
      all.add(new Field(each.getKey(), each.getValue()));
    }
    fields = List.copyOf(all);
  }

  private static void extend(List<Slice> slices, int bit, int place) {
    Slice last = slices.isEmpty() ? null : slices.get(slices.size() - 1);
    if (last != null
        && last.low() + last.width() == bit
        && last.place() + last.width() == place
        && place % Long.SIZE != 0) {
      slices.set(slices.size() - 1, new Slice(last.low(), last.width() + 1, last.place()));
    } else {
      slices.add(new Slice(bit, 1, place));
    }
  }

  public int fixedCount() {
    int count = 0;
    for (long word : fixed) {
      count += Long.bitCount(word);
    }
    return count;
  }

  /** Whether {@code words} have the instruction's value at the places of {@code mask}. */
  public boolean agrees(long[] words, long[] mask) {
    for (int index = 0; index < mask.length; index++) {
      if (((words[index] ^ value[index]) & mask[index]) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The number that the description calls {@code Inst}, or its lowest 64 bits. */
  public long toNumber(long[] words) {
    long number = 0;
    for (int bit = 0; bit < Math.min(size * Byte.SIZE, Long.SIZE); bit += DIGIT_BITS) {
      int place = order.placeOf(bit, size);
      number |= ((words[place / Long.SIZE] >>> place) & 0xF) << bit;
    }
    return number;
  }

  /** Replaces the bits that {@link #toNumber} gives. */
  public void setNumber(long number, long[] words) {
    for (int bit = 0; bit < Math.min(size * Byte.SIZE, Long.SIZE); bit += DIGIT_BITS) {
      int place = order.placeOf(bit, size);
      words[place / Long.SIZE] &= ~(0xFL << place);
      words[place / Long.SIZE] |= ((number >>> bit) & 0xF) << place;
    }
  }

  public byte[] toBytes(long[] words) {
    byte[] bytes = new byte[size];
    for (int index = 0; index < size; index++) {
      bytes[index] = (byte) (words[index / Long.BYTES] >>> (index * Byte.SIZE));
    }
    return bytes;
  }
}
