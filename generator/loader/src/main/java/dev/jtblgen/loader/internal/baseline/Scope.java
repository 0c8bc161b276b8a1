package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.SourceClass;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A place in a method's body, and the variables that are seen there. */
final class Scope {
  private final ClassFile file;
  private final boolean isStatic;
  private final @Nullable Scope outer;
  private final Map<String, Local> locals = new HashMap<>();

  /** In the body of a lambda, the variables around it that it reads. */
  private final @Nullable Set<Local> captured;

  Scope(ClassFile file, boolean isStatic) {
    this(file, isStatic, null, null);
  }

  private Scope(
      ClassFile file, boolean isStatic, @Nullable Scope outer, @Nullable Set<Local> captured) {
    this.file = file;
    this.isStatic = isStatic;
    this.outer = outer;
    this.captured = captured;
  }

  Scope block() {
    return new Scope(file, isStatic, this, null);
  }

  /** For the arguments of {@code super}, which may not use the object. */
  Scope withoutThis() {
    return new Scope(file, true, this, null);
  }

  Scope lambda(Set<Local> captures) {
    return new Scope(file, isStatic, this, captures);
  }

  ClassFile file() {
    return file;
  }

  SourceClass owner() {
    return file.symbol();
  }

  Type.Declared typeOf(Class<?> type) {
    return file.symbols().of(type).type();
  }

  boolean isStatic() {
    return isStatic;
  }

  Value self() {
    Declined.unless(!isStatic, "'this' in a static context");
    return new Value(owner().type(), MethodWriter::loadThis);
  }

  Local declare(String name, Type type) {
    for (Scope each = this; each != null; each = each.outer) {
      Declined.unless(!each.locals.containsKey(name), "two variables of one name");
    }
    Local local = new Local(type);
    locals.put(name, local);
    return local;
  }

  @Nullable Local find(String name) {
    Local local = locals.get(name);
    if (local == null && outer != null) {
      local = outer.find(name);
      if (local != null && captured != null) {
        local.noteCapture();
        captured.add(local);
      }
    }
    return local;
  }
}
