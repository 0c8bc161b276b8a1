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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The names that are visible everywhere. An object serves one request. */
public final class Globals {
  private final Sketch sketch;
  private final RecordSet records;

  /** Empty if the load ran out of memory. */
  private final Optional<Index> index;

  private final Map<Kind, Map<String, Symbol>> tables = new EnumMap<>(Kind.class);

  Globals(Sketch sketch, LoadResult analysis) {
    this.sketch = sketch;
    this.records = analysis.records();
    this.index = analysis.index();
    String ownName = sketch.tokens().file().name();
    for (Declaration declaration : index.map(Index::declarations).orElse(List.of())) {
      if (isGlobal(declaration) && !declaration.span().file().name().equals(ownName)) {
        add(new Symbol.Indexed(declaration));
      }
    }
    for (Node node : sketch.nodes()) {
      if (isGlobal(node)) {
        add(new Symbol.Written(node));
      }
    }
  }

  /**
   * The global names of one kind. The fields are those of every record. The defs are only those
   * whose names are written out in the open file; {@link #analysedDefs} has the others.
   */
  public Collection<Symbol> all(Kind kind) {
    return table(kind).values();
  }

  public @Nullable Symbol find(Kind kind, String name) {
    return table(kind).get(name);
  }

  /** The defs of the last analysis, whatever made them. */
  public List<Definition> analysedDefs() {
    return records.defsInOrderMade();
  }

  /** The comment of a def of the last analysis. */
  public String commentOf(Definition def) {
    return findAnalysedDef(def.name()).map(Symbol::comment).orElse("");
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
    return findAnalysedDef(name).orElse(null);
  }

  private Optional<Symbol> findAnalysedDef(String name) {
    return index.flatMap(known -> known.findDef(name)).map(Symbol.Indexed::new);
  }

  /** The class or def of the last analysis that a symbol stands for. */
  Optional<Definition> definition(Symbol symbol) {
    String name = symbol.name();
    return symbol.kind() == Kind.CLASS ? records.findClass(name) : records.find(name);
  }

  Map<String, Symbol> table(Kind kind) {
    return tables.computeIfAbsent(kind, absent -> new HashMap<>());
  }

  private void add(Symbol symbol) {
    table(symbol.kind()).put(symbol.name(), symbol);
  }

  private boolean isGlobal(Declaration declaration) {
    return switch (declaration.kind()) {
      case CLASS, MULTICLASS, DEFSET, DEFTYPE, FIELD -> true;
      case DEFVAR ->
          declaration.owner().isEmpty() && records.global(declaration.name()).isPresent();
      default -> false;
    };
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
