package dev.jtblgen.iss.internal.translate;

import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_2;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.jtblgen.iss.internal.memory.AccessPath;
import dev.jtblgen.iss.internal.memory.Memory;
import dev.jtblgen.iss.internal.memory.PageTable;
import dev.jtblgen.iss.internal.memory.Space;
import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.mc.ValueType;
import java.util.OptionalLong;

/**
 * Writes the loads and stores of one instruction. A direct access has no test: where it is not
 * aligned or its page is closed, its index lies outside the array, and the JVM throws.
 */
final class AccessWriter {
  /** An index that has this bit or a higher one set lies beyond any array of words. */
  private static final int BEYOND = 29;

  private final Bytecode out;
  private final Constants constants;
  private final Variables variables;
  private final Memory memory;
  private final AccessPath path;

  AccessWriter(
      Bytecode out, Constants constants, Variables variables, Memory memory, AccessPath path) {
    this.out = out;
    this.constants = constants;
    this.variables = variables;
    this.memory = memory;
    this.path = path;
  }

  private boolean isDirect(ValueType type) {
    return path == AccessPath.DIRECT && Integer.bitCount(type.bytes()) == 1;
  }

  /** Pushes what is at the address that {@code address} pushes. */
  void load(int space, ValueType type, ValueType addressType, Runnable address) {
    int size = type.bytes();
    if (!isDirect(type)) {
      startCall(space, size, addressType, address);
      out.call(INVOKEVIRTUAL, Space.class, "loadPlain", "(JI)J");
      out.fromLong(type);
    } else if (size == Integer.BYTES) {
      pushWords();
      address.run();
      toOffset(space, false, addressType);
      toIndex(size);
      out.emit(IALOAD);
    } else {
      address.run();
      toOffset(space, false, addressType);
      int offset = variables.spill(I32);
      if (size == Long.BYTES) {
        loadPair(offset);
      } else {
        pushElement(offset, size);
        out.emit(IALOAD);
        pushShift(offset, size);
        out.emit(IUSHR);
      }
    }
    out.cut(type);
  }

  private void loadPair(int offset) {
    pushHalf(offset, true);
    out.emit(IALOAD, I2L);
    out.shift(ISHL, Integer.SIZE, I64);
    pushHalf(offset, false);
    out.emit(IALOAD);
    out.toLong(I32);
    out.emit(LOR);
  }

  /** Stores what {@code value} pushes at the address that {@code address} pushes. */
  void store(int space, ValueType type, ValueType addressType, Runnable address, Runnable value) {
    int size = type.bytes();
    if (!isDirect(type)) {
      startCall(space, size, addressType, address);
      value.run();
      out.toLong(type);
      out.call(INVOKEVIRTUAL, Space.class, "storePlain", "(JIJ)V");
    } else if (size == Integer.BYTES) {
      pushWords();
      address.run();
      toOffset(space, true, addressType);
      toIndex(size);
      value.run();
      out.emit(IASTORE);
    } else {
      address.run();
      toOffset(space, true, addressType);
      int offset = variables.spill(I32);
      if (size == Long.BYTES) {
        value.run();
        storePair(offset, variables.spill(I64));
      } else {
        storePart(offset, size, value);
      }
    }
  }

  private void storePair(int offset, int value) {
    for (boolean isHigh : new boolean[] {false, true}) {
      pushHalf(offset, isHigh);
      out.visitVarInsn(LLOAD, value);
      out.shift(IUSHR, isHigh ? Integer.SIZE : 0, I64);
      out.emit(L2I, IASTORE);
    }
  }

  private void storePart(int offset, int size, Runnable value) {
    pushElement(offset, size);
    out.emit(DUP2, IALOAD);
    out.push((int) Bits.mask(Byte.SIZE * size));
    pushShift(offset, size);
    out.emit(ISHL, ICONST_M1, IXOR, IAND);
    value.run();
    pushShift(offset, size);
    out.emit(ISHL, IOR, IASTORE);
  }

  private void startCall(int space, int size, ValueType addressType, Runnable address) {
    constants.push(out, memory.space(space), Space.class);
    address.run();
    out.toLong(addressType);
    out.push(size);
  }

  private void pushWords() {
    constants.push(out, memory.words(), int[].class);
  }

  private void toOffset(int space, boolean isStore, ValueType addressType) {
    OptionalLong flatStart = memory.space(space).flatStart();
    if (flatStart.isPresent() && !isStore) {
      out.operate(ISUB, flatStart.getAsLong(), addressType);
      if (Bytecode.isLong(addressType)) {
        out.call(INVOKESTATIC, Math.class, "toIntExact", "(J)I");
      }
      return;
    }
    PageTable pages = memory.space(space).pages(isStore);
    out.duplicate(addressType);
    out.shift(IUSHR, pages.pageBits(), addressType);
    if (Bytecode.isLong(addressType)) {
      out.call(INVOKESTATIC, Math.class, "toIntExact", "(J)I");
    }
    constants.push(out, pages.entries(), int[].class);
    out.emit(SWAP, IALOAD);
    if (Bytecode.isLong(addressType)) {
      out.emit(I2L, LXOR, L2I);
    } else {
      out.emit(IXOR);
    }
  }

  /**
   * Turns an offset into an index of words. The low bits that an aligned offset lacks move to the
   * top, so a misaligned access gets an index out of bounds. For a word, that is one rotation.
   */
  private void toIndex(int size) {
    if (size == 1) {
      out.shift(IUSHR, 2, I32);
      return;
    }
    out.emit(DUP, ICONST_2, IUSHR, SWAP);
    out.shift(ISHL, Math.max(BEYOND, Integer.SIZE - Integer.numberOfTrailingZeros(size)), I32);
    out.emit(IOR);
  }

  private void pushElement(int offset, int size) {
    pushWords();
    out.visitVarInsn(ILOAD, offset);
    toIndex(size);
  }

  private void pushHalf(int offset, boolean isHigh) {
    pushElement(offset, Long.BYTES);
    if (isHigh != memory.isBigEndian()) {
      out.emit(ICONST_1, IADD);
    }
  }

  /**
   * Pushes the position in bits of some bytes in their word. The JVM's shifts ignore the higher
   * bits of the amount.
   */
  private void pushShift(int offset, int size) {
    out.visitVarInsn(ILOAD, offset);
    if (memory.isBigEndian()) {
      out.operate(IXOR, Integer.BYTES - size, I32);
    }
    out.shift(ISHL, 3, I32);
  }
}
