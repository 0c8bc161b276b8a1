package dev.jtblgen.loader.internal.baseline;

import dev.jtblgen.loader.internal.baseline.symbols.Primitive;
import dev.jtblgen.loader.internal.baseline.symbols.Type;
import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.util.ArrayList;
import java.util.List;

/** A parameter or a local variable. Each is equal only to itself. */
final class Local implements Code {
  private final Type type;
  private boolean isAssigned;
  private boolean isCaptured;

  Local(Type type) {
    Declined.unless(type != Primitive.VOID, "a variable without a value");
    this.type = type;
  }

  /** Variables that have no names, one of each type. */
  static List<Local> of(List<Type> types) {
    List<Local> locals = new ArrayList<>();
    for (Type type : types) {
      locals.add(new Local(type));
    }
    return locals;
  }

  Type type() {
    return type;
  }

  Value value() {
    return new Value(type, this);
  }

  @Override
  public void push(MethodWriter out) {
    out.load(this);
  }

  void noteAssignment() {
    isAssigned = true;
    Declined.unless(!isCaptured, "a captured variable that changes");
  }

  void noteCapture() {
    isCaptured = true;
    Declined.unless(!isAssigned, "a captured variable that changes");
  }
}
