package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.ClassDeclaration;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A class or an interface, with the members that it declares and inherits. */
public abstract sealed class ClassSymbol permits SourceClass, LoadedClass {
  final Symbols symbols;
  private final String internalName;
  private final String descriptor;
  private final Type.Declared type = new Type.Declared(this, List.of());
  private final Map<String, List<MethodSymbol>> methods = new HashMap<>();
  private @Nullable Set<ClassSymbol> ancestry;
  private @Nullable List<MethodSymbol> abstractMethods;

  ClassSymbol(Symbols symbols, String internalName) {
    this.symbols = symbols;
    this.internalName = internalName;
    this.descriptor = "L" + internalName + ";";
  }

  public abstract int modifiers();

  /** An interface has {@code Object} for one. */
  public abstract @Nullable ClassSymbol superclass();

  public abstract List<ClassSymbol> interfaces();

  public abstract boolean isEnum();

  /** The names of an enum's constants, in order. */
  public abstract List<String> constants();

  abstract @Nullable FieldSymbol declaredField(String name);

  abstract List<MethodSymbol> declaredMethods(String name);

  abstract @Nullable ClassSymbol declaredClass(String name);

  abstract Set<String> abstractMethodNames();

  /** As in {@code java/util/Map$Entry}. */
  public String internalName() {
    return internalName;
  }

  String descriptor() {
    return descriptor;
  }

  public Type.Declared type() {
    return type;
  }

  public boolean isInterface() {
    return Modifier.isInterface(modifiers());
  }

  public boolean isSubclassOf(ClassSymbol other) {
    return this == other || ancestry().contains(other);
  }

  /** This, then its superclasses, and each interface after the classes that could implement it. */
  public Set<ClassSymbol> ancestry() {
    if (ancestry == null) {
      Set<ClassSymbol> all = new LinkedHashSet<>();
      all.add(this);
      ClassSymbol superclass = superclass();
      if (superclass != null) {
        all.addAll(superclass.ancestry());
      }
      for (ClassSymbol each : interfaces()) {
        all.addAll(each.ancestry());
      }
      ancestry = all;
    }
    return ancestry;
  }

  /** The nearest field of that name. A private one is not inherited. */
  public @Nullable FieldSymbol field(String name) {
    for (ClassSymbol each : ancestry()) {
      FieldSymbol field = each.declaredField(name);
      if (field != null) {
        Declined.unless(each == this || !Modifier.isPrivate(field.modifiers()), "a private field");
        return field;
      }
    }
    return null;
  }

  public @Nullable ClassSymbol memberClass(String name) {
    for (ClassSymbol each : ancestry()) {
      ClassSymbol member = each.declaredClass(name);
      if (member != null) {
        return member;
      }
    }
    return null;
  }

  public List<MethodSymbol> constructors() {
    return declaredMethods(ClassDeclaration.CONSTRUCTOR);
  }

  /** The methods of that name, less those that are overridden. */
  public List<MethodSymbol> methods(String name) {
    List<MethodSymbol> found = methods.get(name);
    if (found == null) {
      found = new ArrayList<>();
      for (ClassSymbol each : ancestry()) {
        for (MethodSymbol method : each == this ? declaredMethods(name) : each.passedOn(name)) {
          inherit(method, found);
        }
      }
      // What is left of the bridges has hidden the erasures of generic methods.
      found.removeIf(MethodSymbol::isSynthetic);
      methods.put(name, found);
    }
    return found;
  }

  /** The methods of that name that this declares and a subclass inherits. */
  public List<MethodSymbol> passedOn(String name) {
    List<MethodSymbol> inherited = new ArrayList<>();
    for (MethodSymbol method : declaredMethods(name)) {
      if (!Modifier.isPrivate(method.modifiers()) && !(isInterface() && method.isStatic())) {
        inherited.add(method);
      }
    }
    return inherited;
  }

  private static void inherit(MethodSymbol method, List<MethodSymbol> found) {
    for (int index = 0; index < found.size(); index++) {
      MethodSymbol other = found.get(index);
      if (method.hasParametersOf(other)) {
        if (overrides(method, other)) {
          found.set(index, method);
        }
        return;
      }
    }
    found.add(method);
  }

  private static boolean overrides(MethodSymbol later, MethodSymbol earlier) {
    if (later.descriptor().equals(earlier.descriptor())) {
      return later.owner().isSubclassOf(earlier.owner()) && earlier.owner().isInterface();
    }
    return Types.isSubtype(later.erasure().result(), earlier.erasure().result());
  }

  /** The one abstract method of a functional interface; otherwise null. */
  public @Nullable MethodSymbol function() {
    return isInterface() && abstractMethods().size() == 1 ? abstractMethods().get(0) : null;
  }

  /** The methods that a subclass must implement. */
  public List<MethodSymbol> abstractMethods() {
    if (abstractMethods == null) {
      Set<MethodSymbol> open = new LinkedHashSet<>();
      for (ClassSymbol each : ancestry()) {
        for (String name : each.abstractMethodNames()) {
          for (MethodSymbol method : methods(name)) {
            if (method.isAbstract()) {
              open.add(method);
            }
          }
        }
      }
      abstractMethods = List.copyOf(open);
    }
    return abstractMethods;
  }
}
