package dev.jtblgen.lang.internal.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jtblgen.lang.source.SourceFile;
import dev.jtblgen.lang.source.Span;

/** A position in one file, and the skipping of what lies between tokens. */
final class Cursor {
  static final int END = -1;

  final SourceFile file;
  final byte[] bytes;
  final int base;
  int position;

  /** Whether only blanks and comments precede the position on its line. */
  boolean atLineStart = true;

  /** Where a block comment that never ends began, or -1. */
  int openComment = -1;

  Cursor(SourceFile file, int base) {
    this.file = file;
    this.bytes = file.bytes();
    this.base = base;
    this.position = file.textStart();
  }

  int peek(int ahead) {
    return position + ahead < bytes.length ? bytes[position + ahead] & 0xFF : END;
  }

  boolean atLineEnd() {
    int next = peek(0);
    return next == END || next == '\n' || next == '\r';
  }

  Span span(int start, int end) {
    return new Span(file, start, Math.min(end, bytes.length));
  }

  String text(int start, int end) {
    return new String(bytes, start, end - start, ISO_8859_1);
  }

  /** Skips blanks, line ends and comments. */
  void skipSpace() {
    skipSpaceInLine();
    while (position < bytes.length && atLineEnd()) {
      position++;
      atLineStart = true;
      skipSpaceInLine();
    }
  }

  /** Skips blanks and comments, but no line end outside a block comment. */
  void skipSpaceInLine() {
    while (position < bytes.length) {
      byte next = bytes[position];
      if (next == ' ' || next == '\t' || next == '\f') {
        position++;
      } else if (next != '/' || !skipComment()) {
        return;
      }
    }
  }

  void skipRestOfLine() {
    int end = position;
    while (end < bytes.length && bytes[end] != '\n' && bytes[end] != '\r') {
      end++;
    }
    position = end;
  }

  void skipWord() {
    int end = position;
    while (end < bytes.length && (isLetter(bytes[end]) || isDigit(bytes[end]))) {
      end++;
    }
    position = end;
  }

  /** Skips one comment, if one starts here. */
  boolean skipComment() {
    if (peek(0) != '/' || (peek(1) != '/' && peek(1) != '*')) {
      return false;
    } else if (peek(1) == '/') {
      skipRestOfLine();
    } else {
      skipBlockComment();
    }
    return true;
  }

  private void skipBlockComment() {
    int start = position;
    int depth = 0;
    while (position < bytes.length) {
      if (bytes[position] == '/' && peek(1) == '*') {
        depth++;
        position += 2;
      } else if (bytes[position] == '*' && peek(1) == '/') {
        position += 2;
        if (--depth == 0) {
          return;
        }
      } else {
        position++;
      }
    }
    openComment = start;
  }

  static boolean isLetter(int character) {
    return (character >= 'a' && character <= 'z')
        || (character >= 'A' && character <= 'Z')
        || character == '_';
  }

  static boolean isDigit(int character) {
    return character >= '0' && character <= '9';
  }
}
