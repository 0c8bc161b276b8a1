package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.model.internal.behaviour.Item.Origin;
import dev.jtblgen.model.internal.behaviour.Item.Role;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.model.internal.instruction.OperandList;
import dev.jtblgen.model.internal.instruction.OperandList.Group;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The operands of an instruction as values and places. */
final class Operands {
  private Operands() {}

  static Optional<Item> find(String name, Scope scope) {
    return list(scope).find(name).map(group -> of(group, scope).called("$" + name));
  }

  private static OperandList list(Scope scope) {
    return scope.translation.instruction("$", scope).operands();
  }

  private static Item of(Group group, Scope scope) {
    if (group.count() == 1) {
      return flat(group.first(), scope);
    }
    Optional<Definition> meaning = scope.processor().meanings.of(group.type());
    if (meaning.isEmpty()) {
      throw scope.error(
          "$" + group.name(),
          "$%s has several parts; give '%s' a meaning, or write a BaseOffsetAddress before the name"
              .formatted(group.name(), group.typeName()));
    }
    Map<String, Item> parts = new HashMap<>();
    for (int at = group.first(); at < group.first() + group.count(); at++) {
      String name = list(scope).flat().get(at).name();
      parts.put(name.substring(name.indexOf('.') + 1), flat(at, scope));
    }
    return meant(meaning.get(), parts, scope);
  }

  /** One operand of the machine instruction, with its meaning. */
  static Item flat(int index, Scope scope) {
    Operand operand = list(scope).flat().get(index);
    scope.translation.mentioned.add(operand.name());
    boolean isRegister = !(operand.kind() instanceof Operand.Kind.Immediate);
    Origin origin = new Origin.OfOperand(operand.name(), Optional.of(operand), isRegister);
    Item plain = plain(operand, scope).with(origin);
    if (index < list(scope).outputCount()) {
      return plain;
    }
    OperandSemantics meanings = scope.processor().meanings;
    Optional<Definition> meaning = meanings.of(operand.type());
    if (meaning.isPresent()) {
      return meant(meaning.get(), Map.of("value", plain.with(Role.STABLE)), scope).with(origin);
    }
    if (operand.kind() instanceof Operand.Kind.Immediate immediate
        && immediate.enumeration().isPresent()) {
      Optional<Expr> chosen =
          meanings.ofEnumeration(
              immediate.enumeration().get(), atom(operand.name(), Type.NUMBER), scope);
      if (chosen.isPresent()) {
        return Item.of(plain.word(), chosen.get()).with(origin);
      }
    }
    return plain.with(Role.STABLE);
  }

  private static Item plain(Operand operand, Scope scope) {
    String word = "$" + operand.name();
    Function<Type, Expr> maker = type -> atom(operand.name(), type);
    if (operand.kind() instanceof Operand.Kind.InClass in) {
      return scope.processor().member(in.registerClass(), word, scope, maker);
    }
    Item item = Item.open(word, List.of(), maker);
    if (operand.kind() instanceof Operand.Kind.AnyRegister) {
      return item.fixed(scope.processor().pointer()).with(Role.PLACE);
    }
    Definition type = operand.type().findDef("Type").orElse(operand.type());
    Type unsized =
        type.name().equals("iPTR") ? scope.processor().pointer() : scope.processor().address();
    return item.fixed(type.isSubclassOf("ValueType") ? Type.of(type).orElse(unsized) : unsized);
  }

  /** The operand that {@code name} stands for, if that operand holds a case. */
  static Optional<Operand> enumerated(String name, Scope scope) {
    return (scope.require(name).origin() instanceof Origin.OfOperand operand
            ? operand.declared()
            : Optional.<Operand>empty())
        .filter(
            it ->
                it.kind() instanceof Operand.Kind.Immediate kind && kind.enumeration().isPresent());
  }

  static Expr atom(String name, Type type) {
    return Expr.atom("$" + name + ":" + type, type);
  }

  private static Item meant(Definition record, Map<String, Item> names, Scope user) {
    Scope scope = Scope.closed(user.translation, record, "Meaning");
    names.forEach(scope::bind);
    return Dags.translate(record.getDag("Meaning"), scope).with(Role.COMPUTED);
  }

  /** An operand that a pattern matches with a {@code ComplexPattern}. */
  static Item complex(Definition pattern, String name, Scope scope) {
    Optional<Group> group = list(scope).find(name);
    if (group.isPresent() && scope.processor().meanings.of(group.get().type()).isPresent()) {
      return scope.require(name);
    }
    if (!pattern.isSubclassOf("BaseOffsetAddress") || group.isEmpty() || group.get().count() != 2) {
      throw scope.error(
          pattern.name(),
          "only Java says what '%s' matches; give the operand $%s a meaning"
              .formatted(pattern.name(), name));
    }
    Expr base = scope.address(flat(group.get().first(), scope));
    Item offset = scope.stated(flat(group.get().first() + 1, scope), base.type());
    return Item.of("$" + name, Expr.of("add", base.type(), base, scope.any(offset)));
  }

  /** The number in an operand, or the encoding of its register. */
  static Item number(Item item, Scope scope) {
    Optional<Definition> register = item.record("Register");
    Expr subject;
    if (item.origin() instanceof Origin.OfOperand operand) {
      subject = Expr.word("$" + operand.name());
    } else if (register.isPresent()) {
      subject = Expr.word(scope.processor().nameOf(register.get()));
    } else {
      throw scope.error(item.word(), "'" + item.word() + "' is neither an operand nor a register");
    }
    return Item.open(
            "number_of",
            List.of(),
            type -> Expr.of("number_of", type.isScalarInteger() ? type : Type.NUMBER, subject))
        .with(Role.STABLE);
  }

  /** The output that is tied to the input {@code pointer}, which an access moves. */
  static Item movedPointer(Item pointer, String word, Scope scope) {
    if (pointer.role() == Role.PLACE) {
      return pointer;
    }
    if (pointer.origin() instanceof Origin.OfOperand operand) {
      Optional<String> output = operand.declared().flatMap(Operand::tiedTo);
      if (output.isPresent()) {
        return flat(list(scope).find(output.get()).orElseThrow().first(), scope);
      }
    }
    throw scope.error(
        word,
        "the pointer of '" + word + "' must be a register, or an input that is tied to an output");
  }
}
