package dev.jtblgen.link;

import dev.jtblgen.mc.assembler.Relocatable;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.OptionalLong;

/** Makes the final bytes of output sections. */
final class Relocator {
  /** GNU's type of a function whose address a dynamic loader chooses. */
  private static final int INDIRECT_FUNCTION = 10;

  private final SymbolValues values;
  private final long threadAlignment;
  private final Diagnostics diagnostics;

  Relocator(SymbolValues values, long threadAlignment, Diagnostics diagnostics) {
    this.values = values;
    this.threadAlignment = threadAlignment;
    this.diagnostics = diagnostics;
  }

  byte[] contents(OutputSection output) {
    byte[] contents = new byte[(int) output.size];
    for (InputSection input : output.inputs) {
      byte[] bytes = input.elf.data().toArray();
      if (!input.elf.relocations().isEmpty()) {
        relocate(input, bytes);
      }
      if (Grouping.isReversed(input)) {
        bytes = reverse(bytes, input.elf.relocations().size());
      }
      System.arraycopy(bytes, 0, contents, (int) input.offset, bytes.length);
    }
    return contents;
  }

  private void relocate(InputSection input, byte[] bytes) {
    if (input.kind != SectionKind.METADATA) {
      input.elf.relocations().forEach(relocation -> checkTarget(input, relocation));
    }
    var symbols =
        new Relocatable.Symbols() {
          @Override
          public Relocatable.Target resolve(int index) {
            return target(input, index);
          }

          @Override
          public OptionalLong tombstone(int index) {
            return input.kind == SectionKind.METADATA
                    && values.of(input.file.symbols.get(index)).isEmpty()
                ? OptionalLong.of(Relocator.tombstone(input))
                : OptionalLong.empty();
          }

          @Override
          public long threadAlignment() {
            return threadAlignment;
          }
        };
    for (Relocatable.Fault fault :
        input.file.relocatable.relocate(input.index, bytes, input.address(), symbols)) {
      report(input, fault.relocation(), fault.message());
    }
  }

  private Relocatable.Target target(InputSection input, int index) {
    boolean isLoaded = input.kind != SectionKind.METADATA;
    return values
        .of(input.file.symbols.get(index))
        .map(
            value ->
                new Relocatable.Target(
                    isLoaded ? value.address() : value.fileAddress(), value.type(), false))
        .orElse(new Relocatable.Target(0, ElfSymbol.NO_TYPE, true));
  }

  /**
   * The address that debugging information gives to dropped code. It cannot be 0, where a small
   * machine has real code. In DWARF 4's lists, -1 has a meaning of its own.
   */
  private static long tombstone(InputSection input) {
    return input.name().equals(".debug_ranges") || input.name().equals(".debug_loc") ? 1 : -1;
  }

  private void checkTarget(InputSection input, ElfRelocation relocation) {
    if (relocation.symbol() != ElfRelocation.NO_SYMBOL
        && input.file.symbols.get(relocation.symbol()).definition instanceof Definition.InFile in) {
      InputSection section = in.section();
      if (section != null && section.output == null) {
        report(input, relocation, "the section " + section.name() + " is not part of the program");
      } else if (in.entry().type() == INDIRECT_FUNCTION) {
        report(input, relocation, "an indirect function needs a dynamic loader");
      }
    }
  }

  private void report(InputSection input, ElfRelocation relocation, String fault) {
    diagnostics.error(
        () ->
            "%s: %s%s: %s"
                .formatted(
                    input.file.name,
                    input.describe(relocation.offset()),
                    relocation.symbol() == ElfRelocation.NO_SYMBOL
                        ? ""
                        : " refers to "
                            + describe(input.file.symbols.get(relocation.symbol()), input.file),
                    fault));
  }

  private static String describe(Symbol symbol, ObjectFile user) {
    if (!(symbol.definition instanceof Definition.InFile in)) {
      return "'" + symbol.name + "'";
    }
    InputSection section = in.section();
    String name =
        section == null || Symbol.isWorthNaming(in.entry())
            ? "'" + symbol.name + "'"
            : section.describe(in.offset());
    return in.file() == user ? name : name + " of " + in.file().name;
  }

  private static byte[] reverse(byte[] list, int count) {
    int size = list.length / count;
    byte[] reversed = list.clone();
    for (int i = 0; i < count; i++) {
      System.arraycopy(list, i * size, reversed, (count - 1 - i) * size, size);
    }
    return reversed;
  }
}
