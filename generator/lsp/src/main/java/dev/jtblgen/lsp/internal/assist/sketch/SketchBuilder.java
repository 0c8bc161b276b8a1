package dev.jtblgen.lsp.internal.assist.sketch;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.lang.token.Token;
import org.jspecify.annotations.Nullable;

/** The parsers' cursor. It records the role, node and brackets of each token that it passes. */
final class SketchBuilder {
  /** How deeply nodes or brackets may nest. What lies deeper is taken to be at this depth. */
  static final int DEEPEST = 100;

  final Sketch sketch;
  final Tokens tokens;

  /** The index of the next token. */
  int next;

  Node node;
  int depth;
  @Nullable Brackets brackets;

  SketchBuilder(Sketch sketch) {
    this.sketch = sketch;
    this.tokens = sketch.tokens();
    this.node = sketch.root();
  }

  Token kind() {
    return tokens.kind(next);
  }

  boolean at(Token kind) {
    return kind() == kind;
  }

  void take(Role role) {
    sketch.roles[next] = role;
    sketch.nodeOfToken[next] = node;
    sketch.bracketsOfToken[next++] = brackets;
  }

  boolean accept(Token kind) {
    return accept(kind, Role.NONE);
  }

  boolean accept(Token kind, Role role) {
    boolean isThere = at(kind);
    if (isThere) {
      take(role);
    }
    return isThere;
  }

  TokenRange since(int first) {
    return new TokenRange(tokens, first, next);
  }

  /** Takes the name of the current node, if it is there. */
  void name(Role role) {
    int first = next;
    accept(Token.NAME, role);
    node.name = since(first);
  }

  Node open(Node.Kind kind) {
    Node inner = new Node(kind, node, since(next));
    node.children().add(inner);
    sketch.nodes.add(inner);
    node = inner;
    depth++;
    return inner;
  }

  void close() {
    node.extent = since(node.extent.from());
    node = requireNonNull(node.outer());
    depth--;
  }

  /** Closes a node that declares a variable, and enters the variable in its scope. */
  void closeVariable() {
    Node variable = node;
    close();
    Node scope = node;
    while (!scope.isScope()) {
      scope = requireNonNull(scope.outer());
    }
    if (!variable.name.isEmpty()) {
      scope.variables().putIfAbsent(variable.name.head(), variable);
    }
  }
}
