package dev.jtblgen.lang.token;

import java.util.Locale;

/** The kinds of token. */
public enum Token {
  END("the end of the file"),
  /** Text that is no token, such as a string that is never closed. */
  INVALID("invalid text"),
  COMMENT("a comment"),
  /** A directive of the preprocessor, with the name of its macro. */
  DIRECTIVE("a directive"),
  NAME("a name"),
  DOLLAR_NAME("a $name"),
  INTEGER("a number"),
  BINARY("a binary number"),
  STRING("a string"),
  CODE_BLOCK("a code block"),
  BANG("an operator"),
  MINUS("'-'"),
  PLUS("'+'"),
  LEFT_BRACKET("'['"),
  RIGHT_BRACKET("']'"),
  LEFT_BRACE("'{'"),
  RIGHT_BRACE("'}'"),
  LEFT_PAREN("'('"),
  RIGHT_PAREN("')'"),
  LESS("'<'"),
  GREATER("'>'"),
  COLON("':'"),
  SEMICOLON("';'"),
  COMMA("','"),
  DOT("'.'"),
  ELLIPSIS("'...'"),
  EQUALS("'='"),
  QUESTION("'?'"),
  PASTE("'#'"),
  ASSERT,
  BIT,
  BITS,
  CLASS,
  CODE,
  DAG,
  DEF,
  DEFM,
  DEFSET,
  DEFTYPE,
  DEFVAR,
  DUMP,
  ELSE,
  FALSE,
  FIELD,
  FOREACH,
  IF,
  IN,
  INCLUDE,
  INT,
  LET,
  LIST,
  MULTICLASS,
  STRING_TYPE("'string'", "string"),
  THEN,
  TRUE;

  private final String description;
  private final String keyword;

  Token() {
    this.keyword = name().toLowerCase(Locale.ROOT);
    this.description = "'" + keyword + "'";
  }

  Token(String description) {
    this(description, "");
  }

  Token(String description, String keyword) {
    this.description = description;
    this.keyword = keyword;
  }

  /** What messages call the token. */
  public String description() {
    return description;
  }

  /** The reserved word; empty for other tokens. */
  public String keyword() {
    return keyword;
  }

  /** Whether this is the first word of a statement. */
  public boolean startsStatement() {
    return switch (this) {
      case ASSERT, DEFVAR, DUMP, LET -> true;
      default -> startsOuterStatement();
    };
  }

  /** Whether this starts a statement that cannot stand in a record's body. */
  public boolean startsOuterStatement() {
    return switch (this) {
      case CLASS, DEF, DEFM, DEFSET, DEFTYPE, FOREACH, IF, MULTICLASS -> true;
      default -> false;
    };
  }
}
