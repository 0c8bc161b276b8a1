package dev.jtblgen.verify.internal.rule;

import static dev.jtblgen.mc.ValueType.I64;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.model.internal.pattern.Code;
import dev.jtblgen.model.internal.pattern.Shape;
import dev.jtblgen.verify.internal.code.JavaTranslator;
import dev.jtblgen.verify.internal.code.MatchedNode;
import dev.jtblgen.verify.internal.logic.AllowedResults;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.ExprPool;
import dev.jtblgen.verify.internal.logic.FloatFormat;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import dev.jtblgen.verify.internal.machine.State;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the left-hand side of a rule means: its value, what it stores, and when it matches and is
 * defined. What its root does to the flags or to the flow of control is left to the caller.
 */
final class SourceTree {
  /** A node and the condition under which its value is defined. */
  private record Value(MatchedNode subject, Expr isDefined) {}

  private final State state;
  private final Obligation obligation;
  private final ExprPool pool;
  private final Memory memory;
  private final Map<String, Expr> given;
  private final Map<String, MatchedNode> bindings = new HashMap<>();
  private final Map<String, Expr> movedPointers = new LinkedHashMap<>();
  private final List<Expr> conditions = new ArrayList<>();
  private final TypedTree tree;
  private final MatchedNode root;

  /**
   * Evaluates a tree.
   *
   * @param memory what the tree reads and writes
   * @param given the values of some variables; the others are unknown
   */
  SourceTree(TypedTree tree, State state, Memory memory, Map<String, Expr> given) {
    this.tree = tree;
    this.state = state;
    this.obligation = state.obligation();
    this.pool = obligation.pool();
    this.memory = memory;
    this.given = given;
    Value value = evaluate(tree, true);
    conditions.add(value.isDefined);
    this.root = value.subject;
  }

  /** The name under which {@code given} has a part of a complex pattern. */
  static String part(String variable, int index) {
    return variable + (index == 0 ? ".base" : ".offset");
  }

  TypedTree tree() {
    return tree;
  }

  MatchedNode root() {
    return root;
  }

  Memory memory() {
    return memory;
  }

  /** What must hold for the rule to match, and for the tree to be defined. */
  List<Expr> conditions() {
    return List.copyOf(conditions);
  }

  MatchedNode bound(String name) {
    MatchedNode subject = bindings.get(name);
    if (subject == null) {
      throw new UndecidedException("$" + name + " has no value");
    }
    return subject;
  }

  /** What each variable under a {@code post_inc} or a {@code pre_inc} must become. */
  Map<String, Expr> movedPointers() {
    return movedPointers;
  }

  /** Claims that a value is one that the root may give. */
  void claimValue(Expr computed) {
    Operation operation = root.operation().orElseThrow();
    Expr holds =
        operation.hasValue()
            ? AllowedResults.allows(operation, computed, valuesOf(root.operands()))
            : computed.isEqualTo(root.requireValue());
    obligation.claim(
        new Obligation.Claim("the result", holds, root.requireValue(), computed, Map.of()));
  }

  private Value evaluate(TypedTree node, boolean isRoot) {
    List<Value> operands = node.operands().stream().map(each -> evaluate(each, false)).toList();
    List<MatchedNode> subjects = operands.stream().map(Value::subject).toList();
    Optional<Expr> value =
        operands.isEmpty() ? leaf(node, isRoot) : compute(node, subjects, isRoot);
    MatchedNode subject =
        new MatchedNode(node.operation(), node.type(), node.memoryType(), subjects, value);
    for (String name : node.match().names()) {
      MatchedNode earlier = bindings.putIfAbsent(name, subject);
      if (earlier != null) {
        conditions.add(earlier.requireValue().isEqualTo(subject.requireValue()));
      }
    }
    for (Code predicate : node.match().predicates()) {
      conditions.add(state.target().java().test(predicate.body(), subject, obligation));
    }
    return new Value(subject, isDefined(node, operands));
  }

  /**
   * Poison propagates through every node, except from the arm that a select does not choose. An
   * undefined division is excluded even in that arm.
   */
  private Expr isDefined(TypedTree node, List<Value> operands) {
    Operation operation = node.operation().orElse(Operation.REGISTER);
    List<Expr> each = operands.stream().map(Value::isDefined).toList();
    if (operation == Operation.SELECT || operation == Operation.BRCOND) {
      Expr truth = operands.get(0).subject.requireValue();
      conditions.add(
          truth.compare(Condition.SETULE, truth.like(1)).or(pool.truth(truth.width() == 1)));
      if (operation == Operation.SELECT) {
        return each.get(0).and(truth.isNotZero().select(each.get(1), each.get(2)));
      }
    }
    if (!operation.hasValue()) {
      return pool.all(each);
    }
    List<Expr> values = valuesOf(operands.stream().map(Value::subject).toList());
    Expr isInDomain = AllowedResults.isDefined(operation, node.type(), values);
    if (operation.isDivision()) {
      conditions.add(isInDomain);
    }
    return pool.all(each).and(isInDomain);
  }

