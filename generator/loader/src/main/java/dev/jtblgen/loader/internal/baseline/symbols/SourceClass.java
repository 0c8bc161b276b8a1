package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration.Kind;
import dev.jtblgen.loader.internal.baseline.syntax.CompilationUnit;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.TypeName;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class that is being compiled. If it is nested it is static. */
public final class SourceClass extends ClassSymbol {
  private static final int CONSTANT = Modifier.PUBLIC | Modifier.STATIC | Modifier.FINAL;

  private final ClassDeclaration declaration;
  private final @Nullable SourceClass outer;
  private final TypeNames names;
  private final Map<String, SourceClass> classes = new LinkedHashMap<>();
  private final Map<String, FieldSymbol> fields = new LinkedHashMap<>();
  private final Map<String, List<MethodSymbol>> methodsByName = new HashMap<>();
  private final List<MethodSymbol> written = new ArrayList<>();
  private final List<ClassSymbol> interfaces = new ArrayList<>();
  private ClassSymbol superclass;

  SourceClass(
      Symbols symbols,
      String internalName,
      CompilationUnit unit,
      ClassDeclaration declaration,
      @Nullable SourceClass outer) {
    super(symbols, internalName);
    this.declaration = declaration;
    this.outer = outer;
    this.names = new TypeNames(symbols, unit, this);
    this.superclass = symbols.of(declaration.kind() == Kind.ENUM ? Enum.class : Object.class);
    for (ClassDeclaration member : declaration.classes()) {
      Declined.unless(
          member.kind() != Kind.CLASS || Modifier.isStatic(member.modifiers()), "an inner class");
      SourceClass nested =
          new SourceClass(symbols, internalName + "$" + member.name(), unit, member, this);
      Declined.unless(classes.put(member.name(), nested) == null, "two classes of one name");
    }
  }

  /** Every class needs its supertypes before any member's type can be looked for. */
  void enterSupertypes() {
    TypeName extended = declaration.superclass();
    if (extended != null) {
      superclass = names.supertype(extended);
    }
    for (TypeName each : declaration.interfaces()) {
      interfaces.add(names.supertype(each));
    }
  }

  void enterMembers() {
    for (ClassDeclaration.Constant constant : declaration.constants()) {
      enter(new FieldSymbol(this, CONSTANT, constant.name(), type()));
    }
    for (ClassDeclaration.Field field : declaration.fields()) {
      enter(new FieldSymbol(this, field.modifiers(), field.name(), names.type(field.type())));
    }
    for (ClassDeclaration.Method method : declaration.methods()) {
      List<Type> parameters = new ArrayList<>();
      for (ClassDeclaration.Parameter parameter : method.parameters()) {
        parameters.add(names.type(parameter.type()));
      }
      written.add(
          enter(method.modifiers(), method.name(), parameters, names.type(method.result())));
    }
    if (isEnum()) {
      int modifiers = Modifier.PUBLIC | Modifier.STATIC;
      enter(modifiers, "values", List.of(), new Type.Array(type()));
      enter(modifiers, "valueOf", List.of(symbols.of(String.class).type()), type());
    }
    if (hasDefaultConstructor()) {
      int access = isEnum() ? Modifier.PRIVATE : modifiers() & Modifier.PUBLIC;
      enter(access, ClassDeclaration.CONSTRUCTOR, List.of(), Primitive.VOID);
    }
  }

  private void enter(FieldSymbol field) {
    Declined.unless(fields.put(field.name(), field) == null, "two fields of one name");
  }

  private MethodSymbol enter(int modifiers, String name, List<Type> parameters, Type result) {
    MethodSymbol method =
        new MethodSymbol(
            this, modifiers, name, new MethodSymbol.Signature(parameters, result), null);
    List<MethodSymbol> overloads = methodsByName.computeIfAbsent(name, key -> new ArrayList<>());
    for (MethodSymbol other : overloads) {
      Declined.unless(!method.hasParametersOf(other), "two methods of one signature");
    }
    overloads.add(method);
    return method;
  }

  public boolean hasDefaultConstructor() {
    for (MethodSymbol method : written) {
      if (method.name().equals(ClassDeclaration.CONSTRUCTOR)) {
        return false;
      }
    }
    return !isInterface();
  }

  public ClassDeclaration declaration() {
    return declaration;
  }

  public @Nullable SourceClass outer() {
    return outer;
  }

  public SourceClass outermost() {
    return outer == null ? this : outer.outermost();
  }

  /** This and the classes in it, at any depth. */
  public List<SourceClass> withNested() {
    List<SourceClass> all = new ArrayList<>(List.of(this));
    for (SourceClass nested : classes.values()) {
      all.addAll(nested.withNested());
    }
    return all;
  }

  /** What the names of types mean in this class. */
  public TypeNames names() {
    return names;
  }

  /** The constants, and then the other fields. */
  public List<FieldSymbol> fields() {
    return List.copyOf(fields.values());
  }

  /** The symbols of the declaration's methods, in their order. */
  public List<MethodSymbol> writtenMethods() {
    return written;
  }

  /** Whether code in this class may use a member of {@code owner}, if not as a subclass. */
  public boolean canUse(ClassSymbol owner, int modifiers) {
    return owner instanceof SourceClass source
        ? !Modifier.isPrivate(modifiers) || source.outermost() == outermost()
        : Modifier.isPublic(modifiers);
  }

  @Override
  public int modifiers() {
    return declaration.modifiers()
        | (outer == null ? 0 : Modifier.STATIC)
        | (isEnum() ? Modifier.FINAL : 0)
        | (declaration.kind() == Kind.INTERFACE ? Modifier.INTERFACE | Modifier.ABSTRACT : 0);
  }

  @Override
  public ClassSymbol superclass() {
    return superclass;
  }

  @Override
  public List<ClassSymbol> interfaces() {
    return interfaces;
  }

  @Override
  public boolean isEnum() {
    return declaration.kind() == Kind.ENUM;
  }

  @Override
  public List<String> constants() {
    return declaration.constants().stream().map(ClassDeclaration.Constant::name).toList();
  }

  @Override
  @Nullable FieldSymbol declaredField(String name) {
    return fields.get(name);
  }

  @Override
  List<MethodSymbol> declaredMethods(String name) {
    return methodsByName.getOrDefault(name, List.of());
  }

  @Override
  @Nullable ClassSymbol declaredClass(String name) {
    return classes.get(name);
  }

  @Override
  Set<String> abstractMethodNames() {
    Set<String> found = new HashSet<>();
    for (MethodSymbol method : written) {
      if (method.isAbstract()) {
        found.add(method.name());
      }
    }
    return found;
  }
}
