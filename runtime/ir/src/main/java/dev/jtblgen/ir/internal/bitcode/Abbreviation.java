package dev.jtblgen.ir.internal.bitcode;

import java.util.Arrays;

/** A layout of records that a file defines, to store them in fewer bits. */
final class Abbreviation {
  private static final int LITERAL = 0;
  private static final int FIXED = 1;
  private static final int VARIABLE = 2;
  private static final int ARRAY = 3;
  private static final int CHARACTER = 4;
  private static final int BLOB = 5;

  /** A literal takes no bits in a record, so their number must be bounded. LLVM needs under 30. */
  private static final int MOST_FIELDS = 64;

  private static final String CHARACTERS =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

  private final int[] encodings;

  /** The value of a literal, or the width of any other scalar. */
  private final long[] parameters;

  /** How many fields precede the array or the blob, if there is one. */
  private final int scalars;

  /** Reads a definition. */
  Abbreviation(Bits bits) {
    int count = bits.count(5, 4);
    if (count > MOST_FIELDS) {
      throw malformed();
    }
    encodings = new int[count];
    parameters = new long[count];
    for (int i = 0; i < count; i++) {
      define(i, bits);
    }
    int leading = 0;
    while (leading < count && isScalar(leading)) {
      leading++;
    }
    scalars = leading;
    boolean hasSoundEnd =
        switch (count - scalars) {
          case 0 -> true;
          case 1 -> encodings[scalars] == BLOB;
          case 2 ->
              encodings[scalars] == ARRAY && isScalar(count - 1) && encodings[count - 1] != LITERAL;
          default -> false;
        };
    if (scalars == 0 || !hasSoundEnd) {
      throw malformed();
    }
  }

  private void define(int field, Bits bits) {
    if (bits.fixed(1) == 1) {
      parameters[field] = bits.variable(8);
      return;
    }
    int encoding = (int) bits.fixed(3);
    long width = encoding == FIXED || encoding == VARIABLE ? bits.variable(5) : 6;
    if (encoding < FIXED
        || encoding > BLOB
        || width < 0
        || width > Integer.SIZE
        || (encoding == VARIABLE && width == 1)) {
      throw malformed();
    }
    encodings[field] = width == 0 ? LITERAL : encoding;
    parameters[field] = width;
  }

  private boolean isScalar(int field) {
    return encodings[field] != ARRAY && encodings[field] != BLOB;
  }

  private static MalformedBitcode malformed() {
    return MalformedBitcode.damaged("an abbreviation is malformed");
  }

  Entry read(Bits bits) {
    long[] operands = new long[scalars];
    for (int i = 0; i < scalars; i++) {
      operands[i] = scalar(i, bits);
    }
    Bits blob = null;
    if (encodings.length == scalars + 1) {
      int length = bits.count(6, 8);
      bits.alignToWord();
      blob = bits.take(length);
      bits.alignToWord();
    } else if (encodings.length == scalars + 2) {
      operands = Arrays.copyOf(operands, scalars + bits.count(6, (int) parameters[scalars + 1]));
      for (int i = scalars; i < operands.length; i++) {
        operands[i] = scalar(scalars + 1, bits);
      }
    }
    return new Entry(operands, blob);
  }

  private long scalar(int field, Bits bits) {
    return switch (encodings[field]) {
      case FIXED -> bits.fixed((int) parameters[field]);
      case VARIABLE -> bits.variable((int) parameters[field]);
      case CHARACTER -> CHARACTERS.charAt((int) bits.fixed(6));
      default -> parameters[field];
    };
  }

  /** Reads a record that has no abbreviation. */
  static Entry readPlain(Bits bits) {
    long code = bits.variable(6);
    long[] operands = new long[1 + bits.count(6, 6)];
    operands[0] = code;
    for (int i = 1; i < operands.length; i++) {
      operands[i] = bits.variable(6);
    }
    return new Entry(operands, null);
  }
}
