package dev.jtblgen.ptx.internal;

import dev.jtblgen.mc.instruction.SourcePosition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes {@code .loc} and {@code .file}, from which profilers learn the lines of the source. */
final class LineTable {
  /** The text of a function from {@code offset} on belongs to this place in the source. */
  record Line(int offset, SourcePosition origin) {
    boolean isAt(SourcePosition other) {
      return origin.line() == other.line()
          && origin.column() == other.column()
          && origin.file().equals(other.file());
    }
  }

  /** The number of each file, from 1. */
  private final Map<String, Integer> files = new LinkedHashMap<>();

  /** Appends the text of a function, with a directive before each of its lines. */
  void append(String text, List<Line> lines, StringBuilder out) {
    int copied = 0;
    for (Line line : lines) {
      SourcePosition origin = line.origin();
      files.putIfAbsent(origin.file(), files.size() + 1);
      out.append(text, copied, line.offset()).append("\t.loc ").append(files.get(origin.file()));
      out.append(' ').append(origin.line()).append(' ').append(origin.column()).append('\n');
      copied = line.offset();
    }
    out.append(text, copied, text.length());
  }

  void appendFiles(StringBuilder out) {
    out.append(files.isEmpty() ? "" : "\n");
    for (Map.Entry<String, Integer> file : files.entrySet()) {
      out.append(".file ").append(file.getValue()).append(" \"");
      // The IR's strings hold one byte in each character. ptxas takes only ASCII, and no \".
      for (char each : file.getKey().toCharArray()) {
        if (each == '\\') {
          out.append("\\\\");
        } else if (each == '"' || each < ' ' || each > '~') {
          out.append("\\%03o".formatted(each & 0xFF));
        } else {
          out.append(each);
        }
      }
      out.append("\"\n");
    }
  }
}
