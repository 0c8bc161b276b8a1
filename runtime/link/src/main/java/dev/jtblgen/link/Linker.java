package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Links ELF objects and archives into an executable that needs no dynamic loader. */
public final class Linker {
  /** All of a program is held in memory, in arrays. */
  private static final long MAX_CONTENTS = 256 << 20;

  private Linker() {}

  /**
   * Links a program. The result depends only on the arguments, and no file is read or written.
   *
   * @throws LinkException with every error of the first stage that has any
   */
  public static LinkedProgram link(ObjectFormat format, List<LinkInput> inputs, LinkOptions options)
      throws LinkException {
    var diagnostics = new Diagnostics();
    var memories = new Memories(options);
    Resolution program = Resolution.of(format, inputs, options, diagnostics);
    LiveSections live = program.live();

    List<InputSection> kept =
        program.files().stream()
            .flatMap(file -> file.sections.stream())
            .filter(live::contains)
            .toList();
    InputSection entrySection =
        program.entry().definition instanceof Definition.InFile in ? in.section() : null;
    List<OutputSection> loaded =
        new Grouping(options, memories, live, entrySection, diagnostics).group(kept);
    List<OutputSection> metadata = Metadata.group(program.files(), live, options, diagnostics);
    var layout = new Layout(loaded, memories, options, demands(program, diagnostics), diagnostics);
    LayoutChecks.run(layout, diagnostics);
    List<OutputSection> filled =
        Stream.concat(loaded.stream(), metadata.stream())
            .filter(OutputSection::hasContents)
            .toList();
    checkSize(filled, diagnostics);
    diagnostics.check();

    var values = new SymbolValues(layout, live, format, options.pointerBits);
    var relocator = new Relocator(values, layout.threadAlignment(), diagnostics);
    Map<OutputSection, byte[]> contents = new HashMap<>();
    filled.forEach(section -> contents.put(section, relocator.contents(section)));
    contents.computeIfPresent(
        layout.section(SectionKind.EARLY_DATA_SOURCE),
        (section, zeros) -> Runs.contents(layout.copied(), contents));
    long entry = values.of(program.entry()).map(Value::fileAddress).orElse(0L);
    diagnostics.check();

    ElfFile elf =
        new ExecutableBuilder(layout, metadata, values, contents)
            .build(
                format.header(ElfHeader.EXECUTABLE, entry),
                program.files(),
                program.symbols().all());
    var map =
        new MapFile(options.regions, program.files(), program.symbols().all(), layout, values);
    return new LinkedProgram(elf, map, diagnostics.warnings());
  }

  private static Layout.Demands demands(Resolution program, Diagnostics diagnostics) {
    return new Layout.Demands(
        wants(program, LinkerSymbols::isOfHeap),
        statedSize(program, "__heap_size", diagnostics),
        wants(program, LinkerSymbols::isOfStack),
        statedSize(program, "__stack_size", diagnostics));
  }

  private static boolean wants(Resolution program, Predicate<String> names) {
    return program.symbols().all().stream()
        .anyMatch(symbol -> program.live().wants(symbol.name) && names.test(symbol.name));
  }

  /** A size is needed before there are addresses, so it must be a plain number. */
  private static OptionalLong statedSize(Resolution program, String name, Diagnostics diagnostics) {
    Definition definition =
        program.symbols().find(name).map(symbol -> symbol.definition).orElse(null);
    if (definition == null) {
      return OptionalLong.empty();
    }
    long size = -1;
    if (definition instanceof Definition.Assigned assigned && assigned.base() == null) {
      size = assigned.offset();
    } else if (definition instanceof Definition.InFile in && in.section() == null) {
      size = in.offset();
    }
    if (size >>> 40 != 0) {
      diagnostics.error("'" + name + "' must be a plain number from 0 to 2^40");
      return OptionalLong.empty();
    }
    return OptionalLong.of(size);
  }

  private static void checkSize(List<OutputSection> filled, Diagnostics diagnostics) {
    long total = 0;
    for (OutputSection section : filled) {
      total += section.size + section.alignment - 1;
      if (total > MAX_CONTENTS) {
        diagnostics.error(
            section.message(
                section.size - 1, "makes the program larger than 256 MiB, which is the limit"));
        return;
      }
    }
  }
}
