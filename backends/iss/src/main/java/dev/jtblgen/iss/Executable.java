package dev.jtblgen.iss;

import dev.jtblgen.mc.assembler.ObjectFormat;
import dev.jtblgen.mc.object.Bytes;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSegment;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A program, as its file gives it. All addresses are those of the file. Immutable. */
public final class Executable {
  private final String name;
  private final List<ElfSegment> segments;
  private final OptionalLong entry;
  private final @Nullable ElfFile elf;
  private final SymbolIndex symbols;

  /** A function, a variable or a label. */
  public record Symbol(String name, long address, long size) {}

  Executable(String name, List<ElfSegment> segments, OptionalLong entry, @Nullable ElfFile elf) {
    this.name = name;
    this.segments = segments;
    this.entry = entry;
    this.elf = elf;
    symbols = new SymbolIndex(elf);
  }

  /**
   * Reads an ELF executable or an Intel HEX file.
   *
   * @param name what messages call the file
   * @throws ProgramException if the bytes are neither
   */
  public static Executable read(String name, byte[] bytes) {
    Bytes file = Bytes.of(bytes.clone());
    if (IntelHex.isIntelHex(file)) {
      return IntelHex.read(name, file);
    } else if (!ElfFile.isElf(file)) {
      throw new ProgramException(name, "this is neither an ELF file nor Intel HEX");
    }
    try {
      return of(name, ElfFile.read(file));
    } catch (MalformedObjectException malformed) {
      throw new ProgramException(name, String.valueOf(malformed.getMessage()));
    }
  }

  /** Whether a file starts like an ELF file or like Intel HEX. */
  public static boolean hasKnownFormat(byte[] bytes) {
    return ElfFile.isElf(Bytes.of(bytes)) || IntelHex.isIntelHex(Bytes.of(bytes));
  }

  /**
   * Wraps an ELF file that a linker has made.
   *
   * @throws ProgramException unless the file is a static executable
   */
  public static Executable of(String name, ElfFile elf) {
    if (elf.header().type() == ElfHeader.RELOCATABLE) {
      throw new ProgramException(name, "this is an object file; link it first, with jcc");
    } else if (elf.header().type() != ElfHeader.EXECUTABLE
        || elf.segments().stream().anyMatch(it -> it.type() == ElfSegment.INTERPRETER)) {
      throw new ProgramException(name, "only a static executable can run; link it with -static");
    }
    List<ElfSegment> loaded =
        elf.segments().stream()
            .filter(it -> it.type() == ElfSegment.LOAD && it.memorySize() != 0)
            .toList();
    return new Executable(name, loaded, OptionalLong.of(elf.header().entry()), elf);
  }

  /** Wraps a flat image that is loaded at an address. The program starts as after a reset. */
  public static Executable flat(String name, byte[] image, long address) {
    List<ElfSegment> segments =
        image.length == 0 ? List.of() : List.of(imageSegment(address, image.clone()));
    return new Executable(name, segments, OptionalLong.empty(), null);
  }

  static ElfSegment imageSegment(long address, byte[] bytes) {
    int flags = ElfSegment.READ | ElfSegment.WRITE | ElfSegment.EXECUTE;
    return new ElfSegment(
        ElfSegment.LOAD, flags, address, address, bytes.length, 1, Bytes.of(bytes));
  }

  /** What messages call the file. */
  public String name() {
    return name;
  }

  /** Where the program starts, if the file says. */
  public OptionalLong entry() {
    return entry;
  }

  /** The file, if it is ELF. */
  public Optional<ElfFile> elf() {
    return Optional.ofNullable(elf);
  }

  /** The value of a symbol. */
  public OptionalLong address(String symbol) {
    return elf().flatMap(it -> it.symbol(symbol)).stream().mapToLong(ElfSymbol::value).findFirst();
  }

  /** The function or variable that holds an address, or else the last label before the address. */
  public Optional<Symbol> symbolAt(long address) {
    return symbols.at(address);
  }

  /**
   * If the description states no ELF machine number, any file of the right byte order is accepted.
   */
  void requireFormat(ObjectFormat format) {
    ElfHeader own = format.header(ElfHeader.EXECUTABLE, 0);
    try {
      if (elf != null && (own.machine() != 0 || own.byteOrder() != elf.header().byteOrder())) {
        format.requireMachine(elf.header());
      }
    } catch (MalformedObjectException foreign) {
      throw new ProgramException(name, String.valueOf(foreign.getMessage()));
    }
  }

  List<ElfSegment> segments() {
    return segments;
  }
}
