package dev.jtblgen.lsp.internal.assist.names;

import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.TokenRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds inherited fields and superclasses, first in the open file and then in the last analysis.
 */
final class Inheritance {
  /** Keeps a request linear in a file that is one long chain of classes. */
  private static final int MOST_ANCESTORS = 300;

  private final Globals globals;
  private final Map<Symbol, Map<String, Symbol>> fields = new HashMap<>();

  Inheritance(Globals globals) {
    this.globals = globals;
  }

  /** The class or multiclass that a node names as a parent. */
  @Nullable Symbol parent(Node child, String name) {
    Symbol multiclass = child.isRecord() ? null : globals.find(Kind.MULTICLASS, name);
    return multiclass != null ? multiclass : globals.find(Kind.CLASS, name);
  }

  /** The fields of a record, or those of all the records that a statement holds or makes. */
  Map<String, Symbol> fields(Symbol owner) {
    return fields.computeIfAbsent(owner, this::collectFields);
  }

  /** Whether a class or def is, or derives from, a class. */
  boolean derives(Symbol symbol, String className) {
    for (Symbol ancestor : sources(symbol)) {
      boolean isThatClass = ancestor.kind() == Kind.CLASS && ancestor.name().equals(className);
      if (isThatClass
          || (ancestor instanceof Symbol.Indexed
              && globals
                  .definition(ancestor)
                  .filter(it -> it.isSubclassOf(className))
                  .isPresent())) {
        return true;
      }
    }
    return false;
  }

  private Map<String, Symbol> collectFields(Symbol owner) {
    Map<String, Symbol> found = new LinkedHashMap<>();
    for (Symbol source : sources(owner)) {
      if (source instanceof Symbol.Indexed indexed) {
        for (Declaration field : indexed.declaration().fields()) {
          found.putIfAbsent(field.name(), new Symbol.Indexed(field));
        }
      } else if (source instanceof Symbol.Written written) {
        for (Node field : written.node().children(Node.Kind.FIELD)) {
          found.putIfAbsent(field.name().head(), new Symbol.Written(field));
        }
      }
    }
    found.remove("");
    return found;
  }

  /** A symbol, the statements in it, and their parents, the nearest first. */
  private List<Symbol> sources(Symbol start) {
    List<Symbol> sources = new ArrayList<>(List.of(start));
    Set<Symbol> ancestors = new HashSet<>();
    for (int next = 0; next < sources.size(); next++) {
      if (sources.get(next) instanceof Symbol.Written written) {
        Node node = written.node();
        if (!node.isRecord()) {
          node.children().forEach(child -> sources.add(new Symbol.Written(child)));
        }
        for (TokenRange name : node.parents()) {
          Symbol parent = parent(node, name.head());
          if (parent != null && ancestors.size() < MOST_ANCESTORS && ancestors.add(parent)) {
            sources.add(parent);
          }
        }
      }
    }
    return sources;
  }
}
