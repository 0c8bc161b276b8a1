package example.msp430;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Runs MSP430 machine code. It decodes by the instruction set's rules, not by the description. */
final class Emulator {
  private static final int PC = 0;
  private static final int SP = 1;
  private static final int EXIT = 0xFFFE;
  private static final int RETI = 0x1300;
  private static final int STATUS = 2;
  private static final int CONSTANTS = 3;
  private static final long MOST_STEPS = 200_000_000;

  private final ByteBuffer memory = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final char[] registers = new char[16];
  private final int imageEnd;
  private boolean isInHandler;
  private boolean zero;
  private boolean negative;
  private boolean carry;
  private boolean overflow;

  Emulator(byte[] image, int base) {
    memory.put(base, image);
    imageEnd = base + image.length;
  }

  /** Calls a function, and returns the 64 bits of r12 to r15. */
  long call(int address) {
    return call(address, 0, Long.MAX_VALUE);
  }

  /** The same, with an interrupt after every {@code period} instructions outside its handler. */
  long call(int address, int handler, long period) {
    registers[SP] = EXIT;
    push(EXIT);
    registers[PC] = (char) address;
    long ownSteps = 0;
    for (long steps = 0; registers[PC] != EXIT; steps++) {
      if (steps > MOST_STEPS || registers[SP] < imageEnd) {
        throw new IllegalStateException("the program runs too long, or its stack too deep");
      }
      boolean isOwn = !isInHandler;
      execute(fetch());
      if (isOwn && ++ownSteps % period == 0 && registers[PC] != EXIT) {
        push(registers[PC]);
        push(status());
        registers[PC] = (char) handler;
        isInHandler = true;
      }
    }
    return registers[12]
        | (long) registers[13] << 16
        | (long) registers[14] << 32
        | (long) registers[15] << 48;
  }

  private int fetch() {
    return source(PC, 3, false);
  }

  private void push(int value) {
    registers[SP] -= (char) 2;
    write(registers[SP], value, false);
  }

  private int checked(int address, boolean isByte) {
    if (!isByte && address % 2 != 0) {
      throw new IllegalStateException("a word at the odd address " + address);
    }
    return address & 0xFFFF;
  }

  private int read(int address, boolean isByte) {
    return isByte
        ? memory.get(checked(address, true)) & 0xFF
        : memory.getChar(checked(address, false));
  }

  private void write(int address, int value, boolean isByte) {
    if (isByte) {
      memory.put(checked(address, true), (byte) value);
    } else {
      memory.putChar(checked(address, false), (char) value);
    }
  }

  private int source(int register, int mode, boolean isByte) {
    int mask = isByte ? 0xFF : 0xFFFF;
    if (register == CONSTANTS) {
      return (mode == 3 ? -1 : mode) & mask;
    }
    if (register == STATUS && mode >= 2) {
      return 1 << mode;
    }
    if (mode == 0) {
      return (register == STATUS ? status() : registers[register]) & mask;
    }
    int value = read(mode == 1 ? indexed(register) : registers[register], isByte);
    registers[register] += (char) (mode != 3 ? 0 : isByte && register > SP ? 1 : 2);
    return value;
  }

  /** Relative to the status register, an address is absolute. */
  private int indexed(int register) {
    int base = register == STATUS ? 0 : registers[register];
    return base + fetch();
  }

  private int status() {
    return (carry ? 1 : 0) | (zero ? 2 : 0) | (negative ? 4 : 0) | (overflow ? 0x100 : 0);
  }

  private void execute(int word) {
    if (word >> 13 == 1) {
      boolean[] taken = {
        !zero, zero, !carry, carry, negative, negative == overflow, negative != overflow, true
      };
      registers[PC] += (char) (taken[word >> 10 & 7] ? word << 22 >> 21 : 0);
    } else if (word == RETI) {
      returnFromInterrupt();
    } else if (word >> 10 == 4) {
      single(word);
    } else {
      pair(word);
    }
  }

  private void returnFromInterrupt() {
    int flags = source(SP, 3, false);
    carry = (flags & 1) != 0;
    zero = (flags & 2) != 0;
    negative = (flags & 4) != 0;
    overflow = (flags & 0x100) != 0;
    registers[PC] = (char) source(SP, 3, false);
    isInHandler = false;
  }

  private void single(int word) {
    int opcode = word >> 7 & 7;
    int register = word & 15;
    int value = source(register, word >> 4 & 3, false);
    if (opcode < 4 && (word & 0x70) != 0) {
      throw new IllegalStateException("the mode of " + Integer.toHexString(word));
    }
    switch (opcode) {
      case 0, 2 -> {
        int top = opcode == 2 ? value & 0x8000 : carry ? 0x8000 : 0;
        registers[register] = logical(top | value >> 1);
        carry = (value & 1) != 0;
      }
      case 1 -> registers[register] = Character.reverseBytes((char) value);
      case 3 -> registers[register] = logical((byte) value);
      case 4 -> push(value);
      case 5 -> {
        push(registers[PC]);
        registers[PC] = (char) value;
      }
      default -> throw new IllegalStateException("the single-operand instruction " + opcode);
    }
  }

  /** A byte is computed in the upper half of a word, where it sets the same flags. */
  private void pair(int word) {
    boolean isByte = (word & 0x40) != 0;
    int shift = isByte ? Byte.SIZE : 0;
    int value = source(word >> 8 & 15, word >> 4 & 3, isByte) << shift;
    int register = word & 15;
    int address = (word & 0x80) == 0 ? -1 : indexed(register) & 0xFFFF;
    int old = (address < 0 ? source(register, 0, isByte) : read(address, isByte)) << shift;
    int inverse = ~value & 0xFFFF << shift & 0xFFFF;
    int opcode = word >> 12;
    int result =
        switch (opcode) {
          case 4 -> value;
          case 5, 6 -> add(old, value, opcode == 6 && carry ? 1 << shift : 0);
          case 7, 8, 9 -> add(old, inverse, opcode != 7 || carry ? 1 << shift : 0);
          case 11, 15 -> logical(old & value);
          case 12 -> old & ~value;
          case 13 -> old | value;
          case 14 -> exclusiveOr(old, value);
          default ->
              throw new IllegalStateException("the instruction " + Integer.toHexString(word));
        };
    if (opcode == 9 || opcode == 11) {
      return;
    }
    if (address >= 0) {
      write(address, result >> shift, isByte);
    } else if (register == STATUS) {
      carry = (result & 1) != 0;
    } else {
      registers[register] = (char) (result >> shift);
    }
  }

  private char logical(int value) {
    zero = (char) value == 0;
    negative = (short) value < 0;
    carry = !zero;
    overflow = false;
    return (char) value;
  }

  private char exclusiveOr(int first, int second) {
    char result = logical(first ^ second);
    overflow = (short) (first & second) < 0;
    return result;
  }

  private char add(int first, int second, int carryIn) {
    int sum = first + second + carryIn;
    char result = logical(sum);
    carry = sum > 0xFFFF;
    overflow = ((first ^ sum) & (second ^ sum) & 0x8000) != 0;
    return result;
  }
}
