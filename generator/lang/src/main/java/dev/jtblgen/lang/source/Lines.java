package dev.jtblgen.lang.source;

import dev.jtblgen.lang.internal.text.ByteStrings;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Converts between offsets and places in logarithmic time, however long a line is. A line that is
 * not valid UTF-8 has a character for each byte.
 */
final class Lines {
  private final byte[] bytes;
  private final int[] starts;

  /** The offsets of the bytes that continue a character, in order. */
  private final int[] continuations;

  Lines(byte[] bytes, int textStart) {
    this.bytes = bytes;
    int[] found = new int[64];
    found[0] = textStart;
    int count = 1;
    boolean isAscii = true;
    for (int at = textStart; at < bytes.length; at++) {
      byte next = bytes[at];
      if (next > '\r') {
        continue;
      }
      isAscii &= next >= 0;
      if (next == '\n' || (next == '\r' && (at + 1 == bytes.length || bytes[at + 1] != '\n'))) {
        if (count == found.length) {
          found = Arrays.copyOf(found, count * 2);
        }
        found[count++] = at + 1;
      }
    }
    starts = Arrays.copyOf(found, count);
    continuations = isAscii ? new int[0] : findContinuations();
  }

  private int[] findContinuations() {
    IntStream.Builder offsets = IntStream.builder();
    for (int line = 1; line <= starts.length; line++) {
      int start = start(line);
      int end = end(line);
      if (ByteStrings.decode(bytes, start, end).length() < end - start) {
        IntStream.range(start, end).filter(at -> (bytes[at] & 0xC0) == 0x80).forEach(offsets);
      }
    }
    return offsets.build().toArray();
  }

  int lineOf(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found + 1 : Math.max(1, -found - 1);
  }

  int start(int line) {
    return starts[line - 1];
  }

  int end(int line) {
    if (line == starts.length) {
      return bytes.length;
    }
    int last = starts[line] - 1;
    return last > start(line) && bytes[last - 1] == '\r' ? last - 1 : last;
  }

  int columnOf(int offset) {
    return Math.max(0, charactersBefore(offset) - charactersBefore(start(lineOf(offset)))) + 1;
  }

  int offsetOf(int line, int column) {
    int start = start(line);
    int end = end(line);
    int wanted = charactersBefore(start) + Math.min(Math.max(1, column) - 1, end - start);
    // Counts the continuations that belong to the first `wanted` characters.
    int low = 0;
    int high = continuations.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (continuations[middle] - middle <= wanted) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return Math.min(end, wanted + low);
  }

  private int charactersBefore(int offset) {
    int found = Arrays.binarySearch(continuations, offset);
    return offset - (found >= 0 ? found : -found - 1);
  }
}
