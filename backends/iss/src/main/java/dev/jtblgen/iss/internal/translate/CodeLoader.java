package dev.jtblgen.iss.internal.translate;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.jtblgen.mc.behaviour.Cell;
import java.util.List;
import java.util.function.IntFunction;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Defines the classes of one simulation. A class's initializer gets its {@link Constants} from
 * here, by their numbers.
 */
final class CodeLoader extends ClassLoader implements IntFunction<Object> {
  private static final String CELLS = "Cells";

  private List<Object> constants = List.of();

  CodeLoader() {
    super(CodeLoader.class.getClassLoader());
    // On the module path, the translated code is outside this module, whose internals it calls.
    Module module = CodeLoader.class.getModule();
    if (module.isNamed()) {
      module.getPackages().forEach(name -> module.addExports(name, getUnnamedModule()));
    }
  }

  @Override
  public Object apply(int number) {
    return constants.get(number);
  }

  /** Starts a class that has a constructor with no parameters. */
  static ClassWriter startClass(String name, Class<?> superclass, String... interfaces) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    String parent = Type.getInternalName(superclass);
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL, name, null, parent, interfaces);
    MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(0, 0);
    return writer;
  }

  <T> T instantiate(ClassWriter writer, List<Object> itsConstants, Class<T> type) {
    constants = itsConstants;
    byte[] bytes = writer.toByteArray();
    try {
      return type.cast(defineClass(null, bytes, 0, bytes.length).getConstructor().newInstance());
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("a generated class has no constructor", impossible);
    }
  }

  /** Emits a {@code GETSTATIC} or a {@code PUTSTATIC} of a cell. */
  static void access(Bytecode out, int opcode, Cell cell) {
    out.visitFieldInsn(opcode, CELLS, "c" + cell.number(), descriptor(cell));
  }

  private static String descriptor(Cell cell) {
    return Bytecode.isLong(cell.type()) ? "J" : "I";
  }

  CellFile defineCells(List<Cell> cells) {
    ClassWriter writer = startClass(CELLS, Object.class, Type.getInternalName(CellFile.class));
    Bytecode from = new Bytecode(writer.visitMethod(ACC_PUBLIC, "copyFrom", "([J)V", null, null));
    Bytecode to = new Bytecode(writer.visitMethod(ACC_PUBLIC, "copyTo", "([J)V", null, null));
    for (Cell cell : cells) {
      writer.visitField(ACC_PUBLIC | ACC_STATIC, "c" + cell.number(), descriptor(cell), null, null);
      from.visitVarInsn(ALOAD, 1);
      from.push(cell.number());
      from.visitInsn(LALOAD);
      from.fromLong(cell.type());
      access(from, PUTSTATIC, cell);
      to.visitVarInsn(ALOAD, 1);
      to.push(cell.number());
      access(to, GETSTATIC, cell);
      to.toLong(cell.type());
      to.visitInsn(LASTORE);
    }
    for (Bytecode method : List.of(from, to)) {
      method.visitInsn(RETURN);
      method.visitMaxs(0, 0);
    }
    return instantiate(writer, List.of(), CellFile.class);
  }
}
