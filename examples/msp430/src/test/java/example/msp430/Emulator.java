package example.msp430;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Runs MSP430 machine code. It decodes by the instruction set's rules, not by the description. */
final class Emulator {
  private static final int PC = 0;
  private static final int SP = 1;
  private static final int EXIT = 0xFFFE;
  private static final int CLEAR_CARRY = 0xC312;
  private static final long MOST_STEPS = 200_000_000;

  private final ByteBuffer memory = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
  private final char[] registers = new char[16];
  private final int imageEnd;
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
    registers[SP] = EXIT;
    push(EXIT);
    registers[PC] = (char) address;
    for (long steps = 0; registers[PC] != EXIT; steps++) {
      if (steps > MOST_STEPS || registers[SP] < imageEnd) {
        throw new IllegalStateException("the program runs too long, or its stack too deep");
      }
      execute(fetch());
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
    if (mode == 0) {
      return registers[register] & (isByte ? 0xFF : 0xFFFF);
    }
    int value = read((mode == 1 ? fetch() : 0) + registers[register], isByte);
    registers[register] += (char) (mode == 3 ? 2 : 0);
    return value;
  }

  private void execute(int word) {
    if (word == CLEAR_CARRY) {
      carry = false;
    } else if (word >> 13 == 1) {
      boolean[] taken = {
        !zero, zero, !carry, carry, negative, negative == overflow, negative != overflow, true
      };
      registers[PC] += (char) (taken[word >> 10 & 7] ? word << 22 >> 21 : 0);
    } else if (word >> 10 == 4) {
      single(word >> 7 & 7, word & 15, source(word & 15, word >> 4 & 3, false));
    } else {
      pair(word);
    }
  }

  private void single(int opcode, int register, int value) {
    switch (opcode) {
      case 0, 2 -> {
        int top = opcode == 2 ? value & 0x8000 : carry ? 0x8000 : 0;
        registers[register] = logical(top | value >> 1);
        carry = (value & 1) != 0;
      }
      case 1 -> registers[register] = Character.reverseBytes((char) value);
      case 3 -> registers[register] = logical((byte) value);
      case 5 -> {
        push(registers[PC]);
        registers[PC] = (char) value;
      }
      default -> throw new IllegalStateException("the single-operand instruction " + opcode);
    }
  }

  private void pair(int word) {
    boolean isByte = (word & 0x40) != 0;
    int value = source(word >> 8 & 15, word >> 4 & 3, isByte);
    int register = word & 15;
    int opcode = word >> 12;
    if ((word & 0x80) != 0 && opcode == 4) {
      write(fetch() + registers[register], value, isByte);
      return;
    }
    if ((word & 0x80) != 0 || (isByte && opcode != 4)) {
      throw new IllegalStateException("the mode of " + Integer.toHexString(word));
    }
    int old = registers[register];
    switch (opcode) {
      case 4 -> registers[register] = (char) value;
      case 5 -> registers[register] = add(old, value, 0);
      case 8 -> registers[register] = add(old, value ^ 0xFFFF, 1);
      case 9 -> add(old, value ^ 0xFFFF, 1);
      case 13 -> registers[register] = (char) (old | value);
      case 14 -> registers[register] = logical(old ^ value);
      case 15 -> registers[register] = logical(old & value);
      default -> throw new IllegalStateException("the instruction " + Integer.toHexString(word));
    }
  }

  private char logical(int value) {
    zero = (char) value == 0;
    negative = (short) value < 0;
    carry = !zero;
    overflow = false;
    return (char) value;
  }

  private char add(int first, int second, int carryIn) {
    int sum = first + second + carryIn;
    char result = logical(sum);
    carry = sum > 0xFFFF;
    overflow = ((first ^ sum) & (second ^ sum) & 0x8000) != 0;
    return result;
  }
}
