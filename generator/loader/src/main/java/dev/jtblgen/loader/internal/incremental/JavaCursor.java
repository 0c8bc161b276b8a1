package dev.jtblgen.loader.internal.incremental;

/** Steps through Java, and passes over comments and literals as a whole. */
final class JavaCursor {
  private final String source;

  /** Ends in a zero, so that looking ahead needs no test. */
  private final char[] text;

  private int at;
  private int line = 1;

  JavaCursor(String source) {
    this.source = source;
    this.text = (source + '\0').toCharArray();
  }

  int offset() {
    return at;
  }

  int line() {
    return line;
  }

  boolean isAtEnd() {
    return at >= source.length();
  }

  boolean startsWith(String prefix) {
    return source.startsWith(prefix, at);
  }

  String textFrom(int start) {
    return source.substring(start, at);
  }

  /** Moves past spaces and comments. */
  void skipSpace() {
    while (!isAtEnd() && (text[at] <= ' ' || startsWith("//") || startsWith("/*"))) {
      step();
    }
  }

  /** Moves to the next of some characters, and returns it; zero at the end of the source. */
  char find(String wanted) {
    while (!isAtEnd()) {
      char each = text[at];
      if (each == ' ' || (each >= 'A' && each <= 'z')) {
        at++;
      } else if (wanted.indexOf(each) >= 0) {
        return each;
      } else {
        step();
      }
    }
    return 0;
  }

  /** As {@link #find}, but it passes over whatever is in parentheses. */
  char findOutsideParentheses(String wanted) {
    char found = find(wanted + '(');
    for (; found == '('; found = find(wanted + '(')) {
      skipPair("()");
    }
    return found;
  }

  /** From the first of a pair of brackets, moves past the second. */
  void skipPair(String pair) {
    int depth = 0;
    do {
      depth += find(pair) == pair.charAt(0) ? 1 : -1;
      step();
    } while (depth > 0);
  }

  /** Moves past one character, comment or literal. */
  void step() {
    if (isAtEnd()) {
      return;
    }
    char first = text[at];
    if (first == '"' || first == '\'') {
      skipLiteral(startsWith("\"\"\"") ? "\"\"\"" : String.valueOf(first));
    } else if (first == '/' && (text[at + 1] == '/' || text[at + 1] == '*')) {
      String closing = text[at + 1] == '/' ? "\n" : "*/";
      int end = source.indexOf(closing, at + 2);
      advance(end < 0 ? source.length() : end + closing.length());
    } else {
      advance(at + 1);
    }
  }

  private void skipLiteral(String quote) {
    int end = at + quote.length();
    while (end < source.length() && !(text[end] == text[at] && source.startsWith(quote, end))) {
      end += text[end] == '\\' ? 2 : 1;
    }
    advance(Math.min(source.length(), end + quote.length()));
  }

  private void advance(int end) {
    while (at < end) {
      line += text[at++] == '\n' ? 1 : 0;
    }
  }
}
