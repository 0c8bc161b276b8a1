package dev.jtblgen.codegen.internal.legalize;

import static dev.jtblgen.mc.select.Condition.SETEQ;
import static dev.jtblgen.mc.select.Condition.SETNE;
import static dev.jtblgen.mc.select.Operation.BRCOND;
import static dev.jtblgen.mc.select.Operation.SELECT;
import static dev.jtblgen.mc.select.Operation.SETCC;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.KnownBits;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Selection;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Conditions on a machine that has no register for truth values. Each branch repeats the comparison
 * that its condition came from, in whichever form a pattern takes, so the 0 or 1 is computed only
 * if something else needs it. Selects and comparisons that have no instruction become such
 * branches.
 */
public final class Branches {
  private record Test(Condition condition, GraphNode left, GraphNode right) {
    Test inverse() {
      return new Test(condition.inverse(left.type().isFloat()), left, right);
    }
  }

  /** A node that a pattern covers, and whether its condition is the opposite of the one wanted. */
  private record Choice(GraphNode node, boolean isInverted) {}

  private final Legalizer graph;
  private final Legality legality;
  private final Map<GraphNode, Test> origins = new HashMap<>();
  private final Map<ValueType, Boolean> comparable = new HashMap<>();
  private final Map<ValueType, Boolean> haveValues = new HashMap<>();
  private int labelCount;

  /** The condition for which a pattern last gave a value. It is tried first. */
  private Condition withValue = SETEQ;

  Branches(Legalizer graph, Legality legality) {
    this.graph = graph;
    this.legality = legality;
  }

  /** Whether the machine describes its flags. */
  public boolean testFlags() {
    return !legality.flags().isEmpty();
  }

  private ValueType truth() {
    return legality.types().promoted(ValueType.I1);
  }

  /** Remembers that {@code holder} is 1 if a comparison of legal operands holds, and else 0. */
  void noteOrigin(GraphNode holder, GraphNode comparison) {
    origins.put(holder, testIn(comparison));
  }

  private static Test testIn(GraphNode comparison) {
    return new Test(
        comparison.operand(2).condition(), comparison.operand(0), comparison.operand(1));
  }

  /** Ends the block with a branch to {@code taken}, and returns where it goes otherwise. */
  public GraphBlock branch(GraphNode condition, boolean sense, GraphBlock taken, GraphBlock other) {
    GraphNode value = graph.resize(condition, truth(), Operation.ZERO_EXTEND);
    Choice choice =
        choose(
            testOf(value),
            value,
            sense,
            (test, isInverted) -> branchTo(test, graph.label(isInverted ? other : taken)));
    if (choice == null) {
      throw graph.refuse(new Refusal.NoBranch());
    }
    graph.append(choice.node());
    return choice.isInverted() ? taken : other;
  }

  /** A select of a legal type, whose condition is 0 or 1. */
  @Nullable GraphNode select(GraphNode node) {
    return select(testOf(node.operand(0)), node.operand(0), node.operand(1), node.operand(2));
  }

  /** The value of a comparison of legal operands. */
  @Nullable GraphNode compare(GraphNode node) {
    GraphNode value =
        select(testIn(node), null, graph.constant(truth(), 1), graph.constant(truth(), 0));
    return value == null ? null : node.heldIn(value, true);
  }

  /**
   * The 0 or 1 of a comparison that a chain of instructions makes, or null if none does. Its users
   * repeat the chain, as they do any comparison.
   */
  @Nullable GraphNode compareWide(Condition condition, GraphNode left, GraphNode right) {
    Test test = new Test(condition, left, right);
    GraphNode value = null;
    for (Test form : formsOf(test)) {
      GraphNode draft = graph.place(draftOf(form, truth()));
      if (value == null && legality.selector().select(draft) != null) {
        value = graph.append(draft);
      }
    }
    if (value == null) {
      value = select(test, null, graph.constant(truth(), 1), graph.constant(truth(), 0));
    }
    if (value != null) {
      origins.put(value, test);
    }
    return value;
  }

  /** The value of a comparison of floats, from one or more of those that have instructions. */
  @Nullable GraphNode compareFloats(GraphNode node) {
    GraphNode value = compareOnce(node);
    return value != null ? value : new FloatConditions(graph, this::compareOnce).combine(node);
  }

  private @Nullable GraphNode compareOnce(GraphNode node) {
    for (int flip = 0; flip <= 1; flip++) {
      for (Test form : formsOf(flip == 0 ? testIn(node) : testIn(node).inverse())) {
        if (typeOfValue(form) != null) {
          return node.heldIn(
              graph.apply(Operation.XOR, graph.build(draftOf(form, truth())), flip), true);
        }
      }
    }
    return compare(node);
  }

