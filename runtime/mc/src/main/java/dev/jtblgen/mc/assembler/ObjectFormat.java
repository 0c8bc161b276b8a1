package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.internal.relocate.Abi;
import dev.jtblgen.mc.internal.relocate.RelocationNormalizer;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfHeader;
import dev.jtblgen.mc.object.ElfSymbol;
import dev.jtblgen.mc.object.MalformedObjectException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** What a linker or a loader must know of a target's ELF files. Thread-safe. */
public final class ObjectFormat {
  private final Abi abi;

  /** The format of the objects that an {@link Assembler} makes from the same table. */
  public ObjectFormat(AssemblyTable assembly) {
    this.abi = new Abi(assembly.table);
  }

  /**
   * The header of a file for this target.
   *
   * @param type such as {@link ElfHeader#EXECUTABLE}
   */
  public ElfHeader header(int type, long entry) {
    return abi.header(type, entry);
  }

  /**
   * The thread pointer minus the address of a thread's TLS block, for a block with this alignment.
   */
  public long threadPointerOffset(long threadAlignment) {
    return abi.threadPointerOffset(threadAlignment);
  }

  /** Throws unless a file has this target's machine number, class and byte order. */
  public void requireMachine(ElfHeader header) throws MalformedObjectException {
    abi.requireMachine(header);
  }

  /** A symbol's address, without the mode bit that some machines set in a function's value. */
  public long addressOf(ElfSymbol symbol) {
    return abi.addressOf(symbol.value(), symbol.type());
  }

  /**
   * For each relocation type that an object may have, a function from a symbol and its addend to
   * the text of a listing.
   */
  public Map<Integer, UnaryOperator<String>> relocationTexts(ElfFile object)
      throws MalformedObjectException {
    Map<Integer, UnaryOperator<String>> texts = new HashMap<>();
    abi.typesOf(object).forEach((number, type) -> texts.put(number, type::around));
    return texts;
  }

  /**
   * Makes an object ready to be linked.
   *
   * @throws MalformedObjectException if the object is for another machine or ABI, or has
   *     relocations from a version of the description that no longer applies
   */
  public Relocatable admit(ElfFile object) throws MalformedObjectException {
    return new Relocatable(abi, new RelocationNormalizer(abi, object));
  }
}
