package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the loaded sections that a program can reach, and the symbols that those lack. */
final class LiveSections {
  /** A relocation that needs a symbol. */
  record Use(InputSection section, long offset) {}

  private final Set<InputSection> live = new HashSet<>();
  private final Queue<InputSection> pending = new ArrayDeque<>();
  private final Set<String> wanted = new HashSet<>();
  private final Map<Symbol, List<Use>> undefined = new LinkedHashMap<>();
  private final Map<String, List<InputSection>> named = new HashMap<>();

  /** Unwind tables wait here until it is known that something reads them. */
  private final List<InputSection> waitingTables = new ArrayList<>();

  private final Set<SectionKind> readTables = EnumSet.noneOf(SectionKind.class);

  /** Marks what the roots reach. A root that is undefined is listed with no use. */
  LiveSections(List<ObjectFile> files, Collection<Symbol> roots, LinkOptions options) {
    if (options.isHosted()) {
      // Debuggers and profilers read the table, and no ROM has to hold it.
      readTables.add(SectionKind.EH_FRAME);
    }
    for (ObjectFile file : files) {
      for (InputSection section : file.sections) {
        if (section.kind.isNamed() && section.kind != SectionKind.METADATA) {
          named.computeIfAbsent(section.name(), unused -> new ArrayList<>()).add(section);
        }
        if (isRoot(section, options)) {
          mark(section);
        }
      }
      if (!options.dropsUnused) {
        file.symbols.stream().filter(LiveSections::isCommon).forEach(this::reach);
      }
    }
    for (Symbol root : roots) {
      if (!reach(root)) {
        undefined.putIfAbsent(root, new ArrayList<>());
      }
    }
    while (!pending.isEmpty()) {
      scan(pending.remove());
    }
  }

  boolean contains(InputSection section) {
    return live.contains(section);
  }

  /** The symbols that the program uses and leaves to the linker to define. */
  Set<String> wanted() {
    return wanted;
  }

  boolean wantsAny(Predicate<String> names) {
    return wanted.stream().anyMatch(names);
  }

  /** The symbols that are needed and that nothing defines. Weak uses do not count. */
  Map<Symbol, List<Use>> undefined() {
    return undefined;
  }

  private static boolean isCommon(Symbol symbol) {
    return symbol.entry().filter(entry -> entry.section() == ElfSymbol.COMMON).isPresent();
  }

  private static boolean isRoot(InputSection section, LinkOptions options) {
    if (section.kind.isUnwindTable() || section.described().isPresent() || section.index < 0) {
      return false;
    }
    return !options.dropsUnused
        || section.kind.isRoot()
        || section.elf.has(ElfSection.RETAIN)
        || section.elf.type() == ElfSection.NOTE
        || Grouping.isFixed(section, options);
  }

  private void mark(InputSection section) {
    if (section.isDuplicate
        || section.kind == SectionKind.METADATA
        || section.elf.has(ElfSection.EXCLUDE)) {
      return;
    }
    if (live.add(section)) {
      pending.add(section);
    }
  }

  private void markDependent(InputSection section) {
    if (section.kind.isUnwindTable() && !readTables.contains(section.kind)) {
      waitingTables.add(section);
    } else {
      mark(section);
    }
  }

  private void scan(InputSection section) {
    section.dependents.forEach(this::markDependent);
    ObjectFile file = section.file;
    for (ElfRelocation relocation : section.elf.relocations()) {
      if (relocation.symbol() == ElfRelocation.NO_SYMBOL) {
        continue;
      }
      Symbol symbol = file.symbols.get(relocation.symbol());
      if (!reach(symbol)
          && file.elf.symbols().get(relocation.symbol()).binding() != ElfSymbol.WEAK) {
        undefined
            .computeIfAbsent(symbol, unused -> new ArrayList<>())
            .add(new Use(section, relocation.offset()));
      }
    }
  }

  /** Keeps what a symbol stands for, and returns whether it has or will get a definition. */
  private boolean reach(Symbol symbol) {
    if (symbol.definition instanceof Definition.InFile in && in.section() != null) {
      mark(in.section());
    }
    // The symbols that options define stand for roots, which are reached anyway.
    return symbol.definition != null || reachLinkersOwn(symbol.name);
  }

  private boolean reachLinkersOwn(String name) {
    if (wanted.contains(name)) {
      return true;
    }
    List<InputSection> bounded =
        LinkerSymbols.boundedSection(name).map(named::get).orElse(List.of());
    if (bounded.isEmpty() && !LinkerSymbols.isStandard(name)) {
      return false;
    }
    wanted.add(name);
    bounded.stream().filter(section -> section.described().isEmpty()).forEach(this::mark);
    LinkerSymbols.boundedTable(name).ifPresent(this::readTable);
    return true;
  }

  private void readTable(SectionKind kind) {
    readTables.add(kind);
    waitingTables.stream().filter(table -> table.kind == kind).forEach(this::mark);
  }
}