  private @Nullable GraphNode select(
      Test test, @Nullable GraphNode value, GraphNode first, GraphNode second) {
    GraphNode ifTrue = graph.inRegister(first);
    GraphNode ifFalse = graph.inRegister(second);
    Function<Boolean, List<GraphNode>> arms =
        isInverted -> isInverted ? List.of(ifFalse, ifTrue) : List.of(ifTrue, ifFalse);
    Choice direct =
        choose(
            test,
            value,
            true,
            (condition, isInverted) ->
                new GraphNode(
                    SELECT, ifTrue.type(), Detail.NONE, after(condition, arms.apply(isInverted))));
    if (direct != null) {
      return graph.append(direct.node());
    }
    GraphNode end = graph.label(new GraphBlock(graph.block().label() + "_" + labelCount++));
    Choice branch = choose(test, value, true, (condition, isInverted) -> branchTo(condition, end));
    if (branch == null) {
      return null;
    }
    List<GraphNode> operands = after(branch.node().operand(0), arms.apply(branch.isInverted()));
    return graph.append(
        new GraphNode(
            Operation.BRANCHING_SELECT, ifTrue.type(), new Detail.Branch(branch.node()), operands));
  }

  private static List<GraphNode> after(GraphNode first, List<GraphNode> rest) {
    return List.of(first, rest.get(0), rest.get(1));
  }

  private static GraphNode branchTo(GraphNode condition, GraphNode label) {
    return new GraphNode(BRCOND, ValueType.OTHER, Detail.NONE, List.of(condition, label));
  }

  /** Looks through negations and comparisons with 0 for the comparison that decides. */
  private Test testOf(GraphNode value) {
    boolean isInverted = false;
    GraphNode node = value;
    while (true) {
      Test origin = origins.get(node);
      if (origin == null
          && node.is(Operation.XOR)
          && node.operand(1).isConstant(1)
          && (origins.containsKey(node.operand(0)) || isTruth(node.operand(0)))) {
        origin = new Test(SETEQ, node.operand(0), graph.constant(node.type(), 0));
      }
      if (origin == null) {
        return new Test(SETNE, value, graph.constant(value.type(), 0));
      }
      if (!origin.right().isConstant(0)
          || !origins.containsKey(origin.left())
          || (origin.condition() != SETEQ && origin.condition() != SETNE)) {
        return isInverted ? origin.inverse() : origin;
      }
      isInverted ^= origin.condition() == SETEQ;
      node = origin.left();
    }
  }

  private boolean isTruth(GraphNode value) {
    return legality.combines()
        && KnownBits.tracks(value.type())
        && value.known().unsignedBits() <= 1;
  }

  /**
   * The first node that a pattern covers: on the comparison, on its opposite, and then on {@code
   * value}, which is its result in a register.
   */
  private @Nullable Choice choose(
      Test test,
      @Nullable GraphNode value,
      boolean sense,
      BiFunction<GraphNode, Boolean, GraphNode> user) {
    List<Test> tests = new ArrayList<>(List.of(test));
    if (value != null) {
      tests.add(new Test(SETNE, value, graph.constant(value.type(), 0)));
    }
    for (Test each : tests) {
      for (boolean isInverted : new boolean[] {false, true}) {
        for (Test form : formsOf(sense != isInverted ? each : each.inverse())) {
          Test held =
              new Test(
                  form.condition(), graph.inRegister(form.left()), graph.inRegister(form.right()));
          GraphNode node = folding(held, comparison -> user.apply(comparison, isInverted));
          if (node != null) {
            graph.append(node.operand(0));
            return new Choice(graph.place(node), isInverted);
          }
        }
      }
    }
    if (value == null) {
      return null;
    }
    for (ValueType type : legality.types().conditionTypes()) {
      if (graph.isLegal(
          graph.place(user.apply(value.hasType(type) ? value : GraphNode.opaque(type), !sense)))) {
        GraphNode condition = graph.resize(value, type, Operation.ZERO_EXTEND);
        return new Choice(graph.place(user.apply(condition, !sense)), !sense);
      }
    }
    return null;
  }

