package dev.jtblgen.model.internal.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.zip.CRC32;

/** A short digest of text that is the same on every machine. */
public final class ContentHash {
  private ContentHash() {}

  /** Well-mixed bits, so that names that differ in one letter are far apart. */
  public static int of(String text) {
    CRC32 checksum = new CRC32();
    checksum.update(text.getBytes(UTF_8));
    return (int) ((checksum.getValue() * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
  }

  /** Eight hexadecimal digits. */
  public static String hex(String text) {
    return HexFormat.of().toHexDigits(of(text));
  }
}
