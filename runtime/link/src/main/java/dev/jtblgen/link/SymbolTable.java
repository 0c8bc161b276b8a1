package dev.jtblgen.link;

import dev.jtblgen.link.Definition.InFile;
import dev.jtblgen.link.Definition.Strength;
import dev.jtblgen.mc.object.ElfGroup;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The global symbols, and the rules that choose among their definitions. */
final class SymbolTable {
  private final Map<String, Symbol> globals = new LinkedHashMap<>();
  private final Set<String> groups = new HashSet<>();
  private final boolean allowsDuplicates;
  private final Diagnostics diagnostics;

  SymbolTable(boolean allowsDuplicates, Diagnostics diagnostics) {
    this.allowsDuplicates = allowsDuplicates;
    this.diagnostics = diagnostics;
  }

  /** Returns the symbol with a name, which is added if it is new. */
  Symbol intern(String name) {
    return globals.computeIfAbsent(name, Symbol::new);
  }

  Optional<Symbol> find(String name) {
    return Optional.ofNullable(globals.get(name));
  }

  Collection<Symbol> all() {
    return globals.values();
  }

  /** Enters the symbols of a file, and returns those that the file needs another to define. */
  List<Symbol> add(ObjectFile file, boolean isProvided) {
    file.elf.groups().forEach(group -> addGroup(file, group));
    List<Symbol> needed = new ArrayList<>();
    for (ElfSymbol entry : file.elf.symbols()) {
      Symbol symbol = entry.isLocal() ? new Symbol(entry.name()) : intern(entry.name());
      file.symbols.add(symbol);
      InputSection section = entry.section() < 0 ? null : file.sections.get(entry.section());
      if (!entry.isDefined()) {
        if (entry.binding() == ElfSymbol.GLOBAL) {
          needed.add(symbol);
        }
      } else if (entry.section() == ElfSymbol.COMMON) {
        defineCommon(symbol, file, entry, isProvided ? Strength.PROVIDED : Strength.COMMON);
      } else if (entry.isLocal() || section == null || !section.isDuplicate) {
        Strength own = entry.binding() == ElfSymbol.GLOBAL ? Strength.STRONG : Strength.WEAK;
        define(symbol, new InFile(file, entry, section, isProvided ? Strength.PROVIDED : own));
      }
    }
    return needed;
  }

  private void addGroup(ObjectFile file, ElfGroup group) {
    ElfSymbol signature = file.elf.symbols().get(group.signature());
    String name =
        signature.type() == ElfSymbol.SECTION && signature.section() >= 0
            ? file.sections.get(signature.section()).name()
            : signature.name();
    boolean isDuplicate = group.isComdat() && !groups.add(name);
    List<InputSection> members = group.sections().stream().map(file.sections::get).toList();
    members.forEach(member -> member.isDuplicate |= isDuplicate);
    // A ring: each member keeps the next. Unwind tables follow their code instead.
    List<InputSection> ring =
        members.stream()
            .filter(member -> member.kind != SectionKind.METADATA && !member.kind.isUnwindTable())
            .toList();
    for (int i = 0; i < ring.size(); i++) {
      ring.get(i).dependents.add(ring.get((i + 1) % ring.size()));
    }
  }

  private void define(Symbol symbol, InFile definition) {
    if (symbol.definition == null) {
      symbol.definition = definition;
    } else if (symbol.definition instanceof InFile old) {
      if (definition.strength().compareTo(old.strength()) > 0) {
        symbol.definition = definition;
      } else if (definition.strength() == Strength.STRONG
          && !allowsDuplicates
          && !areEqualNumbers(old, definition)) {
        diagnostics.error(
            "%s: duplicate symbol '%s', which %s also defines"
                .formatted(definition.file().name, symbol.name, old.file().name));
      }
    }
  }

  private static boolean areEqualNumbers(InFile first, InFile second) {
    return first.section() == null && second.section() == null && first.offset() == second.offset();
  }

  /** Tentative definitions of one variable share the largest size and alignment among them. */
  private void defineCommon(Symbol symbol, ObjectFile file, ElfSymbol entry, Strength strength) {
    long size = entry.size();
    long alignment = Math.max(1, entry.value());
    if (symbol.definition instanceof InFile old && old.strength() == Strength.COMMON) {
      if (strength != Strength.COMMON) {
        return;
      }
      size = Math.max(size, old.entry().size());
      alignment = Math.max(alignment, old.entry().value());
      symbol.definition = null;
    }
    long flags =
        ElfSection.ALLOC | ElfSection.WRITE | (entry.type() == ElfSymbol.TLS ? ElfSection.TLS : 0);
    ElfSection zeros = ElfSection.zeros(InputSection.COMMON, flags, alignment, size);
    var section =
        new InputSection(file, ElfSymbol.COMMON, zeros, SectionKind.of(zeros.name(), zeros));
    file.sections.add(section);
    var merged =
        new ElfSymbol(
            entry.name(),
            alignment,
            size,
            entry.binding(),
            entry.type(),
            entry.other(),
            entry.section());
    define(symbol, new InFile(file, merged, section, strength));
  }
}
