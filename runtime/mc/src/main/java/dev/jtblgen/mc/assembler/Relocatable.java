package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.internal.relocate.Abi;
import dev.jtblgen.mc.internal.relocate.RelocationApplier;
import dev.jtblgen.mc.internal.relocate.RelocationNormalizer;
import dev.jtblgen.mc.object.ElfFile;
import dev.jtblgen.mc.object.ElfRelocation;
import dev.jtblgen.mc.object.ElfSection;
import dev.jtblgen.mc.object.ElfSymbol;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** An object that {@link ObjectFormat#admit} has made ready to be linked. Immutable. */
public final class Relocatable {
  /**
   * A resolved symbol.
   *
   * @param address as the program sees it; for a thread-local symbol, its offset among the thread's
   *     variables
   * @param type that of the definition, such as {@link ElfSymbol#FUNCTION}. It is {@link
   *     ElfSymbol#TLS} for every symbol in a thread-local section
   * @param isMissing whether the symbol is weak, and has no definition
   */
  public record Target(long address, int type, boolean isMissing) {}

  /** The symbol values and layout that the linker supplies. */
  public interface Symbols {
    /** The symbol with an index in {@link #file}. */
    Target resolve(int symbol);

    /** The largest alignment of the thread-local sections. */
    long threadAlignment();

    /** The value to store, ignoring the addend, if the symbol's section was discarded. */
    default OptionalLong tombstone(int symbol) {
      return OptionalLong.empty();
    }
  }

  /** A relocation that could not be applied. The message names neither file nor symbol. */
  public record Fault(ElfRelocation relocation, String message) {}

  private static final Target NO_SYMBOL = new Target(0, ElfSymbol.NO_TYPE, false);

  private final Abi abi;
  private final RelocationNormalizer normalizer;

  Relocatable(Abi abi, RelocationNormalizer normalizer) {
    this.abi = abi;
    this.normalizer = normalizer;
  }

  /**
   * The object, in which each relocation has an addend and names the symbol that it needs. Surplus
   * padding and relocations that change nothing are gone, and each entry of the global offset table
   * is a section. The file is not meant to be written.
   */
  public ElfFile file() {
    return normalizer.file();
  }

  /**
   * Applies the relocations of the section with an index in {@link #file}.
   *
   * @param bytes a copy of the section's data, which is changed
   * @param address where the program sees the section
   */
  public List<Fault> relocate(int section, byte[] bytes, long address, Symbols symbols) {
    ElfSection own = file().sections().get(section);
    RelocationApplier applier =
        new RelocationApplier(abi, normalizer, own, bytes, address, symbols.threadAlignment());
    List<Fault> faults = new ArrayList<>();
    for (int index = 0; index < own.relocations().size(); index++) {
      ElfRelocation relocation = own.relocations().get(index);
      boolean hasSymbol = relocation.symbol() != ElfRelocation.NO_SYMBOL;
      OptionalLong tombstone =
          hasSymbol ? symbols.tombstone(relocation.symbol()) : OptionalLong.empty();
      Target target =
          hasSymbol && tombstone.isEmpty() ? symbols.resolve(relocation.symbol()) : NO_SYMBOL;
      applier
          .apply(
              index,
              new RelocationApplier.Referent(
                  target.address(), target.type(), target.isMissing(), tombstone))
          .ifPresent(message -> faults.add(new Fault(relocation, message)));
    }
    return faults;
  }
}
