package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What holds at the first instruction of every function, for call frame information.
 *
 * @param linkRegister holds the return address, unless a call pushes it
 * @param returnColumn the description's {@code ReturnAddressColumn}
 * @param pointerBytes the size of the stack pointer
 * @param pushedBytes what a call pushes
 * @param stackBias the bytes from where the stack pointer points up to the last used byte
 * @param isKnownToGdb whether GDB has the machine's ABI built in, so that it need not be stated
 */
public record CallFrames(
    Register stackPointer,
    Optional<Register> linkRegister,
    OptionalInt returnColumn,
    int pointerBytes,
    int pushedBytes,
    int stackBias,
    List<Register> calleeSaved,
    boolean isKnownToGdb) {

  /** Copies the list. */
  public CallFrames {
    calleeSaved = List.copyOf(calleeSaved);
  }

  /** The size of an address in DWARF, which is that of an address in an ELF file. */
  public int addressBytes() {
    return Math.max(Integer.BYTES, pointerBytes);
  }
}
