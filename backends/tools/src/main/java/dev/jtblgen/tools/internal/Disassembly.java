package dev.jtblgen.tools.internal;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.mc.assembler.Decoder;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Disassembles bytes that are written as numbers, as llvm-mc reads them. Bytes in brackets stand
 * alone: no instruction reaches past them, and one that is not valid fails the run.
 */
final class Disassembly {
  private static final String TAG = "disassembly";

  private final SourceFile source;
  private final byte[] text;
  private final Decoder decoder;
  private final Listing listing;
  private final Consumer<Diagnostic> reporter;

  /** The bytes that wait to be decoded, and where in the text each is. */
  private final byte[] bytes;

  private final int[] places;
  private int count;
  private boolean isValid = true;

  Disassembly(SourceFile source, Decoder decoder, Listing listing, Consumer<Diagnostic> reporter) {
    this.source = source;
    this.text = source.bytes();
    this.decoder = decoder;
    this.listing = listing;
    this.reporter = reporter;
    this.bytes = new byte[text.length / 2 + 1];
    this.places = new int[bytes.length];
  }

  /** Fills the listing, and returns false after an error. */
  boolean run() {
    int opening = -1;
    int at = source.textStart();
    while (at < text.length) {
      byte next = text[at];
      int end = at + 1;
      if (next == '#') {
        while (end < text.length && text[end] != '\n' && text[end] != '\r') {
          end++;
        }
      } else if (next == '[' || next == ']') {
        if ((next == '[') == (opening >= 0)) {
          fail(at, end, next == '[' ? "brackets cannot nest" : "this bracket closes nothing");
        }
        flush(opening >= 0);
        opening = next == '[' ? at : -1;
      } else if (!isSeparator(next)) {
        while (end < text.length && !isSeparator(text[end])) {
          end++;
        }
        addByte(at, end);
      }
      at = end;
    }
    if (opening >= 0) {
      fail(opening, opening + 1, "this bracket is not closed");
    }
    flush(opening >= 0);
    return isValid;
  }

  private static boolean isSeparator(byte character) {
    return (character >= 0 && character <= ' ') || ",[]#".indexOf(character) >= 0;
  }

  private void addByte(int start, int end) {
    int radix = text[start] == '0' ? 8 : 10;
    int first = start;
    if (radix == 8 && end - start > 2 && "xXbB".indexOf(text[start + 1]) >= 0) {
      radix = Character.toLowerCase(text[start + 1]) == 'x' ? 16 : 2;
      first += 2;
    }
    int value = 0;
    for (int at = first; at < end; at++) {
      int digit = Character.digit(text[at], radix);
      value = value * radix + digit;
      if (digit < 0 || value > 0xFF) {
        fail(start, end, "expected a byte, such as 0x13");
        return;
      }
    }
    places[count] = start;
    bytes[count++] = (byte) value;
  }

  private void flush(boolean isBracketed) {
    byte[] noneUnknown = new byte[0];
    int at = 0;
    while (at < count) {
      Decoder.Decoded decoded = decoder.decode(bytes, at, count).orElse(null);
      if (decoded == null) {
        warn(at, "invalid instruction encoding");
        isValid &= !isBracketed;
        at = isBracketed ? count : at + decoder.alignment();
        continue;
      }
      if (decoded.isUnpredictable()) {
        warn(at, "potentially undefined instruction encoding");
      }
      listing.add(
          decoded.instruction(), Arrays.copyOfRange(bytes, at, at + decoded.size()), noneUnknown);
      at += decoded.size();
    }
    count = 0;
  }

  private void warn(int index, String message) {
    reporter.accept(
        Diagnostic.warning(TAG, new Span(source, places[index], places[index] + 1), message));
  }

  private void fail(int start, int end, String message) {
    isValid = false;
    reporter.accept(Diagnostic.error(TAG, new Span(source, start, end), message));
  }
}
