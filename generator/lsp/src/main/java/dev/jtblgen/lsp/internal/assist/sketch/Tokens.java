package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.Syntax;
import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.token.Lexeme;
import dev.jtblgen.lang.token.Token;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The tokens of a file by index, without its comments and directives. An index outside the file
 * gives {@link Token#END}, and an unfinished token, such as an unclosed string, has the kind that
 * it will have when it is finished.
 */
public final class Tokens {
  private final SourceFile file;
  private final List<Lexeme> code;
  private final List<Lexeme> trivia;

  /** The offsets at which a string, code block or comment starts that lacks its closing mark. */
  private final BitSet unclosed;

  private Tokens(SourceFile file, List<Lexeme> code, List<Lexeme> trivia, BitSet unclosed) {
    this.file = file;
    this.code = code;
    this.trivia = trivia;
    this.unclosed = unclosed;
  }

  public static Tokens of(SourceFile file) {
    Tokens tokens = new Tokens(file, new ArrayList<>(), new ArrayList<>(), new BitSet());
    for (Lexeme read : Syntax.tokens(file)) {
      Lexeme lexeme = read.kind() == Token.INVALID ? tokens.asIntended(read) : read;
      boolean isTrivia = lexeme.kind() == Token.COMMENT || lexeme.kind() == Token.DIRECTIVE;
      (isTrivia ? tokens.trivia : tokens.code).add(lexeme);
    }
    return tokens;
  }

  private Lexeme asIntended(Lexeme invalid) {
    String text = file.text(invalid.start(), invalid.end());
    Token kind =
        switch (text.charAt(0)) {
          case '!' -> Token.BANG;
          case '$' -> Token.DOLLAR_NAME;
          case '"' -> Token.STRING;
          case '[' -> Token.CODE_BLOCK;
          case '/' -> text.startsWith("/*") ? Token.COMMENT : Token.INVALID;
          default -> Token.INVALID;
        };
    boolean isOpenString = kind == Token.STRING && (text.length() == 1 || !text.endsWith("\""));
    unclosed.set(
        invalid.start(), isOpenString || kind == Token.CODE_BLOCK || kind == Token.COMMENT);
    return new Lexeme(kind, invalid.start(), invalid.end());
  }

  public SourceFile file() {
    return file;
  }

  public int size() {
    return code.size();
  }

  /** The comments and directives, in order. */
  public List<Lexeme> trivia() {
    return trivia;
  }

  public Token kind(int token) {
    return token >= 0 && token < size() ? code.get(token).kind() : Token.END;
  }

  public int start(int token) {
    return token < size() ? code.get(token).start() : file.length();
  }

  public int end(int token) {
    return token < size() ? code.get(token).end() : file.length();
  }

  public String text(int token) {
    return token < 0 ? "" : file.text(start(token), end(token));
  }

  /** Whether a token is a name or a keyword. */
  public boolean isWord(int token) {
    return kind(token) == Token.NAME || !kind(token).keyword().isEmpty();
  }

  /** Whether a token is a string or code block that lacks its closing mark. */
  public boolean isUnclosed(int token) {
    return unclosed.get(start(token));
  }

  /** Whether what is typed at an offset becomes part of a comment or a directive. */
  public boolean isInTrivia(int offset) {
    int index = firstStartingFrom(trivia, offset) - 1;
    if (index < 0 || offset > trivia.get(index).end()) {
      return false;
    }
    int start = trivia.get(index).start();
    boolean isClosed = file.text(start, start + 2).equals("/*") && !unclosed.get(start);
    return offset < trivia.get(index).end() || !isClosed;
  }

  boolean onSameLine(int first, int second) {
    return file.lineOf(end(first)) == file.lineOf(start(second));
  }

  /** The first token that starts at or after an offset; the size if there is none. */
  public int firstStartingFrom(int offset) {
    return firstStartingFrom(code, offset);
  }

  private static int firstStartingFrom(List<Lexeme> lexemes, int offset) {
    int low = 0;
    int high = lexemes.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (lexemes.get(middle).start() < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  Tokens withNameInPlaceOf(int token) {
    List<Lexeme> changed = new ArrayList<>(code);
    changed.set(token, new Lexeme(Token.NAME, start(token), end(token)));
    return new Tokens(file, changed, trivia, unclosed);
  }

  Tokens withEmptyName(int token, int offset) {
    List<Lexeme> changed = new ArrayList<>(code);
    changed.add(token, new Lexeme(Token.NAME, offset, offset));
    return new Tokens(file, changed, trivia, unclosed);
  }
}
