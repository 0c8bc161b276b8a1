package dev.jtblgen.emit.internal.java;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Marks that say where each character of a description's code went. Marks would change where lines
 * are wrapped, so the real output has none. A second, marked copy is generated when a caller asks
 * for a position. The two differ only in marks and white space, and real output has none of these
 * characters.
 */
public final class CodeMarks {
  private static final char OPEN = '\u00ab';
  private static final char CLOSE = '\u00bb';
  static final String END = "" + OPEN + CLOSE;

  /** The character at {@code index} of the piece of code {@code text}. */
  public record Place(String text, int index) {}

  private CodeMarks() {}

  static String start(String text) {
    return OPEN + "=" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + CLOSE;
  }

  static String at(int index) {
    return OPEN + Integer.toString(index) + CLOSE;
  }

  /**
   * The code at an offset of {@code plain}. javac blames some mistakes on what surrounds a copy, so
   * outside one this is the next that starts on the line, or else the end of the one before.
   */
  public static Optional<Place> find(String plain, String marked, int offset) {
    int lineEnd = plain.indexOf('\n', offset);
    int wanted = visibleBefore(plain, offset);
    int limit = visibleBefore(plain, lineEnd < 0 ? plain.length() : lineEnd);
    int lineStart = visibleBefore(plain, plain.lastIndexOf('\n', offset - 1) + 1);
    Place last = null;
    String text = "";
    int seen = 0;
    int lastEnd = -1;
    for (int at = 0; at < marked.length() && seen <= limit; at++) {
      if (marked.charAt(at) != OPEN) {
        seen += marked.charAt(at) > ' ' ? 1 : 0;
        continue;
      }
      int close = marked.indexOf(CLOSE, at);
      String mark = marked.substring(at + 1, close);
      at = close;
      if (mark.isEmpty()) {
        lastEnd = seen;
      } else if (mark.startsWith("=")) {
        if (seen > wanted && (lastEnd > lineStart || seen == limit)) {
          break;
        }
        text = new String(HexFormat.of().parseHex(mark, 1, mark.length()), UTF_8);
        last = new Place(text, 0);
      } else if (seen > wanted) {
        break;
      } else {
        last = new Place(text, Integer.parseInt(mark));
      }
    }
    return Optional.ofNullable(last);
  }

  /** The offsets in {@code plain} at which a copy starts, in order. */
  public static List<Integer> starts(String plain, String marked) {
    List<Integer> starts = new ArrayList<>();
    int offset = 0;
    for (int at = 0; at < marked.length(); at++) {
      while (offset < plain.length() && plain.charAt(offset) <= ' ') {
        offset++;
      }
      if (marked.charAt(at) == OPEN) {
        if (marked.charAt(at + 1) == '=') {
          starts.add(offset);
        }
        at = marked.indexOf(CLOSE, at);
      } else if (marked.charAt(at) > ' ') {
        offset++;
      }
    }
    return starts;
  }

  private static int visibleBefore(String text, int end) {
    return (int) text.chars().limit(end).filter(each -> each > ' ').count();
  }
}
