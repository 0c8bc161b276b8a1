package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Symbols;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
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
  private int lambdas;
  private int anonymousClasses;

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

  /** No method of a source has such a name. */
  String nextLambdaName() {
    return "lambda-" + lambdas++;
  }

  /** Writes a class that implements an interface and adds nothing. Returns its name. */
  String anonymous(ClassSymbol implemented) {
    String name = symbol.internalName() + "$" + ++anonymousClasses;
    ClassWriter empty = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String[] interfaces = {implemented.internalName()};
    empty.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, OBJECT, interfaces);
    MethodWriter out =
        new MethodWriter(
            empty.visitMethod(0, ClassDeclaration.CONSTRUCTOR, "()V", null, null),
            false,
            List.of());
    out.loadThis();
    out.call(Opcodes.INVOKESPECIAL, OBJECT, ClassDeclaration.CONSTRUCTOR, "()V");
    out.returnWith(Primitive.VOID);
    out.finish();
    output.put(name.replace('/', '.'), empty.toByteArray());
    return name;
  }

  void finish() {
    output.put(symbol.internalName().replace('/', '.'), writer.toByteArray());
  }
}
