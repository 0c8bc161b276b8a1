package dev.jtblgen.lang.internal.term;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A {@code bits<n>} value. Up to 64 bits that are each 0, 1 or unset are packed into two words;
 * otherwise the parts are the bits, the least significant first.
 */
public final class BitsTerm extends Compound {
  private static final Term[] PACKED = {};

  public final int width;
  private final long ones;
  private final long unset;

  private BitsTerm(int width, long ones, long unset) {
    super(Shape.of(0, 1, 1 + width), PACKED);
    this.width = width;
    this.ones = ones;
    this.unset = unset;
  }

  private BitsTerm(Term[] bits) {
    super(shapeOf(bits), bits);
    this.width = bits.length;
    this.ones = 0;
    this.unset = 0;
  }

  /** A run of bits of one source is evaluated once, so the source counts once. */
  private static long shapeOf(Term[] bits) {
    int flags = 0;
    int depth = 0;
    long size = 1;
    Term previousSource = null;
    for (Term bit : bits) {
      Term source = bit instanceof BitOf reference ? reference.source : bit;
      flags |= bit.flags | (Conversions.isAlwaysIndexed(bit) ? REDUCIBLE : 0);
      depth = Math.max(depth, bit.depth);
      size += source == previousSource ? 1 : bit.size;
      previousSource = source;
    }
    return Shape.of(flags, depth + 1, size);
  }

  /** Takes over the array. */
  public static BitsTerm of(Term[] bits) {
    if (bits.length > Long.SIZE) {
      return new BitsTerm(bits);
    }
    long ones = 0;
    long unset = 0;
    for (int i = 0; i < bits.length; i++) {
      if (bits[i] == BitTerm.ONE) {
        ones |= 1L << i;
      } else if (bits[i] == UnsetTerm.INSTANCE) {
        unset |= 1L << i;
      } else if (bits[i] != BitTerm.ZERO) {
        return new BitsTerm(bits);
      }
    }
    return new BitsTerm(bits.length, ones, unset);
  }

  /** The low bits of a number. Bits past the 64th are 0, also for a negative number. */
  public static BitsTerm of(long number, int width) {
    if (width <= Long.SIZE) {
      return new BitsTerm(width, number & mask(width), 0);
    }
    Term[] bits = new Term[width];
    for (int i = 0; i < width; i++) {
      bits[i] = BitTerm.of(i < Long.SIZE && (number >>> i & 1) != 0);
    }
    return new BitsTerm(bits);
  }

  public static BitsTerm unset(int width) {
    if (width <= Long.SIZE) {
      return new BitsTerm(width, 0, mask(width));
    }
    Term[] bits = new Term[width];
    Arrays.fill(bits, UnsetTerm.INSTANCE);
    return new BitsTerm(bits);
  }

  private static long mask(int width) {
    return width == Long.SIZE ? -1 : (1L << width) - 1;
  }

  public Term bit(int index) {
    if (parts != PACKED) {
      return parts[index];
    }
    return (unset >>> index & 1) != 0 ? UnsetTerm.INSTANCE : BitTerm.of((ones >>> index & 1) != 0);
  }

  /** A fresh array of the bits. */
  public Term[] toArray() {
    if (parts != PACKED) {
      return Terms.copyOf(parts, parts.length);
    }
    Term[] bits = new Term[width];
    for (int i = 0; i < width; i++) {
      bits[i] = bit(i);
    }
    return bits;
  }

  /** The number, if every bit is known. As in llvm-tblgen, bit 64 and up wrap around. */
  public @Nullable IntTerm toInt() {
    long number = ones;
    for (int i = 0; i < parts.length; i++) {
      if (!(parts[i] instanceof BitTerm bit)) {
        return null;
      }
      number |= bit.isSet ? 1L << i : 0;
    }
    return unset == 0 ? IntTerm.of(number) : null;
  }

  @Override
  public Type type() {
    return Type.bits(width);
  }

  @Override
  boolean hasSameHead(Compound other) {
    return other instanceof BitsTerm bits
        && width == bits.width
        && ones == bits.ones
        && unset == bits.unset;
  }

  @Override
  int headHash() {
    return Long.hashCode((ones * 31 + unset) * 0x9E3779B97F4A7C15L) + width;
  }
}
