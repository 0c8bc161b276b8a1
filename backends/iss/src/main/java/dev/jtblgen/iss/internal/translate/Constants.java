package dev.jtblgen.iss.internal.translate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;

/**
 * The objects that one generated class uses. Each is a static final field, so that the JVM knows an
 * array's length and inlines a kernel.
 */
final class Constants {
  private final String owner;
  private final List<Object> values = new ArrayList<>();
  private final List<Type> types = new ArrayList<>();

  Constants(String owner) {
    this.owner = owner;
  }

  <T> void push(Bytecode out, T value, Class<T> type) {
    int number = values.indexOf(value);
    if (number < 0) {
      number = values.size();
      values.add(value);
      types.add(Type.getType(type));
    }
    out.visitFieldInsn(GETSTATIC, owner, "k" + number, types.get(number).getDescriptor());
  }

  /** Adds the fields and their initializer, and returns what {@link CodeLoader} must supply. */
  List<Object> declare(ClassWriter writer) {
    Bytecode out = new Bytecode(writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null));
    for (int number = 0; number < values.size(); number++) {
      String descriptor = types.get(number).getDescriptor();
      writer.visitField(ACC_STATIC | ACC_FINAL, "k" + number, descriptor, null, null);
      out.visitLdcInsn(Type.getObjectType(owner));
      out.call(INVOKEVIRTUAL, Class.class, "getClassLoader", "()Ljava/lang/ClassLoader;");
      out.push(number);
      out.call(INVOKEINTERFACE, IntFunction.class, "apply", "(I)Ljava/lang/Object;");
      out.visitTypeInsn(CHECKCAST, types.get(number).getInternalName());
      out.visitFieldInsn(PUTSTATIC, owner, "k" + number, descriptor);
    }
    out.visitInsn(RETURN);
    out.visitMaxs(0, 0);
    return values;
  }
}
