package dev.jtblgen.link;

import dev.jtblgen.link.Placer.Occupant;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells where everything went, and why. */
record MapFile(List<MemoryRegion> regions, Resolution program, Layout layout, SymbolValues values) {

  String text() {
    List<String> parts = new ArrayList<>();
    addPart(parts, "Memory regions", "  Origin     Size     Used  Name", regionLines());
    addPart(
        parts,
        "Sections",
        " Address     Load     Size Align  Section, input, symbol",
        sectionLines());
    addPart(
        parts, "Symbols that the linker or an option defines", "   Value  Name", ownSymbolLines());
    addPart(parts, "Archive members", "", memberLines());
    addPart(parts, "Dropped sections", "    Size  Input", droppedLines());
    return String.join("\n", parts);
  }

  private static void addPart(
      List<String> parts, String title, String columns, List<String> lines) {
    if (!lines.isEmpty()) {
      parts.add(
          title
              + "\n"
              + (columns.isEmpty() ? "" : columns + "\n")
              + String.join("\n", lines)
              + "\n");
    }
  }

  private List<String> regionLines() {
    List<String> lines = new ArrayList<>();
    for (MemoryRegion region : regions) {
      long used =
          layout.occupants().stream()
              .map(Occupant::span)
              .filter(span -> span.region().equals(region))
              .mapToLong(Span::size)
              .sum();
      lines.add(
          "%8x %8x %8x  %s".formatted(region.fileOrigin(), region.size(), used, region.name()));
    }
    return lines;
  }

  private List<String> sectionLines() {
    Map<InputSection, List<Definition.InFile>> symbols = symbolsBySection();

    List<String> lines = new ArrayList<>();
    for (List<OutputSection> run :
        Runs.of(layout.byAddress(), (a, b) -> a.name.equals(b.name) && Runs.areAdjacent(a, b))) {
      long alignment = run.stream().mapToLong(section -> section.alignment).max().orElse(1);
      lines.add(line(run.get(0), 0, Runs.span(run).size(), "" + alignment, run.get(0).name));
      for (OutputSection output : run) {
        for (InputSection input : output.inputs) {
          List<Definition.InFile> defined = symbols.getOrDefault(input, List.of());
          if (input.elf.size() > 0 || !defined.isEmpty()) {
            lines.add(
                line(
                    output,
                    input.offset,
                    input.elf.size(),
                    "" + input.elf.alignment(),
                    "  " + name(input)));
          }
          for (Definition.InFile in : defined) {
            ElfSymbol entry = in.entry();
            lines.add(
                line(output, input.offset + in.offset(), entry.size(), "", "    " + entry.name()));
          }
        }
      }
    }
    return lines;
  }

  private static String line(
      OutputSection in, long offset, long size, String alignment, String text) {
    return "%8x %8x %8x %5s  %s"
        .formatted(in.fileAddress + offset, in.loadAddress + offset, size, alignment, text);
  }

  private Map<InputSection, List<Definition.InFile>> symbolsBySection() {
    Map<InputSection, List<Definition.InFile>> symbols = new HashMap<>();
    for (ObjectFile file : program.files()) {
      for (Symbol symbol : file.symbols) {
        if (symbol.definition instanceof Definition.InFile in
            && in.file() == file
            && in.section() != null
            && Symbol.isWorthNaming(in.entry())) {
          symbols.computeIfAbsent(in.section(), unused -> new ArrayList<>()).add(in);
        }
      }
    }
    symbols
        .values()
        .forEach(list -> list.sort(Comparator.comparingLong(Definition.InFile::offset)));
    return symbols;
  }

  private List<String> ownSymbolLines() {
    return program.symbols().all().stream()
        .filter(symbol -> symbol.entry().isEmpty())
        .sorted(Comparator.comparing(symbol -> symbol.name))
        .flatMap(
            symbol ->
                values
                    .of(symbol)
                    .map(value -> "%8x  %s".formatted(value.fileAddress(), symbol.name))
                    .stream())
        .toList();
  }

  private List<String> memberLines() {
    return program.files().stream()
        .filter(file -> !file.reason.isEmpty())
        .map(file -> "  " + file.name + " for " + file.reason)
        .toList();
  }

  private List<String> droppedLines() {
    return program.files().stream()
        .flatMap(file -> file.sections.stream())
        .filter(input -> input.output == null && input.kind != SectionKind.METADATA)
        .filter(input -> input.elf.size() > 0 && input.index >= 0)
        .map(input -> "%8x  %s".formatted(input.elf.size(), name(input)))
        .toList();
  }

  private static String name(InputSection input) {
    return input.file.name + ":(" + input.name() + ")";
  }
}
