package dev.jtblgen.mc.internal.relocate;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import java.util.List;

/** Changed copies of sections. */
final class Sections {
  private Sections() {}

  static ElfSection withRelocations(ElfSection section, List<ElfRelocation> relocations) {
    return copy(section, section.data(), section.alignment(), relocations);
  }

  static ElfSection copy(
      ElfSection section, Bytes data, long alignment, List<ElfRelocation> relocations) {
    return new ElfSection(
        section.name(),
        section.type(),
        section.flags(),
        section.address(),
        section.type() == ElfSection.NOBITS ? section.size() : data.size(),
        alignment,
        section.entrySize(),
        section.link(),
        data,
        relocations);
  }
}