  /** The user of a comparison, if one pattern covers both of them; else null. */
  private @Nullable GraphNode folding(Test test, UnaryOperator<GraphNode> user) {
    for (ValueType type : legality.types().conditionTypes()) {
      GraphNode comparison = graph.place(draftOf(test, type));
      GraphNode node = graph.place(user.apply(comparison));
      Selection selection = legality.selector().select(node);
      if (selection != null && !needs(selection, comparison)) {
        return node;
      }
    }
    return null;
  }

  private GraphNode draftOf(Test test, ValueType type) {
    return new GraphNode(
        SETCC,
        type,
        Detail.NONE,
        List.of(test.left(), test.right(), graph.condition(test.condition())));
  }

  /** The same test, then with its constant moved by one, then with its operands swapped. */
  private List<Test> formsOf(Test test) {
    List<Test> forms = new ArrayList<>(List.of(test));
    Condition condition = test.condition();
    GraphNode right = test.right();
    Test swapped = new Test(condition.swapped(), right, test.left());
    if (right.is(Operation.CONSTANT) && condition != SETEQ && condition != SETNE) {
      boolean goesUp = Set.of(Condition.SETUGT, Condition.SETULE).contains(condition.unsigned());
      BigInteger bound = condition.isSigned() ? right.number() : right.asValue().bits();
      BigInteger moved = bound.add(BigInteger.valueOf(goesUp ? 1 : -1));
      GraphNode constant = graph.constant(right.type(), moved);
      if (moved.equals(condition.isSigned() ? constant.number() : constant.asValue().bits())) {
        Test other = new Test(condition.withOtherStrictness(), test.left(), constant);
        if (legality.combines() && constant.isConstant(0)) {
          // Zero needs no instruction, on either side.
          return List.of(
              other, new Test(other.condition().swapped(), constant, test.left()), test, swapped);
        }
        forms.add(other);
      }
    }
    // The swapped form comes early for zero, the only constant that may be free on the left.
    forms.add(right.isConstant(0) ? 1 : forms.size(), swapped);
    return forms;
  }

  private static boolean needs(Selection selection, GraphNode node) {
    if (selection instanceof Selection.Instruction instruction) {
      for (Selection input : instruction.inputs()) {
        if (needs(input, node)) {
          return true;
        }
      }
    }
    return node.equals(selection);
  }

  /** Whether some pattern gives the value of a comparison of this type. */
  boolean hasValueOfComparison(GraphNode comparison) {
    GraphNode left = comparison.operand(0);
    GraphNode right = comparison.operand(1);
    // Only a leaf or a repeated operand can change the answer, so it is otherwise cached by type.
    return (left.isLeaf() || right.isLeaf() || left.equals(right))
        ? hasValue(left, right)
        : haveValues.computeIfAbsent(left.type(), type -> hasValue(left, right));
  }

  private boolean hasValue(GraphNode left, GraphNode right) {
    if (typeOfValue(new Test(withValue, left, right)) != null) {
      return true;
    }
    for (Condition condition : Condition.values()) {
      if (typeOfValue(new Test(condition, left, right)) != null) {
        withValue = condition;
        return true;
      }
    }
    return false;
  }

  private static Stream<Test> testsOf(GraphNode left, GraphNode right) {
    return Stream.of(Condition.values()).map(condition -> new Test(condition, left, right));
  }

  private @Nullable ValueType typeOfValue(Test test) {
    for (ValueType type : legality.types().conditionTypes()) {
      if (graph.isLegal(draftOf(test, type))) {
        return type;
      }
    }
    return null;
  }

  /** The 0 or 1 of a comparison whose pattern gives it in an integer of another width. */
  @Nullable GraphNode valueInOtherType(GraphNode comparison) {
    Test test = testIn(comparison);
    ValueType type = typeOfValue(test);
    return type == null
        ? null
        : graph.resize(graph.build(draftOf(test, type)), comparison.type(), Operation.ZERO_EXTEND);
  }

  /** For a legal integer type that no pattern compares, the next wider type that one does. */
  @Nullable ValueType widerTypeToCompare(ValueType type) {
    if (!type.isInteger() || isComparable(type)) {
      return null;
    }
    return legality.types().widerThan(type).stream()
        .filter(this::isComparable)
        .findFirst()
        .orElse(null);
  }

  /** Whether some pattern compares values of this type. */
  boolean isComparable(ValueType type) {
    Boolean known = comparable.get(type);
    if (known == null) {
      known =
          testsOf(GraphNode.opaque(type), GraphNode.opaque(type))
              .anyMatch(
                  test ->
                      typeOfValue(test) != null
                          || folding(test, it -> branchTo(it, graph.label(graph.block()))) != null);
      comparable.put(type, known);
    }
    return known;
  }
}
