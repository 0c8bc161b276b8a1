package dev.jtblgen.lsp.internal.assist.sketch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement, or a part of one that declares or sets a name. It changes only while it is read. */
public final class Node {
  /** The kinds of node. */
  public enum Kind {
    FILE,
    CLASS,
    MULTICLASS,
    DEF,
    DEFM,
    DEFSET,
    DEFTYPE,
    DEFVAR,
    FOREACH,
    LOOP_VARIABLE,
    /** One arm of an {@code if}. */
    BRANCH,
    /** A {@code let} outside a record's body. Its bindings are its first children. */
    LET,
    /** The {@code name = value} of any {@code let}. */
    BINDING,
    PARAMETER,
    FIELD,
    INCLUDE,
    /** An {@code assert} or a {@code dump}. */
    CHECK
  }

  private final Kind kind;
  private final @Nullable Node outer;
  private final List<Node> children = new ArrayList<>(0);
  private final List<TokenRange> parents = new ArrayList<>(0);
  private final Map<String, Node> variables = new HashMap<>(0);

  TokenRange extent;
  TokenRange name;
  TokenRange type;
  TokenRange value;
  boolean hasBraces;

  Node(Kind kind, @Nullable Node outer, TokenRange start) {
    this.kind = kind;
    this.outer = outer;
    extent = start;
    name = start;
    type = start;
    value = start;
  }

  public Kind kind() {
    return kind;
  }

  /** The node around this one; null for the file. */
  public @Nullable Node outer() {
    return outer;
  }

  public List<Node> children() {
    return children;
  }

  public List<Node> children(Kind wanted) {
    return children.stream().filter(child -> child.kind == wanted).toList();
  }

  /** Each parent with its arguments. Each starts with a name. */
  public List<TokenRange> parents() {
    return parents;
  }

  /** The variables, template arguments and fields that are declared in this node's scope. */
  public Map<String, Node> variables() {
    return variables;
  }

  public TokenRange extent() {
    return extent;
  }

  /** The name that is declared or set, which may be empty. */
  public TokenRange name() {
    return name;
  }

  /** The type as it is written, or the bit range of a binding. It may be empty. */
  public TokenRange type() {
    return type;
  }

  /** The value, default or condition, which may be empty. */
  public TokenRange value() {
    return value;
  }

  /** Whether this node or one around it is of a kind. */
  public boolean isIn(Kind wanted) {
    return kind == wanted || (outer != null && outer.isIn(wanted));
  }

  /** Whether this has fields: it is a class or a def. */
  public boolean isRecord() {
    return kind == Kind.CLASS || kind == Kind.DEF;
  }

  /** Whether this node opens a scope for the {@code defvar}s in it. */
  boolean isScope() {
    return kind != Kind.DEFSET && (kind != Kind.LET || hasBraces);
  }
}
