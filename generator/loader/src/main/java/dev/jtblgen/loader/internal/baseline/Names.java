package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.ClassSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.FieldSymbol;
import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.TypeNames;
import dev.jtblgen.loader.internal.baseline.symbols.Types;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import dev.jtblgen.loader.internal.baseline.syntax.Expression;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds what a simple or dotted name means: a variable before a class, and that before a package.
 */
final class Names {
  /** What stands before a dot. */
  sealed interface Meaning {
    record OfValue(Value value) implements Meaning {}

    record OfClass(ClassSymbol symbol) implements Meaning {}

    record OfPackage(String name) implements Meaning {}
  }

  private Names() {}

  static Meaning meaning(Expression expression, Scope scope) {
    if (expression instanceof Expression.Name name) {
      return simple(name.name(), scope);
    } else if (expression instanceof Expression.Select select) {
      return member(meaning(select.owner(), scope), select.name(), scope);
    }
    return new Meaning.OfValue(Expressions.compile(expression, scope));
  }

  static Value value(Expression name, Scope scope) {
    if (meaning(name, scope) instanceof Meaning.OfValue found) {
      return found.value();
    }
    throw new Declined("a name that is no variable");
  }

  private static Meaning simple(String name, Scope scope) {
    Local local = scope.find(name);
    if (local != null) {
      return new Meaning.OfValue(local.value());
    }
    for (SourceClass each = scope.owner(); each != null; each = each.outer()) {
      FieldSymbol field = each.field(name);
      if (field != null) {
        Declined.unless(field.isStatic() || each == scope.owner(), "a field of an outer object");
        return read(each, field, field.isStatic() ? null : scope.self(), scope);
      }
    }
    Declined.unless(scope.owner().names().importerOf(name) == null, "an imported field");
    ClassSymbol symbol = scope.owner().names().find(name);
    return symbol == null ? new Meaning.OfPackage(name) : new Meaning.OfClass(symbol);
  }

  private static Meaning member(Meaning owner, String name, Scope scope) {
    TypeNames types = scope.owner().names();
    if (owner instanceof Meaning.OfClass type) {
      FieldSymbol field = type.symbol().field(name);
      return field == null
          ? new Meaning.OfClass(types.member(type.symbol(), name))
          : read(type.symbol(), field, null, scope);
    } else if (owner instanceof Meaning.OfPackage prefix) {
      ClassSymbol symbol = types.inPackage(prefix.name(), name);
      return symbol == null
          ? new Meaning.OfPackage(prefix.name() + "." + name)
          : new Meaning.OfClass(symbol);
    }
    Value object = ((Meaning.OfValue) owner).value();
    ClassSymbol symbol = types.usable(Types.declared(object.type()).symbol());
    FieldSymbol field = symbol.field(name);
    if (field == null) {
      throw new Declined("the field " + name);
    }
    return read(symbol, field, object, scope);
  }

  private static Meaning read(
      ClassSymbol through, FieldSymbol field, @Nullable Value object, Scope scope) {
    Declined.unless(
        field.isStatic() == (object == null)
            && scope.owner().canUse(field.owner(), field.modifiers()),
        "this use of a field");
    return new Meaning.OfValue(
        new Value(
            field.type(),
            out -> {
              if (object != null) {
                object.push(out);
              }
              out.field(object == null ? Opcodes.GETSTATIC : Opcodes.GETFIELD, through, field);
            }));
  }
}
