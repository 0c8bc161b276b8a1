package dev.jtblgen.lang;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.diagnostic.DiagnosticException;
import dev.jtblgen.lang.internal.format.Formatter;
import dev.jtblgen.lang.internal.syntax.Lexemes;
import dev.jtblgen.lang.internal.syntax.SyntaxErrors;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Works on the text of one file. Nothing here follows an include or knows what a name means. */
public final class Syntax {
  private Syntax() {}

  /**
   * The tokens, comments and directives of a file, in both branches of each conditional. Only white
   * space lies between them. Any text is accepted: what is no token is an invalid one.
   */
  public static List<Lexeme> tokens(SourceFile file) {
    return Collections.unmodifiableList(Lexemes.ofAllBranches(file));
  }

  /**
   * Formats a file in LLVM's usual style. Only white space changes, and formatting the result
   * changes nothing more. A file with a syntax error gives its errors and no text.
   */
  public static FormatResult format(SourceFile file) {
    List<Diagnostic> errors = SyntaxErrors.of(file);
    if (!errors.isEmpty()) {
      return new FormatResult(errors);
    }
    try {
      byte[] bytes = Formatter.format(file);
      return new FormatResult(
          SourceFile.of(file.name(), bytes), !Arrays.equals(bytes, file.bytes()));
    } catch (DiagnosticException failure) {
      return new FormatResult(List.of(failure.diagnostic()));
    }
  }
}
