package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class of the JDK or of the runtime, seen through reflection. */
final class LoadedClass extends ClassSymbol {
  private final Class<?> reflected;
  private @Nullable Map<String, Field> fields;
  private @Nullable Map<String, Class<?>> classes;
  private final Map<String, FieldSymbol> usedFields = new HashMap<>();
  private final Map<String, List<MethodSymbol>> usedMethods = new HashMap<>();
  private Method @Nullable [] methods;

  LoadedClass(Symbols symbols, Class<?> reflected) {
    super(symbols, reflected.getName().replace('.', '/'));
    this.reflected = reflected;
  }

  Class<?> reflected() {
    return reflected;
  }

  @Override
  public int modifiers() {
    return reflected.getModifiers();
  }

  @Override
  public @Nullable ClassSymbol superclass() {
    Class<?> superclass = isInterface() ? Object.class : reflected.getSuperclass();
    return superclass == null ? null : symbols.of(superclass);
  }

  @Override
  public List<ClassSymbol> interfaces() {
    List<ClassSymbol> interfaces = new ArrayList<>();
    for (Class<?> each : reflected.getInterfaces()) {
      interfaces.add(symbols.of(each));
    }
    return interfaces;
  }

  @Override
  public boolean isEnum() {
    return reflected.isEnum();
  }

  @Override
  public List<String> constants() {
    List<String> names = new ArrayList<>();
    for (Object constant : reflected.getEnumConstants()) {
      names.add(((Enum<?>) constant).name());
    }
    return names;
  }

  @Override
  @Nullable FieldSymbol declaredField(String name) {
    if (fields == null) {
      fields = new HashMap<>();
      for (Field field : reflected.getDeclaredFields()) {
        fields.put(field.getName(), field);
      }
    }
    Field field = fields.get(name);
    if (field != null && !usedFields.containsKey(name)) {
      Type type = symbols.typeOf(field.getGenericType());
      usedFields.put(name, new FieldSymbol(this, field.getModifiers(), name, type));
    }
    return usedFields.get(name);
  }

  private Method[] allMethods() {
    if (methods == null) {
      methods = reflected.getDeclaredMethods();
    }
    return methods;
  }

  @Override
  List<MethodSymbol> declaredMethods(String name) {
    List<MethodSymbol> found = usedMethods.get(name);
    if (found == null) {
      found = new ArrayList<>();
      if (name.equals(ClassDeclaration.CONSTRUCTOR)) {
        for (Executable constructor : reflected.getDeclaredConstructors()) {
          found.add(symbolOf(constructor, name, void.class));
        }
      } else {
        for (Method method : allMethods()) {
          if (method.getName().equals(name)) {
            found.add(symbolOf(method, name, method.getReturnType()));
          }
        }
      }
      usedMethods.put(name, found);
    }
    return found;
  }

  private MethodSymbol symbolOf(Executable method, String name, Class<?> result) {
    MethodSymbol.Signature erasure =
        new MethodSymbol.Signature(
            symbols.typesOf(method.getParameterTypes()), symbols.typeOf(result));
    return new MethodSymbol(this, method.getModifiers(), name, erasure, method);
  }

  @Override
  @Nullable ClassSymbol declaredClass(String name) {
    if (classes == null) {
      classes = new HashMap<>();
      for (Class<?> member : reflected.getDeclaredClasses()) {
        classes.put(member.getSimpleName(), member);
      }
    }
    Class<?> member = classes.get(name);
    return member == null ? null : symbols.of(member);
  }

  @Override
  Set<String> abstractMethodNames() {
    Set<String> names = new HashSet<>();
    for (Method method : allMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        names.add(method.getName());
      }
    }
    return names;
  }
}
