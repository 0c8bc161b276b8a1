package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.memory.Range;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.debug.LineTable;
import dev.jtblgen.mc.debug.SourceLine;
import dev.jtblgen.mc.object.ElfFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names the addresses of instructions by their symbols and source lines. */
final class Symbolizer {
  private final Executable program;
  private final Board board;

  /**
   * A bit that is clear in every instruction's address, but which a function's symbol may set to
   * mark a mode, as for Thumb.
   */
  private final long modeBit;

  private @Nullable LineTable lines;

  Symbolizer(Executable program, Board board, long modeBit) {
    this.program = program;
    this.board = board;
    this.modeBit = modeBit;
  }

  Optional<String> function(long address) {
    return symbol(address).map(Executable.Symbol::name);
  }

  /** Such as {@code main+0x1c}. */
  Optional<String> symbolAndOffset(long address) {
    return symbol(address)
        .map(
            symbol -> {
              long offset = inFile(address) - (symbol.address() & ~modeBit);
              return symbol.name() + (offset == 0 ? "" : "+0x" + Long.toHexString(offset));
            });
  }

  Optional<SourceLine> line(long address) {
    return program.elf().flatMap(elf -> lines(elf).find(inFile(address)));
  }

  private LineTable lines(ElfFile elf) {
    if (lines == null) {
      lines =
          LineTable.read(
              name -> elf.section(name).map(it -> it.data().toArray()).orElse(new byte[0]),
              elf.header().byteOrder());
    }
    return lines;
  }

  private Optional<Executable.Symbol> symbol(long address) {
    return program.symbolAt(inFile(address) | modeBit);
  }

  private long inFile(long address) {
    for (MemoryRegion region : board.regions()) {
      if (region.space() == board.codeSpace()
          && new Range(region.origin(), region.size()).contains(address)) {
        return address - region.origin() + region.fileOrigin();
      }
    }
    return address;
  }
}
