package dev.jtblgen.mc.assembler;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the bits of one instruction are in memory. A place counts bits from the lowest of the first
 * byte, and words hold 64 places, so nothing after this class cares about byte order or width.
 */
final class BitLayout {
  /** How the bytes of a number are stored; see {@link AssemblyTable.Builder#byteOrder}. */
  record Order(boolean isBigEndian, int unitBytes, boolean isHighUnitFirst) {
    int placeOf(int bit, int size) {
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
  static final class Field {
    final String name;

    /** The bits of the operand that are stored. */
    final long stored;

    final int width;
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

    long read(long[] words) {
      long value = 0;
      for (Slice slice : slices) {
        value |= bitsOf(slice, words) << slice.low();
      }
      return value;
    }

    /** Whether a bit that is stored twice is the same in both places. */
    boolean isConsistent(long value, long[] words) {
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

    void write(long value, long[] words) {
      for (Slice slice : slices) {
        words[slice.place() / Long.SIZE] |=
            ((value >>> slice.low()) & slice.mask()) << slice.place();
      }
    }
  }

  private static final String CONSTANT = "";

  final int size;

  /** The places that identify the instruction. */
  final long[] fixed;

  /** The places that should have their value, but need not. */
  final long[] advised;

  final long[] value;
  final List<Field> fields;
  private final Order order;

  BitLayout(String text, Order order) {
    // Each bit, the highest first: its operand and index, or else its character.
    List<String> owners = new ArrayList<>();
    List<Integer> details = new ArrayList<>();
    for (String token : text.split(" ", -1)) {
      int open = token.indexOf('[');
      if (open < 0) {
        boolean isAdvised = token.startsWith("(");
        for (int at = isAdvised ? 1 : 0; at < token.length() - (isAdvised ? 1 : 0); at++) {
          owners.add(CONSTANT);
          details.add(isAdvised ? -token.charAt(at) : token.charAt(at));
        }
        continue;
      }
      String[] ends = token.substring(open + 1, token.length() - 1).split(":", -1);
      String name = token.substring(0, open);
      int low = Integer.parseInt(ends[ends.length - 1]);
      for (int bit = Integer.parseInt(ends[0]); bit >= low; bit--) {
        owners.add(name);
        details.add(bit);
      }
    }
    this.order = order;
    size = owners.size() / Byte.SIZE;
    fixed = new long[(size + Long.BYTES - 1) / Long.BYTES];
    advised = new long[fixed.length];
    value = new long[fixed.length];
    Map<String, List<Slice>> slices = new LinkedHashMap<>();
    for (int bit = 0; bit < owners.size(); bit++) {
      String owner = owners.get(owners.size() - 1 - bit);
      int detail = details.get(owners.size() - 1 - bit);
      int place = order.placeOf(bit, size);
      if (!owner.equals(CONSTANT)) {
        extend(slices.computeIfAbsent(owner, key -> new ArrayList<>()), detail, place);
      } else if (detail != '?') {
        (detail < 0 ? advised : fixed)[place / Long.SIZE] |= 1L << place;
        value[place / Long.SIZE] |= Math.abs(detail) == '1' ? 1L << place : 0;
      }
    }
    fields = slices.entrySet().stream().map(it -> new Field(it.getKey(), it.getValue())).toList();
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

  int fixedCount() {
    return Arrays.stream(fixed).mapToInt(Long::bitCount).sum();
  }

  /** Whether {@code words} have the instruction's value at the places of {@code mask}. */
  boolean agrees(long[] words, long[] mask) {
    for (int index = 0; index < mask.length; index++) {
      if (((words[index] ^ value[index]) & mask[index]) != 0) {
        return false;
      }
    }
    return true;
  }

  /** The number that the description calls {@code Inst}, which has at most 64 bits. */
  long toNumber(long[] words) {
    long number = 0;
    for (int bit = 0; bit < size * Byte.SIZE; bit += Byte.SIZE) {
      number |= ((words[0] >>> order.placeOf(bit, size)) & 0xFF) << bit;
    }
    return number;
  }

  long[] fromNumber(long number) {
    long word = 0;
    for (int bit = 0; bit < size * Byte.SIZE; bit += Byte.SIZE) {
      word |= ((number >>> bit) & 0xFF) << order.placeOf(bit, size);
    }
    return new long[] {word};
  }

  byte[] toBytes(long[] words) {
    byte[] bytes = new byte[size];
    for (int index = 0; index < size; index++) {
      bytes[index] = (byte) (words[index / Long.BYTES] >>> (index * Byte.SIZE));
    }
    return bytes;
  }
}
