package dev.jtblgen.mc.internal.assemble;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.ImmediateRange;
import dev.jtblgen.mc.internal.relocate.DerivedTypes;
import dev.jtblgen.mc.internal.relocate.PlannedRelocation;
import dev.jtblgen.mc.internal.table.ElfDraft;
import dev.jtblgen.mc.internal.table.Form;
import dev.jtblgen.mc.internal.table.Table;
import dev.jtblgen.mc.internal.table.TypeDraft;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfGroup;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Makes an ELF object of a unit whose items have their places. */
final class ObjectWriter {
  private static final String DATA_SYMBOL = "$d";

  private final Unit unit;
  private final ElfDraft elf;
  private final ContentWriter contents;
  private final Map<Section, Integer> indices = new LinkedHashMap<>();
  private final SymbolTable symbols;
  private final DerivedTypes derived;
  private final int codeAlignment;

  ObjectWriter(Unit unit, Evaluator evaluator, ContentWriter contents) {
    this.unit = unit;
    this.elf = unit.table.elf;
    this.contents = contents;
    unit.sections.values().forEach(section -> indices.put(section, indices.size()));
    this.symbols = new SymbolTable(unit, evaluator, indices);
    this.derived = new DerivedTypes(unit.abi());
    this.codeAlignment = codeAlignment(unit.table);
  }

  /**
   * The alignment that code needs: that of every instruction's size, and of each label's origin.
   */
  private static int codeAlignment(Table table) {
    int sizes = 0;
    int origins = 1;
    for (Form form : table.forms) {
      sizes |= form.hasBits() && form.missing.isEmpty() ? form.descriptor.size() : 0;
      for (int index = 0; index < form.operands.size(); index++) {
        ImmediateRange range = form.rangeOf(index);
        origins = Math.max(origins, range == null ? 1 : range.originAlignment());
      }
    }
    return Math.max(origins, Integer.lowestOneBit(sizes));
  }

  /** Builds the object. The result is invalid if an error has been reported. */
  ElfFile write() {
    List<ElfSection> sections = new ArrayList<>();
    indices.keySet().forEach(section -> sections.add(sectionOf(section)));
    unit.attributes.toSection(unit).ifPresent(sections::add);
    derived.toSection().ifPresent(sections::add);
    List<ElfGroup> groups = groups();
    ElfHeader header = unit.abi().header(ElfHeader.RELOCATABLE, 0);
    return new ElfFile(header, sections, symbols.entries(), groups, List.of());
  }

  private ElfSection sectionOf(Section section) {
    boolean isStored = !section.traits.holdsOnlyZeros();
    byte[] bytes = new byte[isStored ? (int) section.size : 0];
    ContentWriter.Notes notes = contents.write(section, isStored ? bytes : null, 0);
    if (section.kind == Section.Kind.CODE) {
      markCodeAndData(section, notes.runs());
    }
    List<ElfRelocation> relocations = relocations(section, notes.relocations(), bytes);
    Section.Linking linking = section.linking;
    return new ElfSection(
        Cursor.decode(section.name),
        isStored ? section.type : ElfSection.NOBITS,
        section.traits.elfFlags() | linking.flags(),
        0,
        section.size,
        Math.max(section.alignment, notes.hasCode() ? codeAlignment : 1),
        linking.entrySize(),
        linkOf(linking),
        Bytes.of(bytes),
        relocations);
  }

  private int linkOf(Section.Linking linking) {
    Expression.Reference link = linking.link();
    if (link != null && link.symbol().section == null) {
      unit.report(new SourceError(link.start(), link.end(), "this must be a label of this file"));
    }
    return link == null
        ? ElfSection.NO_LINK
        : indices.getOrDefault(link.symbol().section, ElfSection.NO_LINK);
  }

  /** A machine with no ABI has mapping symbols only where a disassembler needs them. */
  private void markCodeAndData(Section section, List<ContentWriter.Run> runs) {
    boolean isWanted =
        elf.machine != ElfDraft.NO_MACHINE || runs.stream().anyMatch(it -> !it.isCode());
    if (isWanted && !elf.codeSymbol.isEmpty()) {
      runs.forEach(
          it -> symbols.mark(it.isCode() ? elf.codeSymbol : DATA_SYMBOL, section, it.start()));
    }
  }

  private List<ElfRelocation> relocations(
      Section section, List<ContentWriter.Located> all, byte[] bytes) {
    // Linkers accept one relocation table for a section, so one addend that does not fit in place
    // makes it RELA.
    boolean isImplicit =
        !elf.hasAddends && all.stream().allMatch(it -> it.relocation().placeHoldsAddend());
    List<ElfRelocation> relocations = new ArrayList<>();
    for (ContentWriter.Located located : all) {
      try {
        relocations.add(relocationOf(located, section, isImplicit, bytes));
      } catch (SourceError fault) {
        unit.report(fault);
      }
    }
    return relocations;
  }

  private ElfRelocation relocationOf(
      ContentWriter.Located located, Section section, boolean isImplicit, byte[] bytes) {
    PlannedRelocation planned = located.relocation();
    Symbol symbol = (Symbol) planned.symbol();
    int index;
    if (planned.partner().isPresent()) {
      index = symbols.indexOf(section, planned.partner().getAsLong());
    } else if (mayUseSection(planned, isImplicit)) {
      index = symbols.indexOf(requireNonNull(symbol.section));
      planned = planned.plus(symbol.address);
    } else {
      index = symbols.indexOf(symbol);
    }
    if (planned.type().base().isThreadLocal()) {
      symbols.markThreadLocal(index);
    }
    long addend = planned.addend();
    OptionalInt number =
        planned.number().isPresent() ? planned.number() : derived.numberOf(planned.type());
    if (number.isEmpty()) {
      throw located.fault("this file needs more relocation types than there are spare numbers");
    } else if (!elf.is64Bit && addend != (int) addend && addend >>> Integer.SIZE != 0) {
      throw located.fault(addend + " is too large to be added to a symbol");
    }
    if (isImplicit) {
      planned.storeAddend(bytes);
    }
    return new ElfRelocation(
        planned.offset(),
        number.getAsInt(),
        index,
        isImplicit ? OptionalLong.empty() : OptionalLong.of(elf.is64Bit ? addend : (int) addend));
  }

  /**
   * Whether a relocation may name the section symbol in place of a temporary label. It may if the
   * linker needs only the label's address.
   */
  private boolean mayUseSection(PlannedRelocation planned, boolean isImplicit) {
    Symbol symbol = (Symbol) planned.symbol();
    Section home = symbol.section;
    return home != null
        && symbols.isTemporary(symbol)
        && symbol.type != ElfSymbol.FUNCTION
        && !home.traits.has('T')
        && planned.type().base() == TypeDraft.Base.ADDRESS
        && ((home.linking.flags() & ElfSection.MERGE) == 0 || planned.addend() == 0)
        && (!isImplicit || planned.plus(symbol.address).placeHoldsAddend());
  }

  private List<ElfGroup> groups() {
    Map<String, List<Section>> members = new LinkedHashMap<>();
    unit.sections.forEach(
        (key, section) -> {
          if (!key.group().isEmpty()) {
            members.computeIfAbsent(key.group(), name -> new ArrayList<>()).add(section);
          }
        });
    List<ElfGroup> groups = new ArrayList<>();
    members.forEach(
        (name, sections) ->
            groups.add(
                new ElfGroup(
                    symbols.signatureOf(name),
                    sections.stream().anyMatch(it -> it.linking.isComdat()),
                    sections.stream().map(it -> requireNonNull(indices.get(it))).toList())));
    return groups;
  }
}
