package dev.jtblgen.loader.internal.incremental;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Replaces some methods of a class file by those of an earlier version. */
final class Splicer {
  private Splicer() {}

  /** A JDK that is newer than ASM writes files that ASM refuses. */
  static boolean canRead(byte[] classFile) {
    int majorVersion = (classFile[6] & 0xFF) << 8 | (classFile[7] & 0xFF);
    return majorVersion <= Opcodes.V26;
  }

  /**
   * The class with some methods of {@code earlier}.
   *
   * @param methods their names, each with the number of lines by which the method has moved
   */
  static byte[] splice(byte[] compiled, byte[] earlier, Map<String, Integer> methods) {
    ClassReader reader = new ClassReader(compiled);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String type, String signature, String[] thrown) {
            return isWritten(access) && methods.containsKey(name)
                ? null
                : super.visitMethod(access, name, type, signature, thrown);
          }
        },
        0);
    new ClassReader(earlier)
        .accept(
            new ClassVisitor(Opcodes.ASM9) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access, String name, String type, String signature, String[] thrown) {
                Integer distance = isWritten(access) ? methods.get(name) : null;
                return distance == null
                    ? null
                    : moved(writer.visitMethod(access, name, type, signature, thrown), distance);
              }
            },
            0);
    return writer.toByteArray();
  }

  /** Excludes synthetic methods, since a bridge method has the name of the method that it calls. */
  private static boolean isWritten(int access) {
    return (access & Opcodes.ACC_SYNTHETIC) == 0;
  }

  /** An exception in a description's code is traced back to the description by its line. */
  private static MethodVisitor moved(MethodVisitor method, int distance) {
    return new MethodVisitor(Opcodes.ASM9, method) {
      @Override
      public void visitLineNumber(int line, Label start) {
        super.visitLineNumber(line + distance, start);
      }
    };
  }
}
