package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;
import dev.jtblgen.mc.internal.encode.Lowering;
import dev.jtblgen.mc.internal.relocate.Abi;
import dev.jtblgen.mc.internal.relocate.TypeChooser;
import dev.jtblgen.mc.internal.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One source as it is assembled: its sections, symbols, listing and problems. */
final class Unit {
  private static final Section.Traits TEXT = Section.Traits.impliedBy(".text");

  final Table table;
  final Vocabulary vocabulary;
  final Lowering lowering;

  final Output output;

  final Map<Section.Key, Section> sections = new LinkedHashMap<>();
  final Map<String, Symbol> symbols = new LinkedHashMap<>();
  final List<Consumer<Listing>> listing = new ArrayList<>();
  final List<Problem> problems = new ArrayList<>();
  SourceMap sources = new SourceMap();
  final LiteralPools pools = new LiteralPools(this);
  final DebugDirectives debug = new DebugDirectives(this);
  final BuildAttributes attributes = new BuildAttributes();
  Section current;

  /** The name that {@code .file} gives the source. */
  @Nullable String fileName;

  /**
   * In a dialect where {@code .} is the next instruction's address, the label after the instruction
   * being read.
   */
  @Nullable Symbol following;

  boolean mayCompress = true;

  /** How many faults have been reported. */
  int errorCount;

  /** Set whenever a symbol is looked up. */
  boolean hasNamedASymbol;

  private @Nullable Abi abi;
  private @Nullable TypeChooser types;
  private Item.@Nullable Encoded run;

  private final Map<String, Symbol> numbered = new HashMap<>();

  Unit(Table table, Vocabulary vocabulary, Output output) {
    this.table = table;
    this.vocabulary = vocabulary;
    this.lowering = new Lowering(table);
    this.output = output;
    this.current = new Section(".text", TEXT, Section.Kind.CODE);
    sections.put(new Section.Key(".text"), current);
  }

  /** A unit for text that must leave no trace in this one. */
  Unit scratch() {
    return new Unit(table, vocabulary, output);
  }

  Abi abi() {
    abi = abi == null ? new Abi(table) : abi;
    return abi;
  }

  TypeChooser types() {
    types = types == null ? new TypeChooser(abi()) : types;
    return types;
  }

  Section section(String name) {
    Section known = sections.get(new Section.Key(name));
    return known != null ? known : section(new Section.Key(name), Section.Traits.usualFor(name));
  }

  /** The section with a key. Only a new one gets the traits. */
  Section section(Section.Key key, Section.Traits traits) {
    return sections.computeIfAbsent(key, it -> new Section(key.name(), traits, traits.kind()));
  }

  /** Where {@code .comm} puts a global symbol, so that it cuts no object of .bss in two. */
  Section commons() {
    return sections.computeIfAbsent(
        new Section.Key("COMMON", "", Long.MIN_VALUE),
        key -> new Section(key.name(), Section.Traits.usualFor(".bss"), Section.Kind.COMMON));
  }

  Symbol symbol(String name) {
    hasNamedASymbol = true;
    return symbols.computeIfAbsent(name, Symbol::new);
  }

  /** The local label that {@code 1f} or {@code 1b} refers to. */
  Symbol numbered(String number, boolean isForward) {
    return numbered.computeIfAbsent(number + (isForward ? "f" : "b"), Symbol::new);
  }

  /** A new label for the place that the next item takes. */
  Symbol here() {
    hasNamedASymbol = true;
    return following != null ? following : place(new Symbol("."));
  }

  void defineLabel(String name, int start, int end) {
    if (name.chars().allMatch(it -> Cursor.isDigit((char) it))) {
      numbered.put(name + "b", place(numbered(name, true)));
      numbered.remove(name + "f");
    } else if (symbol(name).isDefined() || symbol(name).commonAlignment != 0) {
      throw new SourceError(start, end, "'" + Cursor.decode(name) + "' is already defined");
    } else {
      place(symbol(name));
    }
  }

  void defineVariable(String name, Expression value, int start, int end) {
    if (symbol(name).isLabel || symbol(name).commonAlignment != 0) {
      throw new SourceError(start, end, "'" + Cursor.decode(name) + "' is already a label");
    }
    if (symbol(name).isDefined()) {
      symbols.put(name, symbol(name).successor());
    }
    symbol(name).definition = value;
  }

  /**
   * Defines a section's name as a label at its start, since debug information uses names such as
   * .debug_abbrev that way.
   */
  void defineSectionNames() {
    for (Section section : sections.values()) {
      Symbol symbol = section.name.startsWith(".") ? symbols.get(section.name) : null;
      if (symbol != null && !symbol.isDefined()) {
        symbol.isLabel = true;
        symbol.section = section;
        section.items.add(0, new Item.Label(symbol));
      }
    }
  }

  /** Defines a label at the end of the current section. */
  Symbol place(Symbol label) {
    return current.place(label);
  }

  void add(Item item) {
    List<Item> items = current.items;
    if (item instanceof Item.Instruction instruction) {
      instruction.section = current;
      for (int at = items.size() - 1; at >= 0; at--) {
        if (items.get(at) instanceof Item.Label label) {
          label.symbol.instruction = instruction;
        } else if (!(items.get(at) instanceof Item.End)) {
          break;
        }
      }
    }
    items.add(item);
  }

  /** Adds the code of a statement that names no symbol. One item holds a whole run of these. */
  void addCode(int start, List<Encoding> code) {
    List<Item> items = current.items;
    if (run == null
        || listing.get(listing.size() - 1) != run
        || items.isEmpty()
        || items.get(items.size() - 1) != run) {
      run = new Item.Encoded(start);
      items.add(run);
      listing.add(run);
    }
    run.add(start, code);
  }

  boolean isPrivate(String name) {
    String prefix = table.dialect.privatePrefix();
    return Cursor.isDigit(name.charAt(0)) || (!prefix.isEmpty() && name.startsWith(prefix));
  }

  void report(SourceError fault) {
    errorCount++;
    problems.add(new Problem(true, fault.start, fault.end, fault.reason));
  }
}
