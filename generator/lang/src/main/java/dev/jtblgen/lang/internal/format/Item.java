package dev.jtblgen.lang.internal.format;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.token.Token;
import org.jspecify.annotations.Nullable;

/** A token, comment or directive, with the white space that it had before it and that it gets. */
final class Item {
  final Token kind;

  /** One character for each byte. */
  final String text;

  /** The white space before the item, as the author wrote it. */
  final String oldSpace;

  final int oldColumn;
  final int oldEnd;

  /** The author's columns of space since the item before; 0 at the start of a line. */
  final int oldGap;

  private final boolean spansLines;

  /** The line ends before the item. The first item of a file has one, which is not printed. */
  int breaks;

  /** The spaces since the item before. */
  int gap;

  int column;

  /** The innermost scope around the item. Brackets and braces are outside their own scope. */
  Scope scope = Scope.FILE;

  /** The scope that this bracket or brace opens or closes. */
  @Nullable Scope inner;

  /** The nearest code on each side, past comments and directives. */
  @Nullable Item previousCode;

  @Nullable Item nextCode;

  /** Set once the line breaks are final. */
  @Nullable Line line;

  Item(Token kind, String text, String oldSpace, int oldColumn, int oldEnd, int oldGap) {
    this.kind = kind;
    this.text = text;
    this.oldSpace = oldSpace;
    this.oldColumn = oldColumn;
    this.oldEnd = oldEnd;
    this.oldGap = oldGap;
    this.spansLines = text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
  }

  Line line() {
    return requireNonNull(line);
  }

  boolean isCode() {
    return kind != Token.COMMENT && kind != Token.DIRECTIVE;
  }

  boolean isTrailingComment() {
    return !isCode() && line().last() == this;
  }

  boolean spansLines() {
    return spansLines;
  }

  /** The column after the item. The last line of a code block or comment never moves. */
  int end() {
    return spansLines() ? oldEnd : column + oldEnd - oldColumn;
  }

  boolean opens() {
    return inner != null && inner.opener == this;
  }

  boolean closes() {
    return inner != null && inner.opener != this;
  }

  /** Whether this is a brace around statements or a record's body. */
  boolean isBlockBrace() {
    return inner != null && inner.kind == Scope.Kind.BLOCK;
  }

  boolean startsStatement() {
    return scope.kind == Scope.Kind.STATEMENT && scope.opener == this;
  }

  boolean follows(Token token) {
    return previousCode != null && previousCode.kind == token;
  }
}
