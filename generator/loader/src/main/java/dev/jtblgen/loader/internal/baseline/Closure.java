package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A class that implements an interface and holds some values: a lambda, or an anonymous class. A
 * new JVM loads such a class much sooner than it links an {@code invokedynamic}.
 */
final class Closure {
  private static final String OBJECT = "java/lang/Object";

  private final ClassFile host;
  private final int number;
  private final String name;
  private final List<Value> values;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);

  Closure(ClassFile host, ClassSymbol implemented, List<Value> values) {
    Declined.unless(!host.symbol().isInterface(), "a function in an interface");
    this.host = host;
    this.number = host.nextNumber();
    this.name = host.symbol().internalName() + "$" + number;
    this.values = values;
    String[] interfaces = {implemented.internalName()};
    writer.visit(Opcodes.V17, Opcodes.ACC_FINAL, name, null, OBJECT, interfaces);
  }

  /** The static method of the host that does the work. No method of a source has such a name. */
  String bodyName() {
    return "lambda-" + number;
  }

  /** Implements {@code function} by calling the body with the values, and then the arguments. */
  void forward(MethodSymbol function, MethodSymbol.Signature body) {
    List<Local> parameters = Local.of(function.erasure().parameters());
    MethodWriter out = method(function.name(), function.descriptor(), parameters);
    for (int index = 0; index < body.parameters().size(); index++) {
      if (index < values.size()) {
        out.loadThis();
        field(Opcodes.GETFIELD, index, out);
      } else {
        Value argument = parameters.get(index - values.size()).value();
        argument.restoredTo(body.parameters().get(index)).push(out);
      }
    }
    out.call(Opcodes.INVOKESTATIC, host.symbol().internalName(), bodyName(), body.descriptor());
    out.returnWith(body.result());
    out.finish();
  }

  /** Ends the class, and returns the code that makes an object of it. */
  Code finish() {
    List<Type> types = new ArrayList<>();
    for (Value value : values) {
      types.add(value.type());
    }
    String descriptor = new MethodSymbol.Signature(types, Primitive.VOID).descriptor();
    constructor(descriptor, Local.of(types));
    host.addCompanion(name, writer.toByteArray());
    return out -> {
      out.allocate(name);
      for (Value value : values) {
        value.push(out);
      }
      out.call(Opcodes.INVOKESPECIAL, name, ClassDeclaration.CONSTRUCTOR, descriptor);
    };
  }

  private void constructor(String descriptor, List<Local> parameters) {
    MethodWriter out = method(ClassDeclaration.CONSTRUCTOR, descriptor, parameters);
    out.loadThis();
    out.call(Opcodes.INVOKESPECIAL, OBJECT, ClassDeclaration.CONSTRUCTOR, "()V");
    for (int index = 0; index < parameters.size(); index++) {
      String type = parameters.get(index).type().descriptor();
      writer.visitField(Opcodes.ACC_FINAL, "value" + index, type, null, null).visitEnd();
      out.loadThis();
      out.load(parameters.get(index));
      field(Opcodes.PUTFIELD, index, out);
    }
    out.returnWith(Primitive.VOID);
    out.finish();
  }

  private void field(int opcode, int index, MethodWriter out) {
    out.visitor()
        .visitFieldInsn(opcode, name, "value" + index, values.get(index).type().descriptor());
  }

  private MethodWriter method(String methodName, String descriptor, List<Local> parameters) {
    MethodVisitor visitor =
        writer.visitMethod(Opcodes.ACC_PUBLIC, methodName, descriptor, null, null);
    return new MethodWriter(visitor, /* isStatic= */ false, parameters);
  }
}
