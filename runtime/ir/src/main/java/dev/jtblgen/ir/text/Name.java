package dev.jtblgen.ir.text;

/** The name of a value, and where it is written. {@code %1} and {@code %"1"} differ. */
record Name(String text, boolean numbered, int offset) {
  /** The name of the current token, which is left in place. */
  static Name at(Lexer lexer) {
    return new Name(lexer.text(), lexer.isNumbered(), lexer.offset());
  }

  static Name take(Lexer lexer) {
    Name name = at(lexer);
    lexer.advance();
    return name;
  }

  /** A value that is written without a name, and so takes the next number. */
  static Name implicit(int offset) {
    return new Name("", true, offset);
  }

  /** A string that is equal for equal names. */
  String key() {
    if (numbered) {
      return text;
    }
    return text.isEmpty() || text.charAt(0) > '9' ? text : '"' + text;
  }
}
