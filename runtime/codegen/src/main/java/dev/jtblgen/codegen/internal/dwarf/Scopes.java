package dev.jtblgen.codegen.internal.dwarf;

import dev.jtblgen.ir.DebugNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The blocks and the inlined calls of one function, and which code lies in each. */
final class Scopes {
  /** A deeper scope counts as the function itself, which also ends a cycle in damaged input. */
  private static final int MOST_DEPTH = 200;

  /** The code between two labels. */
  record Range(String start, String end) {}

  /**
   * A {@code !DILexicalBlock} or a {@code !DISubprogram}.
   *
   * @param inlinedAt the location of the call that this copy of the scope was inlined into
   */
  record Key(DebugNode node, DebugNode inlinedAt) {}

  static final class Scope {
    final Key key;
    final @Nullable Scope parent;
    final List<Scope> children = new ArrayList<>();
    final List<Range> ranges = new ArrayList<>();
    private String start = "";

    private Scope(Key key, @Nullable Scope parent) {
      this.key = key;
      this.parent = parent;
    }

    private boolean contains(Scope other) {
      return equals(other) || (other.parent != null && contains(other.parent));
    }
  }

  final Scope root;

  private final Map<Key, Scope> known = new HashMap<>();
  private Scope current;

  Scopes(DebugNode subprogram) {
    root = new Scope(new Key(subprogram, DebugNode.NONE), null);
    current = root;
    known.put(root.key, root);
  }

  /** The scope of a variable, if some code lies in it. */
  Optional<Scope> find(DebugNode scope, DebugNode inlinedAt) {
    return Optional.ofNullable(known.get(new Key(scope, inlinedAt)));
  }

  /** Notes that the next code has this location. A label is made if the scope changes. */
  void enter(DebugNode location, Supplier<String> labels) {
    Scope next = scope(new Key(location.node("scope"), location.node("inlinedAt")), 0);
    if (!next.equals(current)) {
      moveTo(next, labels.get());
    }
  }

  void close(Range whole) {
    moveTo(root, whole.end());
    root.ranges.add(whole);
  }

  private void moveTo(Scope next, String label) {
    Scope common = current;
    while (common.parent != null && !common.contains(next)) {
      common.ranges.add(new Range(common.start, label));
      common = common.parent;
    }
    for (Scope each = next; each != null && !each.equals(common); each = each.parent) {
      each.start = label;
    }
    current = next;
  }

  private Scope scope(Key key, int depth) {
    Scope scope = known.get(key);
    if (scope != null) {
      return scope;
    }
    boolean isCall = key.node().is("DISubprogram");
    DebugNode call = key.inlinedAt();
    Key outer =
        isCall
            ? new Key(call.node("scope"), call.node("inlinedAt"))
            : new Key(key.node().node("scope"), call);
    boolean isLost = depth == MOST_DEPTH || !outer.node().exists();
    Scope parent = isLost ? root : scope(outer, depth + 1);
    if (isLost || key.node().is("DILexicalBlockFile") || depthOf(parent) == MOST_DEPTH) {
      scope = parent;
    } else {
      scope = new Scope(key, parent);
      parent.children.add(scope);
    }
    known.put(key, scope);
    return scope;
  }

  private static int depthOf(Scope scope) {
    return scope.parent == null ? 0 : 1 + depthOf(scope.parent);
  }
}
