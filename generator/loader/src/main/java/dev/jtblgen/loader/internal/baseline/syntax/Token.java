package dev.jtblgen.loader.internal.baseline.syntax;

/**
 * A token of Java.
 *
 * @param text for a string or a character, its value
 */
record Token(Kind kind, String text, int line) {
  enum Kind {
    NAME,
    /** A keyword, an operator or a separator. */
    SYMBOL,
    NUMBER,
    STRING,
    CHARACTER,
    END
  }
}
