package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.CompilationUnit;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes of one compilation, each with one symbol. */
public final class Symbols {
  private static final Map<String, Primitive> PRIMITIVES = new HashMap<>();

  static {
    for (Primitive each : Primitive.values()) {
      PRIMITIVES.put(each.keyword(), each);
    }
  }

  private final ClassLoader loader;
  private final Predicate<Class<?>> isOnClassPath;
  private final Map<String, SourceClass> sources = new HashMap<>();
  private final Map<Class<?>, LoadedClass> loaded = new HashMap<>();

  /** Code may name what {@code java.base} exports, and the classes of {@code loader} that pass. */
  public Symbols(ClassLoader loader, Predicate<Class<?>> isOnClassPath) {
    this.loader = loader;
    this.isOnClassPath = isOnClassPath;
  }

  /** Declares the classes of some sources, and returns the top-level ones. */
  public List<SourceClass> enter(List<CompilationUnit> units) {
    List<SourceClass> topLevel = new ArrayList<>();
    List<SourceClass> all = new ArrayList<>();
    for (CompilationUnit unit : units) {
      String name = String.join("/", unit.packageName()) + "/" + unit.declaration().name();
      SourceClass symbol = new SourceClass(this, name, unit, unit.declaration(), null);
      topLevel.add(symbol);
      all.addAll(symbol.withNested());
    }
    for (SourceClass each : all) {
      String name = each.internalName().replace('/', '.');
      Declined.unless(sources.put(name, each) == null, "two classes of one name");
    }
    all.forEach(SourceClass::enterSupertypes);
    all.forEach(SourceClass::enterMembers);
    return topLevel;
  }

  static @Nullable Primitive primitive(String keyword) {
    return PRIMITIVES.get(keyword);
  }

  @Nullable SourceClass source(String binaryName) {
    return sources.get(binaryName);
  }

  /** The class of that binary name, if code may name it. */
  public @Nullable ClassSymbol find(String binaryName) {
    if (sources.containsKey(binaryName)) {
      return sources.get(binaryName);
    }
    try {
      Class<?> type = Class.forName(binaryName, false, loader);
      Module base = Object.class.getModule();
      boolean isVisible =
          base.equals(type.getModule())
              ? base.isExported(type.getPackageName())
              : isOnClassPath.test(type);
      return isVisible ? of(type) : null;
    } catch (ClassNotFoundException absent) {
      return null;
    }
  }

  public ClassSymbol of(Class<?> type) {
    LoadedClass symbol = loaded.get(type);
    if (symbol == null) {
      symbol = new LoadedClass(this, type);
      loaded.put(type, symbol);
    }
    return symbol;
  }

  Type typeOf(java.lang.reflect.Type type) {
    if (type instanceof Class<?> plain) {
      Primitive primitive = plain.isPrimitive() ? primitive(plain.getName()) : null;
      if (primitive != null) {
        return primitive;
      }
      return plain.isArray() ? new Type.Array(typeOf(plain.getComponentType())) : of(plain).type();
    } else if (type instanceof ParameterizedType generic) {
      return new Type.Declared(
          of((Class<?>) generic.getRawType()), typesOf(generic.getActualTypeArguments()));
    } else if (type instanceof GenericArrayType array) {
      return new Type.Array(typeOf(array.getGenericComponentType()));
    } else if (type instanceof WildcardType wildcard) {
      Declined.unless(wildcard.getLowerBounds().length == 0, "a lower bound");
      return new Type.Extends(typeOf(wildcard.getUpperBounds()[0]));
    }
    TypeVariable<?> variable = (TypeVariable<?>) type;
    boolean isOfMethod = variable.getGenericDeclaration() instanceof Executable;
    Declined.unless(
        !isOfMethod || List.of(variable.getBounds()).equals(List.of(Object.class)), "a bound");
    return new Type.Variable(
        isOfMethod,
        List.of(variable.getGenericDeclaration().getTypeParameters()).indexOf(variable));
  }

  List<Type> typesOf(java.lang.reflect.Type[] types) {
    List<Type> result = new ArrayList<>(types.length);
    for (java.lang.reflect.Type each : types) {
      result.add(typeOf(each));
    }
    return result;
  }

  MethodSymbol.Signature signatureOf(Executable method) {
    for (Class<?> thrown : method.getExceptionTypes()) {
      Declined.unless(RuntimeException.class.isAssignableFrom(thrown), "a checked exception");
    }
    return new MethodSymbol.Signature(
        typesOf(method.getGenericParameterTypes()),
        method instanceof Method named ? typeOf(named.getGenericReturnType()) : Primitive.VOID);
  }
}
