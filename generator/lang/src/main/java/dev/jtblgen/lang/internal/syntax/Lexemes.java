package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts one file into tokens, comments and directives. Only white space lies between them. */
public final class Lexemes {
  private Lexemes() {}

  /** Reads both branches of each conditional. */
  public static List<Lexeme> ofAllBranches(SourceFile file) {
    return read(new Cursor(file, 0), null);
  }

  /**
   * Reads the branches that are active when no macro is given. Each directive runs to the end of
   * its line, or through the inactive text after it to the end of the directive that ends that.
   */
  public static List<Lexeme> ofActiveBranches(SourceFile file) {
    Cursor cursor = new Cursor(file, 0);
    return read(
        cursor, new Preprocessor(cursor, new HashSet<>(), new ArrayList<>(), new ArrayList<>()));
  }

  private static List<Lexeme> read(Cursor cursor, @Nullable Preprocessor preprocessor) {
    Scanner scanner = new Scanner(cursor, new Symbols());
    List<Lexeme> lexemes = new ArrayList<>();
    for (int next = cursor.peek(0); next != Cursor.END; next = cursor.peek(0)) {
      if (next == ' ' || next == '\t' || next == '\f' || cursor.atLineEnd()) {
        cursor.atLineStart |= cursor.atLineEnd();
        cursor.position++;
        continue;
      }
      int start = cursor.position;
      Token kind;
      if (cursor.skipComment()) {
        kind = cursor.openComment == start ? Token.INVALID : Token.COMMENT;
      } else if (next == '#'
          && cursor.atLineStart
          && (preprocessor == null ? skipDirective(cursor) : preprocessor.run())) {
        kind = Token.DIRECTIVE;
      } else {
        kind = scanner.scan();
      }
      lexemes.add(new Lexeme(kind, start, cursor.position));
    }
    return lexemes;
  }

  private static boolean skipDirective(Cursor cursor) {
    String directive = Preprocessor.directive(cursor);
    if (directive.contains("def")) {
      int blanks = 0;
      while (cursor.peek(blanks) == ' ' || cursor.peek(blanks) == '\t') {
        blanks++;
      }
      if (Cursor.isLetter(cursor.peek(blanks))) {
        cursor.position += blanks;
        cursor.skipWord();
      }
    }
    return !directive.isEmpty();
  }
}
