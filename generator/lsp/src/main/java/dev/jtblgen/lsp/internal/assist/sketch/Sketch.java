package dev.jtblgen.lsp.internal.assist.sketch;

import dev.jtblgen.lang.source.SourceFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes and brackets of a text, and the place of each token in them. */
public final class Sketch {
  private final Tokens tokens;
  private final Node root;

  final Role[] roles;
  final Node[] nodeOfToken;
  final @Nullable Brackets[] bracketsOfToken;
  final List<Node> nodes = new ArrayList<>();
  final List<Brackets> brackets = new ArrayList<>();

  private Sketch(Tokens tokens) {
    this.tokens = tokens;
    root = new Node(Node.Kind.FILE, null, new TokenRange(tokens, 0, 0));
    roles = new Role[tokens.size()];
    Arrays.fill(roles, Role.NONE);
    nodeOfToken = new Node[tokens.size()];
    bracketsOfToken = new Brackets[tokens.size()];
  }

  public static Sketch of(SourceFile file) {
    return of(Tokens.of(file));
  }

  static Sketch of(Tokens tokens) {
    Sketch sketch = new Sketch(tokens);
    new StatementParser(new SketchBuilder(sketch)).file();
    return sketch;
  }

  public Tokens tokens() {
    return tokens;
  }

  public Node root() {
    return root;
  }

  /** Every node but the root, in the order of their starts. */
  public List<Node> nodes() {
    return nodes;
  }

  /** Every pair of brackets in a value, in the order of their starts. */
  public List<Brackets> brackets() {
    return brackets;
  }

  public Role role(int token) {
    return roles[token];
  }

  /** The innermost node that holds a token. */
  public Node node(int token) {
    return nodeOfToken[token];
  }

  /** The innermost brackets that hold a token. A bracket belongs to its own pair. */
  public @Nullable Brackets brackets(int token) {
    return bracketsOfToken[token];
  }
}
