package dev.jtblgen.loader.internal.baseline.symbols;

import dev.jtblgen.loader.internal.baseline.syntax.CompilationUnit;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the types that the code of one class names. */
public final class TypeNames {
  private final Symbols symbols;
  private final CompilationUnit unit;
  private final SourceClass place;
  private final Map<String, ClassSymbol> known = new HashMap<>();

  TypeNames(Symbols symbols, CompilationUnit unit, SourceClass place) {
    this.symbols = symbols;
    this.unit = unit;
    this.place = place;
  }

  public Type type(TypeName name) {
    Primitive primitive = Symbols.primitive(name.parts().get(0));
    if (primitive != null) {
      Declined.unless(name.arguments().isEmpty(), "arguments of a primitive");
      return primitive;
    }
    ClassSymbol symbol = members(find(name.parts().get(0)), name.parts());
    if (name.arguments().isEmpty()) {
      return symbol.type();
    }
    Declined.unless(
        symbol instanceof LoadedClass loaded
            && loaded.reflected().getTypeParameters().length == name.arguments().size(),
        "these type arguments");
    List<Type> arguments = new ArrayList<>();
    for (TypeName argument : name.arguments()) {
      arguments.add(Types.declared(type(argument)));
    }
    return new Type.Declared(symbol, arguments);
  }

  /** Only a top-level class has supertypes here, so their names depend on no inheritance. */
  ClassSymbol supertype(TypeName name) {
    Declined.unless(place.outer() == null && name.arguments().isEmpty(), "this supertype");
    ClassSymbol first = inFile(name.parts().get(0));
    ClassSymbol symbol = members(first, name.parts());
    Declined.unless(!(first instanceof SourceClass) || first == symbol, "a nested supertype");
    return symbol;
  }

  /** The class that a simple name means, or null if it can only be a package. */
  public @Nullable ClassSymbol find(String name) {
    ClassSymbol found = known.get(name);
    if (found != null) {
      return found;
    }
    for (SourceClass each = place; each != null && found == null; each = each.outer()) {
      found = each.memberClass(name);
    }
    found = found == null ? inFile(name) : found;
    if (found != null) {
      known.put(name, usable(found));
    }
    return found;
  }

  private @Nullable ClassSymbol inFile(String name) {
    List<String> imported = unit.imports().get(name);
    if (imported != null) {
      return members(null, imported);
    }
    ClassSymbol neighbour = symbols.source(String.join(".", unit.packageName()) + "." + name);
    return neighbour != null ? neighbour : symbols.find("java.lang." + name);
  }

  /** The class from which a static import takes {@code name}, if one does. */
  public @Nullable ClassSymbol importerOf(String name) {
    List<String> owner = unit.staticImports().get(name);
    return owner == null ? null : members(null, owner);
  }

  /** Follows a dotted name. {@code first} is its first part, or null if that is a package. */
  private ClassSymbol members(@Nullable ClassSymbol first, List<String> parts) {
    ClassSymbol symbol = first;
    for (int index = 1; index < parts.size(); index++) {
      symbol =
          symbol == null
              ? inPackage(String.join(".", parts.subList(0, index)), parts.get(index))
              : member(symbol, parts.get(index));
    }
    if (symbol == null) {
      throw new Declined("the type " + String.join(".", parts));
    }
    return usable(symbol);
  }

  /** A top-level class, or null if the name goes on with the package's. */
  public @Nullable ClassSymbol inPackage(String packageName, String name) {
    // A search in vain goes through every jar, and no package that code may name has a capital.
    ClassSymbol found =
        Character.isLowerCase(name.charAt(0)) ? null : symbols.find(packageName + "." + name);
    return found == null ? null : usable(found);
  }

  public ClassSymbol member(ClassSymbol owner, String name) {
    ClassSymbol member = owner.memberClass(name);
    if (member == null) {
      throw new Declined("the name " + name);
    }
    return usable(member);
  }

  /** The same class, if code here may use it. */
  public ClassSymbol usable(ClassSymbol symbol) {
    Declined.unless(place.canUse(symbol, symbol.modifiers()), "a hidden class");
    return symbol;
  }
}
