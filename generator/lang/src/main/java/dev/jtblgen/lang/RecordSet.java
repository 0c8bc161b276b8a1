package dev.jtblgen.lang;

import dev.jtblgen.lang.internal.base.DeepStack;
import dev.jtblgen.lang.internal.base.Place;
import dev.jtblgen.lang.internal.elaborate.Load;
import dev.jtblgen.lang.internal.print.JsonPrinter;
import dev.jtblgen.lang.internal.term.Ancestry;
import dev.jtblgen.lang.internal.term.BitOf;
import dev.jtblgen.lang.internal.term.BitTerm;
import dev.jtblgen.lang.internal.term.BitsTerm;
import dev.jtblgen.lang.internal.term.DagTerm;
import dev.jtblgen.lang.internal.term.DefTerm;
import dev.jtblgen.lang.internal.term.Entity;
import dev.jtblgen.lang.internal.term.IntTerm;
import dev.jtblgen.lang.internal.term.ListTerm;
import dev.jtblgen.lang.internal.term.StringTerm;
import dev.jtblgen.lang.internal.term.Term;
import dev.jtblgen.lang.internal.term.TermPrinter;
import dev.jtblgen.lang.internal.term.TextSink;
import dev.jtblgen.lang.internal.term.UnsetTerm;
import dev.jtblgen.lang.internal.term.Variable;
import dev.jtblgen.lang.internal.text.ByteStrings;
import dev.jtblgen.lang.source.Comments;
import dev.jtblgen.lang.source.SourceFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The classes and defs of one load. Immutable and thread-safe. */
public final class RecordSet {
  /** The classes or the defs. */
  private final class Table {
    private final Definition[] byOrdinal;
    private volatile @Nullable List<Definition> sorted;

    Table(Collection<Entity> entities) {
      byOrdinal = new Definition[entities.size()];
      for (Entity entity : entities) {
        byOrdinal[entity.ordinal] = new Definition(RecordSet.this, entity);
      }
    }

    List<Definition> inNameOrder() {
      List<Definition> known = sorted;
      if (known == null) {
        Definition[] copy = byOrdinal.clone();
        Arrays.sort(copy, DefinitionOrder.NAME);
        known = List.of(copy);
        sorted = known;
      }
      return known;
    }
  }

  final Load load;
  private final SourceFile rootFile;
  private final Table classes;
  private final Table defs;
  private final Map<Entity, List<Definition>> derived = new ConcurrentHashMap<>();

  /** By the start of a place. One statement can make thousands of defs. */
  private final Map<Integer, String> comments = new ConcurrentHashMap<>();

  private volatile @Nullable Map<Ancestry, List<Definition>> families;

  RecordSet(Load load, SourceFile rootFile) {
    this.rootFile = rootFile;
    this.load = load;
    this.classes = new Table(load.classes().values());
    this.defs = new Table(load.defs().values());
  }

  /** The file that was loaded. If it could not be read, this has its name and no text. */
  public SourceFile rootFile() {
    return rootFile;
  }

  /** Whether one of the load's files comes with jtblgen, as does every file that it includes. */
  public boolean isBundled(SourceFile file) {
    return load.sources().isBundled(file);
  }

  /** The def with this name. */
  public Optional<Definition> find(String name) {
    Entity def = load.defs().get(ByteStrings.encode(name));
    return wrap(def != null ? def : load.defs().get(name));
  }

  /** The class with this name. Its fields hold their defaults. */
  public Optional<Definition> findClass(String name) {
    return wrap(load.classes().get(name));
  }

  /** Every def, in the byte order of the names. */
  public List<Definition> defs() {
    return defs.inNameOrder();
  }

  /** Every def, in the order made. Unlike {@link #defs()}, this never has to sort. */
  public List<Definition> defsInOrderMade() {
    return Collections.unmodifiableList(Arrays.asList(defs.byOrdinal));
  }

  /** Every class, in the byte order of the names. */
  public List<Definition> classes() {
    return classes.inNameOrder();
  }

  /**
   * The defs that derive from a class, in the byte order of the names; none if there is no such
   * class.
   */
  public List<Definition> derivedFrom(String className) {
    Entity parent = load.classes().get(className);
    return parent == null ? List.of() : derived.computeIfAbsent(parent, this::search);
  }

