package dev.jtblgen.tools.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Bytes that are written as numbers, as llvm-mc reads them. */
final class WrittenBytes {
  static final String TAG = "disassembly";

  /** The length of the usual form of a byte, such as 0x13, with its separator. */
  private static final int USUAL_LENGTH = 5;

  private static final int LONGEST_RUN = 64;

  /** The value of each character as a digit, or -1. */
  private static final int[] DIGITS = digits();

  /** A range of the bytes that no instruction reaches past. */
  record Group(int start, int end, boolean isBracketed) {}

  private final SourceFile source;
  private final byte[] text;
  private byte[] bytes;

  /** Where in the text each byte is. */
  private int[] places;

  private final List<Group> groups = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();
  private int count;
  private int groupStart;

  /** The offset of the bracket that is open, or -1. */
  private int opening = -1;

  WrittenBytes(SourceFile source) {
    this.source = source;
    this.text = source.bytes();
    this.bytes = new byte[text.length / USUAL_LENGTH + 1];
    this.places = new int[bytes.length];
    int at = source.textStart();
    for (int index = 0; index < Math.min(4, text.length) && at < text.length; index++) {
      if (text[index] == 0) {
        fail(
            0,
            0,
            "this file is in UTF-16 or UTF-32; save it as UTF-8, or give --raw if it is binary");
        at = text.length;
      }
    }
    while (at < text.length) {
      int end = readUsual(at);
      at = end > at ? end : read(at);
    }
    if (opening >= 0) {
      fail(opening, opening + 1, "this bracket is not closed");
    }
    endGroup();
  }

  private static int[] digits() {
    int[] digits = new int[256];
    for (int each = 0; each < digits.length; each++) {
      digits[each] = Character.digit(each, 16);
    }
    return digits;
  }

  /** The bytes themselves, which the caller must not change. Only those in groups count. */
  byte[] bytes() {
    return bytes;
  }

  List<Group> groups() {
    return groups;
  }

  List<Diagnostic> errors() {
    return errors;
  }

  /** The first character of a byte. */
  Span placeOf(int index) {
    return new Span(source, places[index], places[index] + 1);
  }

  /**
   * Reads some bytes of the usual form. The method returns often, so that the JIT compiles it
   * early.
   */
  private int readUsual(int start) {
    byte[] all = text;
    int last = Math.min(all.length - USUAL_LENGTH, start + LONGEST_RUN * USUAL_LENGTH);
    int at = start;
    while (at <= last && all[at] == '0' && all[at + 1] == 'x') {
      int value = DIGITS[all[at + 2] & 0xFF] << 4 | DIGITS[all[at + 3] & 0xFF];
      byte after = all[at + 4];
      if (value < 0 || (after != ' ' && after != '\n' && after != ',')) {
        break;
      }
      add(value, at);
      at += USUAL_LENGTH;
    }
    return at;
  }

  /** Reads one token, and returns where it ends. */
  private int read(int start) {
    byte first = text[start];
    int end = start + 1;
    if (!isSeparator(first)) {
      while (end < text.length && !isSeparator(text[end])) {
        end++;
      }
      addByte(start, end);
    } else if (first == '#') {
      while (end < text.length && text[end] != '\n' && text[end] != '\r') {
        end++;
      }
    } else if (first == '[' || first == ']') {
      if ((first == '[') == (opening >= 0)) {
        fail(start, end, first == '[' ? "brackets cannot nest" : "this bracket closes nothing");
      }
      endGroup();
      opening = first == '[' ? start : -1;
    }
    return end;
  }

  private static boolean isSeparator(byte character) {
    return character > ','
        ? character == '[' || character == ']'
        : (character >= 0 && character <= ' ') || character == ',' || character == '#';
  }

  private void addByte(int start, int end) {
    int radix = text[start] == '0' ? 8 : 10;
    int first = start;
    if (radix == 8 && end - start > 2) {
      byte letter = text[start + 1];
      radix = letter == 'x' || letter == 'X' ? 16 : letter == 'b' || letter == 'B' ? 2 : 8;
      first += radix == 8 ? 0 : 2;
    }
    int value = 0;
    for (int at = first; at < end; at++) {
      int digit = DIGITS[text[at] & 0xFF];
      value = value * radix + digit;
      if (digit < 0 || digit >= radix || value > 0xFF) {
        String found =
            text[at] < 0
                ? ", not the character U+%04X".formatted(source.text(at, end).codePointAt(0))
                : "";
        fail(start, end, "expected a byte, such as 0x13" + found);
        return;
      }
    }
    add(value, start);
  }

  private void add(int value, int place) {
    if (count == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * count);
      places = Arrays.copyOf(places, 2 * count);
    }
    places[count] = place;
    bytes[count++] = (byte) value;
  }

  private void endGroup() {
    if (count > groupStart) {
      groups.add(new Group(groupStart, count, opening >= 0));
    }
    groupStart = count;
  }

  private void fail(int start, int end, String message) {
    errors.add(Diagnostic.error(TAG, new Span(source, start, end), message));
  }
}
