package dev.jtblgen.lang.internal.syntax;

import dev.jtblgen.lang.diagnostic.Diagnostic;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.base.Symbols;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.Span;
import dev.jtblgen.lang.token.Token;

/** The tokens of a description, one at a time, through its includes and conditionals. */
final class Lexer extends Scanner {
  Token token = Token.END;
  int start;
  int end;
  int previousEnd;

  /** Whether the token is the first on its line. */
  boolean startsLine;

  /** Where the latest include ends that was passed over, or -1. */
  int unreadIncludeEnd = -1;

  final Inputs inputs;

  Lexer(Inputs inputs, Symbols symbols) {
    super(inputs.nextToken(), symbols);
    this.inputs = inputs;
  }

  long place() {
    return Place.of(start, end);
  }

  void advance() {
    previousEnd = end;
    scanNext();
    while (token == Token.INCLUDE) {
      Span keyword = cursor.span(first, cursor.position);
      scanNext();
      if (token != Token.STRING) {
        inputs.lostText = true;
        if (token != Token.INVALID) {
          invalid =
              Diagnostic.error(
                  "syntax", keyword, "expected a file name in double quotes after 'include'");
          token = Token.INVALID;
        }
        return;
      }
      unreadIncludeEnd = inputs.followsIncludes() ? -1 : end;
      inputs.include(ByteStrings.decode(text), cursor.span(first, cursor.position));
      scanNext();
    }
  }

  /** The word that follows the current token with no space between. */
  String adjacentWord() {
    int from = cursor.position;
    cursor.skipWord();
    String word = cursor.text(from, cursor.position);
    cursor.position = from;
    return word;
  }

  private void scanNext() {
    cursor = inputs.nextToken();
    startsLine = cursor.atLineStart;
    token = scan();
    if (token == Token.INVALID && invalid != null && invalid.tag().equals(UNTERMINATED_CODE)) {
      inputs.lostText = true;
    }
    start = cursor.base + first;
    end = cursor.base + cursor.position;
  }
}