  private Optional<Expr> leaf(TypedTree node, boolean isRoot) {
    Shape shape = node.shape();
    ValueType type = node.type();
    if (shape instanceof Shape.Literal literal) {
      return Optional.of(Nodes.splat(type, pool.constant(type.element(), literal.value())));
    }
    if (shape instanceof Shape.Condition condition) {
      return Optional.of(pool.constant(Condition.valueOf(condition.constant()).asValue()));
    }
    if (shape instanceof Shape.TypeOperand) {
      return Optional.of(pool.constant(type, 0));
    }
    String name = node.match().names().stream().findFirst().orElse("_" + conditions.size());
    if (shape instanceof Shape.Hooked hooked) {
      throw new UndecidedException(
          "the hook " + hooked.hook() + " is Java outside the description");
    }
    if (shape instanceof Shape.BaseOffset || shape instanceof Shape.TestedOffset) {
      return Optional.of(address(name, shape, type));
    }
    if (Nodes.isConditionCode(node.name(), state.target())) {
      return Optional.of(state.condition(node.name()).unsigned(type.bits()));
    }
    Operation operation = node.operation().orElse(Operation.REGISTER);
    return operation.isLeaf() ? Optional.of(variable(name, type)) : withoutValue(node, isRoot);
  }

  private Expr variable(String name, ValueType type) {
    Expr value = given.get(name);
    if (value != null) {
      return type.bits() == 0 ? value : Nodes.converted(value, type);
    }
    value =
        type.bits() == 0
            ? state.control().codeAddress("$" + name)
            : pool.variable("$" + name, type);
    obligation.addInput("$" + name, value);
    return value;
  }

  private Expr address(String name, Shape shape, ValueType type) {
    Expr base = variable(part(name, 0), type);
    Expr offset = variable(part(name, 1), type);
    for (int at = 0; at < 2; at++) {
      Optional<Operation> operation = at == 0 ? Optional.empty() : Optional.of(Operation.CONSTANT);
      Optional<Expr> value = Optional.of(at == 0 ? base : offset);
      bindings.put(part(name, at), new MatchedNode(operation, type, type, List.of(), value));
    }
    Expr number = offset.signed(I64.bits());
    conditions.add(
        shape instanceof Shape.BaseOffset range
            ? JavaTranslator.isBetween(number, range.least(), range.most())
            : state
                .target()
                .java()
                .test(
                    "return " + ((Shape.TestedOffset) shape).test() + ";",
                    bound(part(name, 1)),
                    obligation));
    return base.apply(Operation.ADD, offset);
  }

  private Optional<Expr> compute(TypedTree node, List<MatchedNode> subjects, boolean isRoot) {
    Operation operation = node.operation().orElse(Operation.NAMED);
    List<Expr> operands = valuesOf(subjects);
    if (operation.hasValue()) {
      Expr value = pool.apply(operation, node.type(), operands);
      if (!isRoot) {
        addGapsForOpenResult(operation, value);
      }
      return Optional.of(value);
    }
    if (operation == Operation.POST_INCREMENT || operation == Operation.PRE_INCREMENT) {
      Expr sum = operands.get(0).apply(Operation.ADD, operands.get(1));
      movedPointers.put(node.operands().get(0).match().names().get(0), sum);
      return Optional.of(operation == Operation.PRE_INCREMENT ? sum : operands.get(0));
    }
    Optional<Access> access = Access.of(operation, node.name(), node.memoryType());
    return access.isPresent()
        ? access.get().perform(node.type(), operands, memory)
        : withoutValue(node, isRoot);
  }

  /**
   * Where an inner operation allows several results, only one is modelled. That is enough for a
   * proof, but a failure there refutes nothing.
   */
  private void addGapsForOpenResult(Operation operation, Expr value) {
    if (operation == Operation.ANY_EXTEND) {
      obligation.addGap(pool.truth(true), "it may rely on the upper bits of an anyext being free");
    } else if (AllowedResults.computesFloat(operation)) {
      boolean choosesZero = operation == Operation.FMINNUM || operation == Operation.FMAXNUM;
      for (int at = 0; at < value.type().lanes(); at++) {
        Expr lane = value.lane(at);
        obligation.addGap(
            FloatFormat.isNaN(lane).or(pool.truth(choosesZero).and(FloatFormat.isZero(lane))),
            "it may rely on which NaN or which zero an inner operation gives");
      }
    }
  }

  private static Optional<Expr> withoutValue(TypedTree node, boolean isRoot) {
    if (isRoot) {
      return Optional.empty();
    }
    throw Nodes.noMeaning(node.shape());
  }

  private static List<Expr> valuesOf(List<MatchedNode> subjects) {
    return subjects.stream().map(MatchedNode::requireValue).toList();
  }
}
