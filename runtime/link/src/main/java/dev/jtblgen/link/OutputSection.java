package dev.jtblgen.link;

import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.object.ElfSection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Input sections of one kind that lie together. Neighbours with the same name, such as the vectors
 * and the rest of {@code .text}, become one section of the executable.
 */
final class OutputSection {
  final SectionKind kind;
  final String name;
  final List<InputSection> inputs = new ArrayList<>();

  /** The region that the section's name or space asks for, if not the usual one for its kind. */
  @Nullable MemoryRegion chosenRegion;

  /** Whether an option gives the section's address. */
  boolean isFixed;

  long alignment = 1;
  long size;

  MemoryRegion region = Memories.NO_RAM;

  /** The address as instructions see it. */
  long address;

  /** The same address in the ELF file, where all spaces share one range of numbers. */
  long fileAddress;

  /** The file address at which an image holds the contents. */
  long loadAddress;

  OutputSection(SectionKind kind, String name) {
    this.kind = kind;
    this.name = name;
  }

  /** Gives each input its offset, and the section its size and alignment. */
  void measure() {
    size = 0;
    for (InputSection input : inputs) {
      input.output = this;
      input.offset = align(size, input.elf.alignment());
      size = input.offset + input.elf.size();
      alignment = Math.max(alignment, input.elf.alignment());
    }
    if (kind == SectionKind.EH_FRAME && size > 0) {
      size += EhFrames.LENGTH_SIZE;
    }
  }

  long end() {
    return address + size;
  }

  Span span() {
    return new Span(region, address, end());
  }

  /** Whether the executable holds bytes for the section. */
  boolean hasContents() {
    return size > 0 && !kind.isZeros();
  }

  long flags() {
    if (kind == SectionKind.METADATA) {
      return 0;
    }
    long flags = ElfSection.ALLOC | (kind.isWritable() ? ElfSection.WRITE : 0);
    for (InputSection input : inputs) {
      flags |= input.elf.flags() & (ElfSection.EXECUTE | ElfSection.TLS);
      flags |= input.elf.has(ElfSection.EXECUTE) ? input.elf.flags() & ElfSection.WRITE : 0;
    }
    return flags;
  }

  /** The input that holds an offset, or the last one before it. The section must have inputs. */
  InputSection inputAt(long offset) {
    return inputs.stream()
        .filter(input -> input.offset + input.elf.size() > offset)
        .findFirst()
        .orElse(inputs.get(inputs.size() - 1));
  }

  /** Returns a message about the byte at an offset, which starts with its file and symbol. */
  String message(long offset, String fault) {
    if (inputs.isEmpty()) {
      return "the section " + name + " " + fault;
    }
    InputSection input = inputAt(offset);
    return input.file.name
        + ": "
        + input.describe(Math.max(0, offset - input.offset))
        + " "
        + fault;
  }

  static long align(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }
}
