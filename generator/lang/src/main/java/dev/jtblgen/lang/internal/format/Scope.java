package dev.jtblgen.lang.internal.format;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A part of the file that holds others. */
final class Scope {
  enum Kind {
    FILE,
    /** A statement, or an item in a record's body. */
    STATEMENT,
    /** Braces around statements or a record's body. */
    BLOCK,
    /** Any brackets in a value or a type. */
    BRACKETS
  }

  /** Shared by all files, and so never written to. */
  static final Scope FILE = new Scope(Kind.FILE, null, null);

  final Kind kind;

  /** The bracket, the brace, or the statement's first token. */
  final @Nullable Item opener;

  private final @Nullable Scope parent;

  /** The first code inside the brackets or braces. */
  @Nullable Item first;

  /** The furthest that code reached, as the author wrote it, on the lines that start inside. */
  int oldWidth;

  Scope(Kind kind, @Nullable Item opener, @Nullable Scope parent) {
    this.kind = kind;
    this.opener = opener;
    this.parent = parent;
  }

  Item opener() {
    return requireNonNull(opener);
  }

  Scope parent() {
    return requireNonNull(parent);
  }

  /** Whether code follows the opening bracket or brace on its line. */
  boolean startsOnOpenersLine() {
    return first != null && first.line() == opener().line();
  }
}
