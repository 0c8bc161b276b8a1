package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.Relocatable;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfSection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An object that is part of the link. */
final class ObjectFile {
  /** Such as {@code main.o} or {@code libc.a(puts.o)}. */
  final String name;

  /** The symbol for which the file was taken from an archive; otherwise empty. */
  final String reason;

  final Relocatable relocatable;
  final ElfFile elf;

  /** The file's sections by index, and then one for each common symbol. */
  final List<InputSection> sections = new ArrayList<>();

  /** What each entry of the file's symbol table stands for. */
  final List<Symbol> symbols = new ArrayList<>();

  /** {@code listNames} has the usual name for each of the machine's lists of constructors. */
  ObjectFile(String name, String reason, Relocatable relocatable, Map<String, String> listNames) {
    this.name = name;
    this.reason = reason;
    this.relocatable = relocatable;
    this.elf = relocatable.file();
    for (ElfSection section : elf.sections()) {
      String usualName =
          listNames.keySet().stream()
              .filter(list -> SectionKind.isInFamily(section.name(), list))
              .findFirst()
              .map(listNames::get)
              .orElse(section.name());
      sections.add(
          new InputSection(this, sections.size(), section, SectionKind.of(usualName, section)));
    }
    for (InputSection section : sections) {
      section.described().ifPresent(described -> described.dependents.add(section));
    }
  }
}
