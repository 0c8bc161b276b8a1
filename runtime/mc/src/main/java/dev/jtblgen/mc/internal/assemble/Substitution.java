package dev.jtblgen.mc.internal.assemble;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A body with its {@code \name}s replaced, and where each piece of the result is written. */
record Substitution(String characters, List<SourceMap.Piece> pieces) {
  /**
   * A backslash before anything that has no value stays, since it may be an escape or belong to an
   * inner body. The work stops early once the result is longer than {@code room}.
   */
  static Substitution of(Text body, Map<String, String> values, long room) {
    String text = body.characters();
    StringBuilder result = new StringBuilder();
    List<SourceMap.Piece> pieces = new ArrayList<>();
    int copied = 0;
    int at = text.indexOf('\\');
    while (at >= 0 && result.length() <= room) {
      int end = nameEnd(text, at + 1);
      String name = text.substring(at + 1, end);
      String value = name.equals("()") ? "" : values.get(name);
      if (value != null) {
        int start = body.origin() + at;
        pieces.add(new SourceMap.Piece(result.length(), body.origin() + copied, start, true));
        result.append(text, copied, at);
        pieces.add(new SourceMap.Piece(result.length(), start, body.origin() + end, false));
        result.append(value);
        copied = end;
      }
      at = text.indexOf('\\', end);
    }
    pieces.add(new SourceMap.Piece(result.length(), body.origin() + copied, body.end(), true));
    return new Substitution(result.append(text, copied, text.length()).toString(), pieces);
  }

  private static int nameEnd(String text, int start) {
    if (text.startsWith("()", start)) {
      return start + 2;
    } else if (text.startsWith("@", start) || text.startsWith("+", start)) {
      return start + 1;
    }
    int end = start;
    while (end < text.length() && Cursor.isNamePart(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
