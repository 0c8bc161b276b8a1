package dev.jtblgen.iss;

import dev.jtblgen.iss.Executable.Symbol;
import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The symbols of a program by their addresses. */
final class SymbolIndex {
  private final NavigableMap<Long, Extent> sized = new TreeMap<>(Long::compareUnsigned);
  private final NavigableMap<Long, Extent> labels = new TreeMap<>(Long::compareUnsigned);

  /** A label reaches to the end of its section. */
  private record Extent(ElfSymbol symbol, Range range) {}

  SymbolIndex(@Nullable ElfFile elf) {
    if (elf != null) {
      for (ElfSymbol symbol : elf.symbols()) {
        if (symbol.section() >= 0 && isForReaders(symbol)) {
          add(symbol, elf.sections().get(symbol.section()));
        }
      }
    }
  }

  /** Assemblers keep some private labels, and mark code and data with names such as {@code $d}. */
  private static boolean isForReaders(ElfSymbol symbol) {
    return symbol.type() <= ElfSymbol.FUNCTION
        && !symbol.name().isEmpty()
        && !symbol.name().startsWith("$")
        && !symbol.name().startsWith(".L");
  }

  private void add(ElfSymbol symbol, ElfSection section) {
    Range whole = new Range(section.address(), section.size());
    if (section.has(ElfSection.ALLOC) && whole.contains(symbol.value())) {
      boolean isLabel = symbol.size() == 0;
      Range range =
          new Range(symbol.value(), isLabel ? whole.end() - symbol.value() : symbol.size());
      (isLabel ? labels : sized)
          .merge(symbol.value(), new Extent(symbol, range), SymbolIndex::better);
    }
  }

  private static Extent better(Extent first, Extent second) {
    return rank(second.symbol) > rank(first.symbol) ? second : first;
  }

  private static int rank(ElfSymbol symbol) {
    return 2 * symbol.type() + (symbol.binding() == ElfSymbol.GLOBAL ? 1 : 0);
  }

  Optional<Symbol> at(long address) {
    return holder(sized, address)
        .or(() -> holder(labels, address))
        .map(symbol -> new Symbol(symbol.name(), symbol.value(), symbol.size()));
  }

  private static Optional<ElfSymbol> holder(NavigableMap<Long, Extent> symbols, long address) {
    return Optional.ofNullable(symbols.floorEntry(address))
        .map(Map.Entry::getValue)
        .filter(extent -> extent.range.contains(address))
        .map(Extent::symbol);
  }
}
