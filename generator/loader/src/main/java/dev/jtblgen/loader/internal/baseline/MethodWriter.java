package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.FieldSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes the instructions of one method, and gives its variables their slots. */
final class MethodWriter {
  private final MethodVisitor visitor;
  private final Map<Local, Integer> slots = new HashMap<>();
  private int nextSlot;
  private int line;

  MethodWriter(MethodVisitor visitor, boolean isStatic, List<Local> parameters) {
    this.visitor = visitor;
    this.nextSlot = isStatic ? 0 : 1;
    visitor.visitCode();
    for (Local parameter : parameters) {
      slotOf(parameter);
    }
  }

  MethodVisitor visitor() {
    return visitor;
  }

  void finish() {
    visitor.visitMaxs(0, 0);
    visitor.visitEnd();
  }

  /** An exception in a description's code is traced back to the description by its line. */
  void line(int number) {
    if (number != line) {
      line = number;
      Label here = new Label();
      visitor.visitLabel(here);
      visitor.visitLineNumber(number, here);
    }
  }

  void instruction(int opcode) {
    visitor.visitInsn(opcode);
  }

  void jump(int opcode, Label target) {
    visitor.visitJumpInsn(opcode, target);
  }

  void place(Label label) {
    visitor.visitLabel(label);
  }

  void integer(int value) {
    if (value >= -1 && value <= 5) {
      visitor.visitInsn(Opcodes.ICONST_0 + value);
    } else if (value == (short) value) {
      visitor.visitIntInsn(value == (byte) value ? Opcodes.BIPUSH : Opcodes.SIPUSH, value);
    } else {
      visitor.visitLdcInsn(value);
    }
  }

  void loadThis() {
    visitor.visitVarInsn(Opcodes.ALOAD, 0);
  }

  void load(Local local) {
    Declined.unless(slots.containsKey(local), "a variable in its own initializer");
    visitor.visitVarInsn(Opcodes.ILOAD + variant(local.type()), slotOf(local));
  }

  void store(Local local) {
    visitor.visitVarInsn(Opcodes.ISTORE + variant(local.type()), slotOf(local));
  }

  /** Pushes a value and keeps it in a new variable. */
  Local keep(Value value) {
    Local local = new Local(value.type());
    value.push(this);
    store(local);
    return local;
  }

  void returnWith(Type type) {
    instruction(type == Primitive.VOID ? Opcodes.RETURN : Opcodes.IRETURN + variant(type));
  }

  void drop(Type type) {
    if (type != Primitive.VOID) {
      instruction(isWide(type) ? Opcodes.POP2 : Opcodes.POP);
    }
  }

  void field(int opcode, ClassSymbol owner, FieldSymbol field) {
    visitor.visitFieldInsn(opcode, owner.internalName(), field.name(), field.type().descriptor());
  }

  /** Calls a method of a class, not of an interface. */
  void call(int opcode, String owner, String name, String descriptor) {
    visitor.visitMethodInsn(opcode, owner, name, descriptor, false);
  }

  /** Leaves two references to a new object, one of them for its constructor. */
  void allocate(String internalName) {
    visitor.visitTypeInsn(Opcodes.NEW, internalName);
    instruction(Opcodes.DUP);
  }

  /** Pushes a new array of references, ints or longs. */
  void array(Type element, List<Value> values) {
    integer(values.size());
    if (element == Primitive.INT || element == Primitive.LONG) {
      visitor.visitIntInsn(
          Opcodes.NEWARRAY, element == Primitive.INT ? Opcodes.T_INT : Opcodes.T_LONG);
    } else {
      visitor.visitTypeInsn(Opcodes.ANEWARRAY, Types.declared(element).symbol().internalName());
    }
    for (int index = 0; index < values.size(); index++) {
      instruction(Opcodes.DUP);
      integer(index);
      values.get(index).push(this);
      instruction(Opcodes.IASTORE + variant(element));
    }
  }

  private int slotOf(Local local) {
    Integer slot = slots.get(local);
    if (slot == null) {
      slot = nextSlot;
      slots.put(local, slot);
      nextSlot += isWide(local.type()) ? 2 : 1;
    }
    return slot;
  }

  private static boolean isWide(Type type) {
    return type == Primitive.LONG || type == Primitive.DOUBLE;
  }

  /** The JVM's opcodes come in rows: for an int, a long, a float, a double and a reference. */
  static int variant(Type type) {
    return type instanceof Primitive primitive
        ? Math.max(0, primitive.compareTo(Primitive.INT))
        : 4;
  }
}
