package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.internal.encode.RelocatableValue;
import dev.jtblgen.mc.internal.encode.Value;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The symbols of an object, once every label has its place. */
final class SymbolTable {
  /** ELF's tools hide symbols with this prefix, whatever the dialect's own prefix is. */
  private static final String TEMPORARY = ".Ltmp";

  private record Place(Section section, long offset) {}

  private final Unit unit;
  private final Evaluator evaluator;
  private final Map<Section, Integer> sections;
  private final List<ElfSymbol> entries = new ArrayList<>();

  /** The index of each symbol, section and place that has an entry. */
  private final Map<Object, Integer> indices = new HashMap<>();

  private int temporaries;

  SymbolTable(Unit unit, Evaluator evaluator, Map<Section, Integer> sections) {
    this.unit = unit;
    this.evaluator = evaluator;
    this.sections = sections;
    if (unit.fileName != null) {
      add(local(Cursor.decode(unit.fileName), 0, ElfSymbol.FILE, ElfSymbol.ABSOLUTE));
    }
    for (Symbol symbol : unit.symbols.values()) {
      try {
        if (symbol.isExported()
            || (symbol.isDefined() && !isTemporary(symbol) && hasEntry(symbol))) {
          indexOf(symbol);
        }
      } catch (SourceError fault) {
        unit.report(fault);
      }
    }
  }

  List<ElfSymbol> entries() {
    return entries;
  }

  /** Whether a label means nothing outside the source, so that its section may stand for it. */
  boolean isTemporary(Symbol symbol) {
    return !symbol.isExported()
        && (unit.symbols.get(symbol.name) != symbol
            || unit.isPrivate(symbol.name)
            || (symbol.section != null && symbol.name.equals(symbol.section.name)));
  }

  /** A variable has an entry if it is a number or a place in this object. */
  private boolean hasEntry(Symbol symbol) {
    RelocatableValue value = symbol.isLabel ? null : evaluator.definitionOf(symbol).deferred();
    return value == null
        || (value.isAddress() && ((Symbol) requireNonNull(value.added())).section != null);
  }

  int indexOf(Symbol symbol) {
    Integer known = indices.get(symbol);
    if (known == null) {
      known = add(entryOf(symbol));
      indices.put(symbol, known);
    }
    return known;
  }

  int indexOf(Section section) {
    return indices.computeIfAbsent(
        section, key -> add(local("", 0, ElfSymbol.SECTION, numberOf(section))));
  }

  /** The index of a temporary label at an offset. The label is added on first use. */
  int indexOf(Section section, long offset) {
    return indices.computeIfAbsent(
        new Place(section, offset), key -> mark(TEMPORARY + temporaries++, section, offset));
  }

  /** Adds a local label. */
  int mark(String name, Section section, long offset) {
    return add(local(name, offset, ElfSymbol.NO_TYPE, numberOf(section)));
  }

  /** The symbol that names a group. Unless the source has such a symbol, it is a new local one. */
  int signatureOf(String group) {
    Symbol symbol = unit.symbols.get(group);
    return symbol != null && (symbol.isLabel || indices.containsKey(symbol))
        ? indexOf(symbol)
        : add(local(Cursor.decode(group), 0, ElfSymbol.NO_TYPE, ElfSymbol.ABSOLUTE));
  }

  /** Gives an undefined symbol the type TLS, since linkers check that against the definition. */
  void markThreadLocal(int index) {
    ElfSymbol old = entries.get(index);
    if (!old.isDefined()) {
      entries.set(
          index,
          new ElfSymbol(
              old.name(), 0, 0, old.binding(), ElfSymbol.TLS, old.other(), ElfSymbol.UNDEFINED));
    }
  }

  private int numberOf(Section section) {
    return requireNonNull(sections.get(section));
  }

  private int add(ElfSymbol entry) {
    entries.add(entry);
    return entries.size() - 1;
  }

  private static ElfSymbol local(String name, long value, int type, int section) {
    return new ElfSymbol(name, value, 0, ElfSymbol.LOCAL, type, 0, section);
  }

  private ElfSymbol entryOf(Symbol symbol) {
    Value value = symbol.definition == null ? null : evaluator.definitionOf(symbol);
    if (value != null && value.isKnown()) {
      return entry(symbol, symbol, value.number(), ElfSymbol.ABSOLUTE);
    } else if (symbol.commonAlignment != 0) {
      return entry(symbol, symbol, symbol.commonAlignment, ElfSymbol.COMMON);
    } else if (!symbol.isDefined()) {
      return entry(symbol, symbol, 0, ElfSymbol.UNDEFINED);
    }
    RelocatableValue place =
        value == null ? RelocatableValue.of(symbol, null, 0) : requireNonNull(value.deferred());
    Symbol label = place.isAddress() ? (Symbol) place.added() : null;
    if (label == null || label.section == null) {
      Expression.Reference first =
          requireNonNull(symbol.definition).references().findFirst().orElseThrow();
      throw new SourceError(
          first.start(),
          first.end(),
          "the global symbol '%s' must be a number, or a place in this file"
              .formatted(Cursor.decode(symbol.name)));
    }
    // An alias has the type and the size of what it names, unless it has its own.
    return entry(symbol, label, label.address + place.addend(), numberOf(label.section));
  }

  private ElfSymbol entry(Symbol symbol, Symbol model, long value, int section) {
    int type = symbol.type != ElfSymbol.NO_TYPE ? symbol.type : model.type;
    Section home = model.section;
    type = section >= 0 && home != null && home.traits.has('T') ? ElfSymbol.TLS : type;
    boolean isGlobal = symbol.isGlobal || !symbol.isDefined();
    boolean hasName = symbol.isExported() || unit.symbols.get(symbol.name) == symbol;
    long mark =
        type == ElfSymbol.FUNCTION && section >= 0 ? unit.table.dialect.functionAddressBits() : 0;
    return new ElfSymbol(
        hasName ? Cursor.decode(symbol.name) : TEMPORARY + temporaries++,
        value | mark,
        section == ElfSymbol.UNDEFINED ? 0 : sizeOf(symbol.size != null ? symbol : model),
        symbol.isWeak ? ElfSymbol.WEAK : isGlobal ? ElfSymbol.GLOBAL : ElfSymbol.LOCAL,
        type,
        symbol.visibility,
        section);
  }

  private long sizeOf(Symbol symbol) {
    Symbol.Size size = symbol.size;
    if (size == null) {
      return 0;
    }
    Value bytes = evaluator.evaluate(size.bytes());
    if (!bytes.isKnown() || bytes.number() < 0) {
      throw new SourceError(
          size.start(), size.end(), "a size must be a number, or a distance within one section");
    }
    if (!unit.table.elf.is64Bit && bytes.number() >>> Integer.SIZE != 0) {
      throw new SourceError(
          size.start(),
          size.end(),
          "the size " + bytes.number() + " does not fit in an ELF32 symbol");
    }
    return bytes.number();
  }
}
