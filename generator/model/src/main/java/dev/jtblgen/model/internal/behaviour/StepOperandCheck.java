package dev.jtblgen.model.internal.behaviour;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.Value;
import dev.jtblgen.model.internal.behaviour.Item.Origin;
import dev.jtblgen.model.internal.instruction.Operand;
import java.util.Collections;
import java.util.Optional;

/** Checks the value that a step passes to an operand of another instruction. */
final class StepOperandCheck {
  private StepOperandCheck() {}

  static Expr argument(Value.Argument argument, Operand taker, boolean isOutput, Scope scope) {
    // A case is passed as its number, whatever it means.
    if (argument.value() instanceof Value.Def def
        && def.definition().isSubclassOf("EnumCase")
        && taker.kind() instanceof Operand.Kind.Immediate) {
      return Expr.number(def.definition().getInt("Value"), Type.NUMBER);
    }
    return argument(Dags.translate(argument, scope), taker, isOutput, scope);
  }

  static Expr argument(Item item, Operand taker, boolean isOutput, Scope scope) {
    if (taker.kind() instanceof Operand.Kind.Immediate) {
      return item.origin() instanceof Origin.OfOperand operand && !operand.isRegister()
          ? Expr.word("$" + operand.name())
          : scope.integer(item, Type.NUMBER).resized(Type.NUMBER);
    }
    if (isOutput && item.role() != Item.Role.PLACE) {
      throw scope.error(item.word(), "'" + item.word() + "' is not an output or a register");
    }
    Optional<Definition> register = item.record("Register");
    Expr passed;
    if (item.origin() instanceof Origin.OfOperand operand && operand.isRegister()) {
      if (isOutput) {
        scope.translation.delegated.add(operand.name());
      }
      passed = Expr.word("$" + operand.name());
    } else if (register.isPresent()) {
      passed = Expr.word(scope.processor().nameOf(register.get()));
    } else {
      throw scope.error(
          item.word(),
          "the operand $%s takes a register, not '%s'".formatted(taker.name(), item.word()));
    }
    if (taker.kind() instanceof Operand.Kind.InClass in
        && item.origin() instanceof Origin.OfOperand) {
      Item member =
          scope.processor().member(in.registerClass(), item.word(), scope, type -> passed);
      if (Collections.disjoint(member.types(), item.types())) {
        throw scope.typeError(
            item.word(),
            "'%s' is no register for the operand $%s".formatted(item.word(), taker.name()));
      }
    }
    return passed;
  }
}
