package dev.jtblgen.mc.object;

import java.io.ByteArrayOutputStream;
import java.nio.ByteOrder;

/** Appends the fields of a table. */
final class FieldWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final ElfHeader header;

  FieldWriter(ElfHeader header) {
    this.header = header;
  }

  FieldWriter u8(long value) {
    return append(value, 1);
  }

  FieldWriter u16(long value) {
    return append(value, 2);
  }

  FieldWriter u32(long value) {
    return append(value, 4);
  }

  FieldWriter word(long value) {
    return append(value, header.wordSize());
  }

  Bytes toBytes() {
    return Bytes.of(bytes.toByteArray());
  }

  private FieldWriter append(long value, int size) {
    boolean isBig = header.byteOrder() == ByteOrder.BIG_ENDIAN;
    for (int i = 0; i < size; i++) {
      bytes.write((int) (value >>> (8 * (isBig ? size - 1 - i : i))));
    }
    return this;
  }
}
