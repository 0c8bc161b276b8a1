package dev.jtblgen.mc.internal.relocate;

import java.util.Optional;

/** The bits that a relocation fills, counted from the byte at its offset. */
public sealed interface Field permits BitField, Leb128Field {
  /** Whether the bytes hold the whole field at an offset. */
  boolean liesIn(byte[] bytes, long offset);

  /** The number that the field holds. */
  long read(byte[] bytes, int offset);

  /** Stores as much of a number as there is room for. */
  void write(byte[] bytes, int offset, long value);

  /** Why the field cannot hold a number, as words that follow the relocation's name. */
  Optional<String> mismatch(byte[] bytes, int offset, long value);

  /** Text that is equal for fields that hold numbers in the same way. */
  String signature();
}
