package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Links ELF objects and archives into an executable that needs no dynamic loader. */
public final class Linker {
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

    List<OutputSection> loaded = new Grouping(program, memories, options, diagnostics).group();
    List<OutputSection> metadata = Metadata.group(program, options, diagnostics);
    var demands = new HeapAndStack(program, options, diagnostics);
    var layout = new Layout(loaded, memories, demands, options, diagnostics);
    List<OutputSection> filled =
        Stream.concat(loaded.stream(), metadata.stream())
            .filter(OutputSection::hasContents)
            .toList();
    var values = new SymbolValues(layout, program.live(), format, options.pointerBits);
    long entry = values.of(program.entry()).map(Value::fileAddress).orElse(0L);
    ElfHeader header = format.header(ElfHeader.EXECUTABLE, entry);
    new LayoutChecks(layout, program.live(), diagnostics).run(filled, demands, header.is64Bit());
    diagnostics.check();

    var relocator = new Relocator(values, layout.threadAlignment(), diagnostics);
    Map<OutputSection, byte[]> contents = new HashMap<>();
    filled.forEach(section -> contents.put(section, relocator.contents(section)));
    contents.computeIfPresent(
        layout.section(SectionKind.EARLY_DATA_SOURCE),
        (section, zeros) -> Runs.contents(layout.copied(), contents));
    diagnostics.check();

    ElfFile elf = new ExecutableBuilder(layout, metadata, values, contents).build(header, program);
    var map = new MapFile(options.regions, program, layout, values);
    return new LinkedProgram(elf, map, diagnostics.warnings());
  }
}
