package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.source.Span;

/** The tokens from the index {@code from} up to, but without, the index {@code to}. */
public record TokenRange(Tokens tokens, int from, int to) {
  public boolean isEmpty() {
    return from == to;
  }

  public int size() {
    return to - from;
  }

  public int last() {
    return to - 1;
  }

  /** The text of the first token, or the empty string. */
  public String head() {
    return isEmpty() ? "" : tokens.text(from);
  }

  public Span span() {
    int start = tokens.start(from);
    return new Span(tokens.file(), start, isEmpty() ? start : tokens.end(last()));
  }

  /** The text without comments, and with one space for each gap between tokens. */
  public String text() {
    if (size() <= 1) {
      return head();
    }
    StringBuilder text = new StringBuilder(head());
    for (int token = from + 1; token < to; token++) {
      text.append(tokens.start(token) > tokens.end(token - 1) ? " " : "")
          .append(tokens.text(token));
    }
    return text.toString();
  }
}
