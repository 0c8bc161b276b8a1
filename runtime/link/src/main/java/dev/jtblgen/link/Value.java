package dev.jtblgen.link;

import dev.jtblgen.mc.object.ElfSymbol;
import org.jspecify.annotations.Nullable;

/**
 * What a symbol stands for, once all sections have addresses. Both addresses of a thread-local
 * variable are its offset in the thread's block.
 *
 * @param address as instructions see it
 * @param fileAddress as the ELF file and debuggers see it
 * @param type such as {@link ElfSymbol#FUNCTION}
 * @param section null if the value is a plain number
 */
record Value(long address, long fileAddress, int type, @Nullable OutputSection section) {
  static Value of(long number) {
    return new Value(number, number, ElfSymbol.NO_TYPE, null);
  }

  Value plus(long offset) {
    return new Value(address + offset, fileAddress + offset, type, section);
  }
}
