package dev.jtblgen.iss.internal.translate;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.SIPUSH;

import dev.jtblgen.iss.internal.value.Bits;
import dev.jtblgen.mc.ValueType;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes a method. A value of at most 32 bits is an {@code int}, and a wider one a {@code long}.
 * The bits above a value's width are zeros.
 */
final class Bytecode extends MethodVisitor {
  Bytecode(MethodVisitor method) {
    super(ASM9, method);
  }

  static boolean isLong(ValueType type) {
    return type.bits() > Integer.SIZE;
  }

  /** The bits of the JVM's type that holds a type. */
  static int room(ValueType type) {
    return isLong(type) ? Long.SIZE : Integer.SIZE;
  }

  /** Emits the form for {@code type} of an instruction on {@code int}s, such as {@code IADD}. */
  void operate(int intOpcode, ValueType type) {
    visitInsn(adapt(intOpcode, type));
  }

  /** The same for {@code ILOAD} and {@code ISTORE}. */
  void variable(int intOpcode, ValueType type, int slot) {
    visitVarInsn(adapt(intOpcode, type), slot);
  }

  private static int adapt(int intOpcode, ValueType type) {
    return isLong(type) ? Type.LONG_TYPE.getOpcode(intOpcode) : intOpcode;
  }

  void emit(int... opcodes) {
    for (int opcode : opcodes) {
      visitInsn(opcode);
    }
  }

  void call(int opcode, Class<?> owner, String name, String descriptor) {
    visitMethodInsn(opcode, Type.getInternalName(owner), name, descriptor, owner.isInterface());
  }

  void push(int value) {
    if (value >= -1 && value <= 5) {
      visitInsn(ICONST_0 + value);
    } else if (value == (short) value) {
      visitIntInsn(value == (byte) value ? BIPUSH : SIPUSH, value);
    } else {
      visitLdcInsn(value);
    }
  }

  void push(long value, ValueType type) {
    if (!isLong(type)) {
      push((int) value);
    } else if (value == 0 || value == 1) {
      visitInsn(LCONST_0 + (int) value);
    } else {
      visitLdcInsn(value);
    }
  }

  /** Emits an operation on the top of the stack and a constant. */
  void operate(int intOpcode, long constant, ValueType type) {
    push(constant, type);
    operate(intOpcode, type);
  }

  void shift(int intOpcode, int amount, ValueType type) {
    if (amount != 0) {
      push(amount);
      operate(intOpcode, type);
    }
  }

  void duplicate(ValueType type) {
    visitInsn(isLong(type) ? DUP2 : DUP);
  }

  /** Clears the bits above the type's width. */
  void cut(ValueType type) {
    if (type.bits() < room(type)) {
      operate(IAND, Bits.mask(type.bits()), type);
    }
  }

  /** Copies the highest of {@code width} bits to all the bits above. */
  void spreadSign(int width, ValueType holder) {
    if (!isLong(holder) && (width == Byte.SIZE || width == Short.SIZE)) {
      visitInsn(width == Byte.SIZE ? I2B : I2S);
    } else {
      shift(ISHL, room(holder) - width, holder);
      shift(ISHR, room(holder) - width, holder);
    }
  }

  void toLong(ValueType from) {
    if (!isLong(from)) {
      visitInsn(I2L);
      if (from.bits() == Integer.SIZE) {
        operate(IAND, Bits.mask(Integer.SIZE), ValueType.I64);
      }
    }
  }

  void toSignedLong(ValueType from) {
    spreadSign(from.bits(), from);
    if (!isLong(from)) {
      visitInsn(I2L);
    }
  }

  /** Turns a {@code long} into the JVM's type that holds a type. It clears no other bits. */
  void fromLong(ValueType to) {
    if (!isLong(to)) {
      visitInsn(L2I);
    }
  }

  /** Extends with zeros, or truncates. */
  void convert(ValueType from, ValueType to) {
    if (isLong(to)) {
      toLong(from);
    } else if (isLong(from)) {
      visitInsn(L2I);
    }
    if (to.bits() < from.bits()) {
      cut(to);
    }
  }
}
