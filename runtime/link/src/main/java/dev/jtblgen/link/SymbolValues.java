package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Computes the values of symbols from a layout. */
final class SymbolValues {
  private final Layout layout;
  private final LiveSections live;
  private final ObjectFormat format;
  private final int pointerBits;
  private final long threadBlock;
  private final Map<String, Value> linkersOwn = new HashMap<>();

  SymbolValues(Layout layout, LiveSections live, ObjectFormat format, int pointerBits) {
    this.format = format;
    this.layout = layout;
    this.live = live;
    this.pointerBits = pointerBits;
    threadBlock = layout.section(SectionKind.TDATA).address;
  }

  /** Returns nothing for a symbol that is undefined, or whose section was dropped. */
  Optional<Value> of(Symbol symbol) {
    if (symbol.definition instanceof Definition.InFile in) {
      return inFile(in);
    }
    if (symbol.definition instanceof Definition.Assigned assigned) {
      Symbol base = assigned.base();
      return (base == null ? Optional.of(Value.of(0)) : of(base))
          .map(value -> value.plus(assigned.offset()));
    }
    return live.wanted().contains(symbol.name)
        ? Optional.of(
            linkersOwn.computeIfAbsent(
                symbol.name, name -> LinkerSymbols.value(name, layout, format, pointerBits)))
        : Optional.empty();
  }

  private Optional<Value> inFile(Definition.InFile in) {
    InputSection section = in.section();
    if (section == null) {
      return Optional.of(new Value(in.offset(), in.offset(), in.entry().type(), null));
    }
    OutputSection output = section.output;
    if (output == null) {
      return Optional.empty();
    }
    long offset = section.offset + in.offset();
    if (section.elf.has(ElfSection.TLS)) {
      long inBlock = output.address + offset - threadBlock;
      return Optional.of(new Value(inBlock, inBlock, ElfSymbol.TLS, output));
    }
    return Optional.of(
        new Value(output.address + offset, output.fileAddress + offset, in.entry().type(), output));
  }
}
