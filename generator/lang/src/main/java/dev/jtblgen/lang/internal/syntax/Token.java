package dev.jtblgen.lang.internal.syntax;

import java.util.Locale;

/** The kinds of token. */
enum Token {
  END("the end of the file"),
  /** Text that is no token. The lexer holds the diagnostic. */
  INVALID("invalid text"),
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

  final String description;

  /** The reserved word; empty for other tokens. */
  final String keyword;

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

  boolean startsStatement() {
    return switch (this) {
      case ASSERT, DEFVAR, DUMP, LET -> true;
      default -> startsOuterStatement();
    };
  }

  /** Whether this starts a statement that cannot stand in a record's body. */
  boolean startsOuterStatement() {
    return switch (this) {
      case CLASS, DEF, DEFM, DEFSET, DEFTYPE, FOREACH, IF, MULTICLASS -> true;
      default -> false;
    };
  }
}
