package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Symbols;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The file of one class while it is written. ASM computes the frames of its methods. */
final class ClassFile {
  private static final String OBJECT = "java/lang/Object";

  private final SourceClass symbol;
  private final Symbols symbols;
  private final Map<String, byte[]> output;
  private final ClassWriter writer =
      new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        @Override
        protected String getCommonSuperClass(String one, String other) {
          return commonSuperclass(one, other);
        }
      };
  private int closures;

  /** {@code output} takes the finished files, by binary name. */
  ClassFile(SourceClass symbol, Symbols symbols, Map<String, byte[]> output) {
    this.symbol = symbol;
    this.symbols = symbols;
    this.output = output;
    List<String> interfaces = new ArrayList<>();
    for (ClassSymbol each : symbol.interfaces()) {
      interfaces.add(each.internalName());
    }
    writer.visit(
        Opcodes.V17,
        accessOf(symbol) & ~(Opcodes.ACC_PRIVATE | Opcodes.ACC_PROTECTED | Opcodes.ACC_STATIC),
        symbol.internalName(),
        null,
        symbol.superclass().internalName(),
        interfaces.toArray(new String[0]));
    writer.visitSource(symbol.outermost().declaration().name() + ".java", null);
    describeNest();
  }

  private static int accessOf(SourceClass type) {
    return type.modifiers() | (type.isEnum() ? Opcodes.ACC_ENUM : 0);
  }

  private void describeNest() {
    SourceClass host = symbol.outermost();
    if (host != symbol) {
      writer.visitNestHost(host.internalName());
    }
    for (SourceClass each : host.withNested()) {
      SourceClass outer = each.outer();
      if (outer != null) {
        writer.visitInnerClass(
            each.internalName(), outer.internalName(), each.declaration().name(), accessOf(each));
        if (host == symbol) {
          writer.visitNestMember(each.internalName());
        }
      }
    }
  }

  /** The verifier takes any object for an interface, so only classes matter. */
  private String commonSuperclass(String one, String other) {
    if (isClosure(one) || isClosure(other)) {
      return OBJECT;
    }
    ClassSymbol second = symbols.find(other.replace('/', '.'));
    ClassSymbol first = symbols.find(one.replace('/', '.'));
    if (first == null || second == null) {
      throw new Declined("a merge of unknown classes");
    }
    for (ClassSymbol each = first; each != null; each = each.superclass()) {
      if (!each.isInterface() && second.isSubclassOf(each)) {
        return each.internalName();
      }
    }
    return OBJECT;
  }

  private static boolean isClosure(String internalName) {
    return Character.isDigit(internalName.charAt(internalName.lastIndexOf('$') + 1));
  }

  SourceClass symbol() {
    return symbol;
  }

  Symbols symbols() {
    return symbols;
  }

  void field(int access, String name, Type type) {
    writer.visitField(access, name, type.descriptor(), null, null).visitEnd();
  }

  void abstractMethod(MethodSymbol method) {
    writer
        .visitMethod(method.modifiers(), method.name(), method.descriptor(), null, null)
        .visitEnd();
  }

  MethodWriter method(int access, String name, String descriptor, List<Local> parameters) {
    return new MethodWriter(
        writer.visitMethod(access, name, descriptor, null, null),
        Modifier.isStatic(access),
        parameters);
  }

  /** A number for the next {@link Closure}. */
  int nextNumber() {
    return ++closures;
  }

  void addCompanion(String internalName, byte[] bytes) {
    output.put(internalName.replace('/', '.'), bytes);
  }

  void finish() {
    output.put(symbol.internalName().replace('/', '.'), writer.toByteArray());
  }
}
