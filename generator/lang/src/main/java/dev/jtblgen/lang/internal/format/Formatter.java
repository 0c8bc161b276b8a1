package dev.jtblgen.lang.internal.format;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.source.SourceFile;
import java.util.Arrays;
import java.util.List;

/** Runs the steps of formatting, and checks that they changed only white space. */
public final class Formatter {
  /** Far more than any known file needs. */
  private static final int MOST_ROUNDS = 20;

  private Formatter() {}

  /**
   * Formats a file that has no syntax error. Each step reads intentions from the author's columns,
   * and tidying one line can change what its neighbours align with, so the steps are repeated until
   * the text settles.
   *
   * @throws DiagnosticException if the result would have other tokens
   */
  public static byte[] format(SourceFile file) {
    byte[] bytes = file.bytes();
    Text text = new Text(file);
    for (int round = 0; round < MOST_ROUNDS; round++) {
      byte[] next = layOut(text);
      if (Arrays.equals(next, bytes)) {
        break;
      }
      Text reread = new Text(SourceFile.of(file.name(), next));
      if (!text.hasSameItems(reread)) {
        throw new DiagnosticException(
            Diagnostic.error(
                "format",
                file.line(1),
                "formatting would change a token of this file, which is a bug in jtblgen"));
      }
      text = reread;
      bytes = next;
    }
    return bytes;
  }

  private static byte[] layOut(Text text) {
    Nesting.find(text.items);
    Breaks.choose(text.items);
    List<Line> lines = Line.split(text.items);
    Indentation.choose(lines);
    Tables.chooseGaps(lines);
    Indentation.apply(lines);
    TrailingComments.align(lines);
    return text.print();
  }
}
