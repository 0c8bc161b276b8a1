package dev.jtblgen.lsp.internal.assist.names;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Field;
import dev.jtblgen.lang.LoadResult;
import dev.jtblgen.lang.RecordSet;
import dev.jtblgen.lang.Value;
import dev.jtblgen.lang.index.Declaration;
import dev.jtblgen.lang.index.Declaration.Kind;
import dev.jtblgen.lang.index.Index;
import dev.jtblgen.lang.token.Token;
import dev.jtblgen.lsp.internal.assist.sketch.Node;
import dev.jtblgen.lsp.internal.assist.sketch.Sketch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that are visible everywhere. An object serves one request. */
public final class Globals {
  private final Sketch sketch;
  private final RecordSet records;
  private final Index index;
  private final Map<Kind, Map<String, Symbol>> tables = new EnumMap<>(Kind.class);

  Globals(Sketch sketch, LoadResult analysis) {
    this.sketch = sketch;
    this.records = analysis.records();
    this.index = analysis.index().orElseThrow();
  }

  /**
   * The classes, multiclasses, deftypes, defsets or global defvars; the fields of any record; or
   * the defs whose names the present text spells.
   */
  public Collection<Symbol> all(Kind kind) {
    return table(kind).values();
  }

  public @Nullable Symbol find(Kind kind, String name) {
    return table(kind).get(name);
  }

  /** The defs of the last analysis, whatever made them. */
  public List<Definition> analysedDefs() {
    return records.defs();
  }

  /** The comment of a def of the last analysis. */
  public String commentOf(Definition def) {
    return index.findDef(def.name()).map(Declaration::comment).orElse("");
  }

  /** The {@code $names} of the arguments of the dags that a class holds in its fields. */
  public List<String> dagNamesOf(String className) {
    List<String> names = new ArrayList<>();
    for (Field field : records.findClass(className).map(Definition::fields).orElse(List.of())) {
      if (field.value() instanceof Value.Dag dag) {
        dag.arguments().forEach(part -> part.name().ifPresent(name -> names.add("$" + name)));
      }
    }
    return names;
  }

  /** The def, defvar or defset with a name. */
  @Nullable Symbol findValue(String name) {
    for (Kind kind : List.of(Kind.DEF, Kind.DEFVAR, Kind.DEFSET)) {
      Symbol found = find(kind, name);
      if (found != null) {
        return found;
      }
    }
    return index.findDef(name).map(Symbol.Indexed::new).orElse(null);
  }

  /** The class or def of the last analysis that a symbol stands for. */
  Optional<Definition> definition(Symbol symbol) {
    String name = symbol.name();
    return symbol.kind() == Kind.CLASS ? records.findClass(name) : records.find(name);
  }

  private Map<String, Symbol> table(Kind kind) {
    return tables.computeIfAbsent(kind, this::collect);
  }

  private Map<String, Symbol> collect(Kind kind) {
    Map<String, Symbol> table = new LinkedHashMap<>();
    if (kind != Kind.DEF) {
      String ownName = sketch.tokens().file().name();
      for (Declaration declaration : index.declarations()) {
        if (declaration.kind() == kind
            && !declaration.span().file().name().equals(ownName)
            && isGlobal(declaration)) {
          table.put(declaration.name(), new Symbol.Indexed(declaration));
        }
      }
    }
    for (Node node : sketch.nodes()) {
      if (isGlobal(node)) {
        Symbol symbol = new Symbol.Written(node);
        if (symbol.kind() == kind) {
          table.put(symbol.name(), symbol);
        }
      }
    }
    return table;
  }

  private boolean isGlobal(Declaration declaration) {
    return declaration.kind() != Kind.DEFVAR
        || (declaration.owner().isEmpty() && records.global(declaration.name()).isPresent());
  }

  private boolean isGlobal(Node node) {
    return node.name().size() == 1
        && switch (node.kind()) {
          case CLASS, MULTICLASS, DEFSET, DEFTYPE, FIELD -> true;
          case DEFVAR -> node.equals(sketch.root().variables().get(node.name().head()));
          case DEF -> spellsItsName(node);
          default -> false;
        };
  }

  private boolean spellsItsName(Node def) {
    for (Node outer = def.outer(); outer != null; outer = outer.outer()) {
      if (outer.kind() == Node.Kind.MULTICLASS
          || outer.variables().containsKey(def.name().head())) {
        return false;
      }
    }
    return sketch.tokens().kind(def.name().from()) == Token.NAME;
  }
}
