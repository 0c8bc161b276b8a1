package dev.jtblgen.link;

import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfSection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers the sections that are not loaded, such as debugging information. */
final class Metadata {
  /** Types from here on belong to one processor, and hold its build attributes. */
  private static final int FIRST_PROCESSOR_TYPE = 0x70000000;

  private Metadata() {}

  static List<OutputSection> group(
      Resolution program, LinkOptions options, Diagnostics diagnostics) {
    LiveSections live = program.live();
    Map<String, OutputSection> outputs = new LinkedHashMap<>();
    for (ObjectFile file : program.files()) {
      if (isUnused(file, live)) {
        continue;
      }
      for (InputSection section : file.sections) {
        if (!isWanted(section, live, options)) {
          continue;
        }
        if (section.elf.has(ElfSection.COMPRESSED) || section.name().startsWith(".zdebug")) {
          diagnostics.error(
              "%s: %s has a compression other than ELF's zlib; compile with -gz=zlib, or strip the debugging information"
                  .formatted(file.name, section.name()));
        }
        outputs
            .computeIfAbsent(section.name(), name -> new OutputSection(SectionKind.METADATA, name))
            .inputs
            .add(section);
      }
    }
    for (OutputSection output : outputs.values()) {
      dropRepetitions(output);
      output.measure();
    }
    return new ArrayList<>(outputs.values());
  }

  /** Whether the file has code or data, and all of that was dropped. */
  private static boolean isUnused(ObjectFile file, LiveSections live) {
    return file.sections.stream().noneMatch(live::contains)
        && file.sections.stream()
            .anyMatch(section -> section.kind != SectionKind.METADATA && section.elf.size() > 0);
  }

  private static boolean isWanted(InputSection section, LiveSections live, LinkOptions options) {
    String name = section.name();
    int type = section.elf.type();
    return section.kind == SectionKind.METADATA
        && !section.isDuplicate
        && !section.elf.has(ElfSection.EXCLUDE)
        && section.elf.size() > 0
        && (type == ElfSection.PROGBITS || type == ElfSection.NOTE || type >= FIRST_PROCESSOR_TYPE)
        && section.described().map(live::contains).orElse(true)
        && !(options.stripsDebug && isDebug(name));
  }

  private static boolean isDebug(String name) {
    return name.startsWith(".debug") || name.startsWith(".zdebug") || name.startsWith(".stab");
  }

  private static void dropRepetitions(OutputSection output) {
    if (output.name.equals(".comment")) {
      Set<Bytes> seen = new HashSet<>();
      output.inputs.removeIf(input -> !seen.add(input.elf.data()));
    } else if (output.inputs.get(0).elf.type() >= FIRST_PROCESSOR_TYPE && !isDebug(output.name)) {
      // Attributes cannot be concatenated. The longest list tells a disassembler the most.
      output.inputs.sort(Comparator.comparingLong(input -> -input.elf.size()));
      output.inputs.subList(1, output.inputs.size()).clear();
    }
  }
}
