package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.FieldSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.MethodSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** What Java adds to an enum: its constants, their array, and their names and ordinals. */
final class EnumMembers {
  /** No field of a source has such a name. */
  private static final String VALUES = "all-values";

  private static final String NAME_AND_ORDINAL = "Ljava/lang/String;I";

  private final ClassFile file;
  private final SourceClass symbol;
  private final FieldSymbol values;

  EnumMembers(ClassFile file) {
    this.file = file;
    this.symbol = file.symbol();
    int access =
        Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC;
    this.values = new FieldSymbol(symbol, access, VALUES, new Type.Array(symbol.type()));
  }

  /** An enum's constructor takes the name and the ordinal first. */
  static String descriptorOf(MethodSymbol method) {
    return method.owner().isEnum() && method.name().equals(ClassDeclaration.CONSTRUCTOR)
        ? "(" + NAME_AND_ORDINAL + method.descriptor().substring(1)
        : method.descriptor();
  }

  /** Passes the name and the ordinal on to {@link Enum}. */
  static void callSuper(List<Local> parameters, MethodWriter out) {
    out.load(parameters.get(0));
    out.load(parameters.get(1));
    String descriptor = "(" + NAME_AND_ORDINAL + ")V";
    out.call(Opcodes.INVOKESPECIAL, "java/lang/Enum", ClassDeclaration.CONSTRUCTOR, descriptor);
  }

  /** Writes the start of the static initializer. */
  void makeConstants(MethodWriter out, Scope scope) {
    List<FieldSymbol> fields = symbol.fields();
    List<Value> all = new ArrayList<>();
    for (ClassDeclaration.Constant constant : symbol.declaration().constants()) {
      Arguments arguments =
          Arguments.bind(symbol.constructors(), symbol.type(), constant.arguments(), scope);
      FieldSymbol field = fields.get(all.size());
      out.allocate(symbol.internalName());
      out.visitor().visitLdcInsn(constant.name());
      out.integer(all.size());
      arguments.push(out);
      Calls.construct(arguments.method(), out);
      out.field(Opcodes.PUTSTATIC, symbol, field);
      all.add(new Value(symbol.type(), code -> code.field(Opcodes.GETSTATIC, symbol, field)));
    }
    out.array(symbol.type(), all);
    out.field(Opcodes.PUTSTATIC, symbol, values);
  }

  void declare() {
    file.field(values.modifiers(), VALUES, values.type());
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
    String array = values.type().descriptor();
    MethodWriter out = file.method(access, "values", "()" + array, List.of());
    out.field(Opcodes.GETSTATIC, symbol, values);
    out.call(Opcodes.INVOKEVIRTUAL, array, "clone", "()Ljava/lang/Object;");
    out.visitor().visitTypeInsn(Opcodes.CHECKCAST, array);
    out.returnWith(values.type());
    out.finish();

    Local name = new Local(file.symbols().of(String.class).type());
    String own = symbol.type().descriptor();
    out = file.method(access, "valueOf", "(Ljava/lang/String;)" + own, List.of(name));
    out.visitor().visitLdcInsn(org.objectweb.asm.Type.getType(own));
    out.load(name);
    String descriptor = "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
    out.call(Opcodes.INVOKESTATIC, "java/lang/Enum", "valueOf", descriptor);
    out.visitor().visitTypeInsn(Opcodes.CHECKCAST, symbol.internalName());
    out.returnWith(symbol.type());
    out.finish();
  }
}
