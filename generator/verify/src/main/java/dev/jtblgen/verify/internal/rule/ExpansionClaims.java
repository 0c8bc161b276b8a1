package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.pattern.Replacement;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.State;
import dev.jtblgen.verify.internal.machine.Target;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Claims that the nodes of an {@code Expansion} compute its source, on any correct machine. */
final class ExpansionClaims {
  private final State state;
  private final SourceTree source;
  private final ExprPool pool;
  private final IdentityHashMap<Replacement, Optional<Expr>> built = new IdentityHashMap<>();

  private ExpansionClaims(State state, SourceTree source) {
    this.state = state;
    this.source = source;
    this.pool = state.obligation().pool();
  }

  static Obligation of(TypedTree tree, Replacement replacement, Target target) {
    Obligation obligation = new Obligation();
    State state = new State(target, obligation);
    SourceTree source = new SourceTree(tree, state, new Memory(target.isBigEndian()), Map.of());
    source.conditions().forEach(obligation::assume);
    if (obligation.isExcluded()) {
      return obligation;
    }
    if (source.root().value().isEmpty() && source.memory().writes().isEmpty()) {
      throw Nodes.noMeaning(tree.shape());
    }
    Optional<Expr> computed = new ExpansionClaims(state, source).build(replacement);
    if (computed.isPresent()) {
      requireType(computed.get(), tree.type());
      source.claimValue(computed.get());
    }
    SideEffects.claimMemory(source.memory(), state);
    return obligation;
  }

  private Optional<Expr> build(Replacement tree) {
    if (!built.containsKey(tree)) {
      built.put(tree, convert(tree));
    }
    return built.getOrDefault(tree, Optional.empty());
  }

  private Optional<Expr> convert(Replacement tree) {
    if (tree instanceof Replacement.Variable variable) {
      return source.bound(variable.name()).value();
    }
    if (tree instanceof Replacement.Computed computed) {
      ValueType type = typeOf(computed.type());
      Map<String, Expr> width = Map.of("Width", pool.constant(ValueType.I32, type.bits()));
      Expr number = state.target().java().number(computed.expression(), width, state.obligation());
      return Optional.of(Nodes.splat(type, Nodes.converted(number, type.element())));
    }
    Replacement.Build node = (Replacement.Build) tree;
    ValueType type = typeOf(node.type());
    if (node.shape() instanceof Shape.Literal literal) {
      return Optional.of(Nodes.splat(type, pool.constant(type.element(), literal.value())));
    }
    if (node.shape() instanceof Shape.Condition condition) {
      return Optional.of(pool.constant(Condition.valueOf(condition.constant()).asValue()));
    }
    if (node.shape() instanceof Shape.TypeOperand operand) {
      return Optional.of(pool.constant(ValueType.named(operand.type()), 0));
    }
    return operation(
        node, type, node.operands().stream().map(it -> build(it).orElseThrow()).toList());
  }

  private Optional<Expr> operation(Replacement.Build node, ValueType type, List<Expr> operands) {
    Operation operation = TypedTree.operationOf(node.shape()).orElse(Operation.NAMED);
    if (operation.hasValue()) {
      if (operation.isCommutative() || operation.cancelsItself() || operation.isDivision()) {
        operands.forEach(operand -> requireType(operand, type));
      }
      return Optional.of(AllowedResults.anyResult(operation, type, operands));
    }
    String name = Nodes.nameOf(node.shape());
    // A new access is made like the one that it replaces.
    return Access.of(operation, name, source.root().memoryType())
        .filter(access -> operation == Operation.NAMED || !source.memory().addresses().isEmpty())
        .orElseThrow(() -> Nodes.noMeaning(node.shape()))
        .perform(type, operands, state.memory());
  }

  private static void requireType(Expr value, ValueType type) {
    if (!value.type().equals(type)) {
      throw new UndecidedException(
          "for some types it takes an " + value.type() + " for an " + type);
    }
  }

  private ValueType typeOf(Replacement.Typing typing) {
    if (typing instanceof Replacement.Typing.Fixed fixed) {
      return ValueType.named(fixed.type());
    }
    TypedTree node = source.tree();
    for (int index : ((Replacement.Typing.Like) typing).path()) {
      node = node.operands().get(index);
    }
    return node.type();
  }
}
