package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import org.objectweb.asm.Opcodes;

/** A checked expression. */
record Value(Type type, Code code) {
  void push(MethodWriter out) {
    code.push(out);
  }

  /** The result of one more instruction. */
  Value then(int opcode, Type result) {
    return new Value(
        result,
        out -> {
          push(out);
          out.instruction(opcode);
        });
  }

  /** The same reference, checked at run time to be of a class. */
  Value narrowedTo(Type.Declared wanted) {
    return new Value(
        wanted,
        out -> {
          push(out);
          out.visitor().visitTypeInsn(Opcodes.CHECKCAST, wanted.symbol().internalName());
        });
  }

  /** The value with its full type, of which the JVM knows only an erasure. */
  Value restoredTo(Type full) {
    return full.descriptor().equals(type.descriptor())
        ? new Value(full, code)
        : narrowedTo(Types.declared(full));
  }

  Code asBoolean() {
    Declined.unless(type == Primitive.BOOLEAN, "no boolean");
    return code;
  }
}
