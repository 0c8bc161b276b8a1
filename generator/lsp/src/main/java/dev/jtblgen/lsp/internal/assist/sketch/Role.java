package dev.jtblgen.lsp.internal.assist.sketch;

/** The syntactic role of a token, which says what kind of name may stand in its place. */
public enum Role {
  /** Nothing that has a name. */
  NONE,
  /** The keyword that starts a statement. */
  STATEMENT,
  /** The keyword or type that starts an item of a record's body. */
  BODY_ITEM,
  /** The keyword {@code in} or {@code then}. */
  CONNECTIVE,
  /** The name that the token's node declares. */
  DECLARATION,
  /** A part of the name of a def or defm, which is literal text unless it is a local name. */
  RECORD_NAME,
  /** A parent of the token's node. */
  PARENT,
  /** A type. */
  TYPE,
  /** The field that a {@code let} sets. */
  LET_TARGET,
  /** The word {@code append} or {@code prepend} of a {@code let}. */
  LET_MODE,
  /** A value. */
  VALUE,
  /** The operator of a dag. */
  DAG_OPERATOR,
  /** The {@code $name} after a colon in a dag. */
  DAG_NAME,
  /** A field after a dot. */
  MEMBER,
  /** The name of an argument that is written as {@code name = value}. */
  ARGUMENT_NAME,
  /** The variable that an operator such as {@code !foreach} declares. */
  OPERATOR_VARIABLE,
  /** The quoted name after {@code include}. */
  INCLUDE_PATH
}