  /** The value of a top-level {@code defvar} or {@code defset}. */
  public Optional<Value> global(String name) {
    return Optional.ofNullable(load.globals().get(name)).map(this::view);
  }

  /** Writes what {@code llvm-tblgen --print-records} does. */
  public void printRecords(OutputStream out) throws IOException {
    write(
        out,
        sink -> {
          TermPrinter printer = new TermPrinter(sink);
          sink.add("------------- Classes -----------------\n");
          for (Definition record : classes()) {
            sink.add("class ");
            printer.print(record.entity);
          }
          sink.add("------------- Defs -----------------\n");
          for (Definition record : defs()) {
            sink.add("def ");
            printer.print(record.entity);
          }
        });
  }

  /** Writes what {@code llvm-tblgen --dump-json} does. */
  public void dumpJson(OutputStream out) throws IOException {
    write(
        out,
        sink -> new JsonPrinter(sink, load.sources()).print(entities(classes()), entities(defs())));
  }

  private static List<Entity> entities(List<Definition> records) {
    return records.stream().map(record -> record.entity).toList();
  }

  private static void write(OutputStream out, Consumer<TextSink> content) throws IOException {
    try {
      DeepStack.call(
          () -> {
            TextSink sink = new TextSink(out);
            content.accept(sink);
            sink.flush();
            return sink;
          });
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private List<Definition> search(Entity parent) {
    List<Definition> found = new ArrayList<>();
    for (Map.Entry<Ancestry, List<Definition>> family : families().entrySet()) {
      if (family.getKey().contains(parent)) {
        found.addAll(family.getValue());
      }
    }
    found.sort(DefinitionOrder.NAME);
    return List.copyOf(found);
  }

  /**
   * The defs, grouped by their lists of parents. Even a large target has only a few thousand such
   * lists.
   */
  private Map<Ancestry, List<Definition>> families() {
    Map<Ancestry, List<Definition>> known = families;
    if (known == null) {
      known = new HashMap<>();
      for (Definition def : defs.byOrdinal) {
        known.computeIfAbsent(def.entity.ancestry, key -> new ArrayList<>()).add(def);
      }
      families = known;
    }
    return known;
  }

  String commentAt(long at) {
    return comments.computeIfAbsent(
        Place.start(at), start -> Comments.ofStatement(load.sources().span(at)));
  }

  private Optional<Definition> wrap(@Nullable Entity entity) {
    return entity == null
        ? Optional.empty()
        : Optional.of((entity.isClass() ? classes : defs).byOrdinal[entity.ordinal]);
  }

  /** The public form of a term. Its parts are converted when they are asked for. */
  Value view(Term term) {
    if (term instanceof UnsetTerm) {
      return new Value.Unset();
    } else if (term instanceof BitTerm bit) {
      return new Value.Bit(bit.isSet);
    } else if (term instanceof IntTerm number) {
      return new Value.Int(number.value);
    } else if (term instanceof StringTerm text) {
      return new Value.Text(ByteStrings.decode(text.bytes), text.isCode);
    } else if (term instanceof DefTerm reference && reference.def.ordinal >= 0) {
      return new Value.Def(defs.byOrdinal[reference.def.ordinal]);
    } else if (term instanceof BitsTerm bits) {
      return new Value.Bits(new LazyList<>(bits.width, i -> viewBit(bits.bit(i))));
    } else if (term instanceof ListTerm list) {
      return new Value.ListValue(new LazyList<>(list.parts.length, i -> view(list.parts[i])));
    } else if (term instanceof DagTerm dag) {
      return new Value.Dag(
          view(dag.operator()),
          partName(dag, 0),
          new LazyList<>(
              dag.argumentCount(),
              i -> new Value.Argument(view(dag.parts[i + 1]), partName(dag, i + 1))));
    }
    return new Value.Unresolved(
        ByteStrings.decode(term.depth < 50 ? term.toString() : DeepStack.call(term::toString)));
  }

  private Value viewBit(Term bit) {
    Term source = bit instanceof BitOf part ? part.source : bit;
    return source instanceof Variable field && field.has(Term.FIELD)
        ? new Value.FieldBit(field.name.text, bit instanceof BitOf part ? part.index : 0)
        : view(bit);
  }

  private static Optional<String> partName(DagTerm dag, int index) {
    String name = dag.names[index];
    return name == null ? Optional.empty() : Optional.of(ByteStrings.decode(name));
  }
}
