package dev.jtblgen.sim.internal.ptx;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns operands into the slots of a frame, and checks their types. */
record Slots(Scope scope, FrameLayout layout) {
  /** A predicate operand, which may be negated. */
  record Condition(int slot, boolean negated) {
    boolean holds(long[] registers) {
      return (registers[slot] != 0) != negated;
    }
  }

  int source(Operand operand, Type type) {
    return source(operand, type, false);
  }

  /** Loads, stores and conversions may use a register that is wider than their type. */
  int source(Operand operand, Type type, boolean mayBeWider) {
    if (type == Type.B128 && operand instanceof Operand.Literal literal) {
      return layout.wideConstant(literal.as(Type.U64));
    }
    return operand instanceof Operand.Literal literal
        ? layout.constant(literal.as(type))
        : register(operand, type, mayBeWider).slot();
  }

  int destination(Operand operand, Type type) {
    return destination(operand, type, false).slot();
  }

  Symbol.Register destination(Operand operand, Type type, boolean mayBeWider) {
    return operand instanceof Operand.Name name && name.isSink()
        ? layout.newRegister(type, 1)
        : register(operand, type, mayBeWider);
  }

  /** The two slots of {@code d|p}, whose second half is optional. */
  int[] destinationAndPredicate(Operand operand, Type type) {
    if (operand instanceof Operand.Group pair && pair.bracket() == '|') {
      return new int[] {
        destination(pair.items().get(0), type), destination(pair.items().get(1), Type.PRED)
      };
    }
    return new int[] {destination(operand, type), layout.sink()};
  }

  Condition condition(Operand operand) {
    if (operand instanceof Operand.Name name && name.negated()) {
      Operand plain = new Operand.Name(name.token(), name.component(), false, name.offset());
      return new Condition(source(plain, Type.PRED), true);
    }
    return new Condition(source(operand, Type.PRED), false);
  }

  /** The elements of an operand that must have this many. */
  List<Operand> elements(Operand operand, int count) {
    List<Operand> elements = elements(operand);
    if (elements.size() != count) {
      throw operand.token().error("expected " + count + " elements, found " + elements.size());
    }
    return elements;
  }

  /** The elements in braces, the lanes of a vector register, or else the operand itself. */
  List<Operand> elements(Operand operand) {
    if (operand instanceof Operand.Group group && group.bracket() == '{') {
      return group.items();
    }
    if (operand instanceof Operand.Name name
        && name.component().isEmpty()
        && symbol(name) instanceof Symbol.Register vector
        && vector.lanes() > 1) {
      return Stream.of(".x", ".y", ".z", ".w")
          .limit(vector.lanes())
          .<Operand>map(lane -> new Operand.Name(name.token(), lane, name.negated(), name.offset()))
          .toList();
    }
    return List.of(operand);
  }

  /** What an operand names, if it is a declared name. */
  @Nullable Symbol symbol(Operand operand) {
    return operand instanceof Operand.Name name ? scope.find(name.token().text()) : null;
  }

  /** A scalar register, or one lane of a vector register. */
  Symbol.Register register(Operand operand) {
    Symbol symbol = symbol(operand);
    if (operand instanceof Operand.Element
        || symbol instanceof Symbol.StaticVariable
        || symbol instanceof Symbol.FrameVariable
        || symbol instanceof PtxFunction
        || (symbol != null
            && operand instanceof Operand.Name name
            && (name.negated() || name.offset() != 0))) {
      throw operand.token().unsupported("expected a register");
    }
    if (!(operand instanceof Operand.Name name)
        || !(scope.resolve(name.token()) instanceof Symbol.Register register)
        || name.negated()
        || name.offset() != 0) {
      throw operand.token().error("expected a register");
    }
    if (register.lanes() == 1 && name.component().isEmpty()) {
      return register;
    }
    int lane =
        List.of(".x", ".y", ".z", ".w", ".r", ".g", ".b", ".a").indexOf(name.component()) % 4;
    if (register.lanes() == 1 || lane < 0 || lane >= register.lanes()) {
      throw operand.token().error("expected a scalar register or one lane of a vector");
    }
    return new Symbol.Register(register.type(), 1, register.slot() + lane);
  }

  private Symbol.Register register(Operand operand, Type type, boolean mayBeWider) {
    Symbol.Register register = register(operand);
    Type held = register.type();
    boolean sameKind = held.isUntyped() || type.isUntyped() || held.isFloat() == type.isFloat();
    boolean wider = mayBeWider && held.bits > type.bits && !(held.isFloat() && type.isFloat());
    if (!sameKind || (held.bits != type.bits && !wider)) {
      throw operand
          .token()
          .error("'%s' is %s, but %s is needed".formatted(operand.token().text(), held, type));
    }
    return register;
  }
}
