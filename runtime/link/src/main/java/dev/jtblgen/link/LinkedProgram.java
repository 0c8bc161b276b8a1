package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfFile;
import java.util.List;

/** A linked program, which can be written in several formats. */
public final class LinkedProgram {
  private final ElfFile elf;
  private final MapFile map;
  private final List<String> warnings;

  LinkedProgram(ElfFile elf, MapFile map, List<String> warnings) {
    this.elf = elf;
    this.map = map;
    this.warnings = warnings;
  }

  /** Returns the ELF executable. */
  public ElfFile elf() {
    return elf;
  }

  /** Returns the bytes from the lowest load address to the highest, with zeros in the gaps. */
  public byte[] flatImage() throws LinkException {
    return Images.flat(elf);
  }

  /** Returns the bytes at their load addresses, and the entry, as Intel HEX. */
  public String intelHex() throws LinkException {
    return Images.intelHex(elf);
  }

  /** Returns a text that lists the regions, and each section and symbol with its address. */
  public String map() {
    return map.text();
  }

  /** Returns one line for each warning, in the form of {@link LinkException#errors}. */
  public List<String> warnings() {
    return warnings;
  }
}
