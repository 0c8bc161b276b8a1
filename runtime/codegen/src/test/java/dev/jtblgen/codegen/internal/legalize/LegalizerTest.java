package dev.jtblgen.codegen.internal.legalize;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.mc.ValueType.F64;
import static dev.jtblgen.mc.ValueType.I32;
import static dev.jtblgen.mc.ValueType.I64;
import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.AND;
import static dev.jtblgen.mc.select.Operation.OR;
import static dev.jtblgen.mc.select.Operation.SMAX;
import static dev.jtblgen.mc.select.Operation.SMIN;
import static dev.jtblgen.mc.select.Operation.XOR;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.ScalarTypes;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.spi.OperationSignature;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.AddressSpace;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Expander;
import dev.jtblgen.mc.select.MemoryAccess;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The order of rules, cycles among them, and refusals. */
final class LegalizerTest {
  private final GraphBlock block = new GraphBlock("");

  private Legalizer legalizer(SmallTarget target) {
    return new Legalizer(target.legality(), block);
  }

  private static GraphNode unknown(Legalizer graph, ValueType type) {
    return graph.read(new Variable(type));
  }

  private static GraphNode binary(Legalizer graph, Operation operation, ValueType type) {
    return graph.apply(operation, unknown(graph, type), unknown(graph, type));
  }

  private static OperationSignature signature(Operation operation, ValueType type) {
    return new OperationSignature(operation, "", type, List.of(type, type), null, null);
  }

  /** A rule that gives the same operands to another operation. */
  private static Expander.Rule as(Operation other) {
    return (node, graph) -> graph.node(other, node.type(), node.operand(0), node.operand(1));
  }

  private List<Operation> computed() {
    return block.nodes().stream().filter(it -> !it.isCopy()).map(GraphNode::operation).toList();
  }

  private RefusalException refusalOf(SmallTarget target, Consumer<Legalizer> work) {
    return assertThrows(RefusalException.class, () -> work.accept(legalizer(target)));
  }

  @Test
  void aPatternBeatsAnExpansionAndTheFirstExpansionTheSecond() {
    SmallTarget target =
        new SmallTarget("i32")
            .covering("AND OR XOR")
            .expanding(AND, as(XOR))
            .expanding(SMIN, as(OR))
            .expanding(SMIN, as(XOR));
    binary(legalizer(target), AND, I32);
    binary(legalizer(target), SMIN, I32);
    assertThat(computed()).containsExactly(AND, OR).inOrder();
  }

  @Test
  void whatAFailedRuleBuiltIsUndoneAndNotShared() {
    Expander.Rule halfway =
        (node, graph) -> graph.node(SMAX, I32, as(OR).apply(node, graph), node.operand(0));
    Legalizer graph =
        legalizer(
            new SmallTarget("i32")
                .covering("OR XOR")
                .expanding(SMIN, halfway)
                .expanding(SMIN, as(XOR)));
    GraphNode a = unknown(graph, I32);
    GraphNode b = unknown(graph, I32);
    graph.apply(SMIN, a, b);
    assertThat(computed()).containsExactly(XOR);
    assertThat(graph.apply(OR, a, b)).isSameInstanceAs(graph.apply(OR, a, b));
    assertThat(computed()).containsExactly(XOR, OR).inOrder();
  }

  @Test
  void rulesThatGoRoundInACircleGiveWayToTheNext() {
    SmallTarget target =
        new SmallTarget("i32").covering("XOR").expanding(SMIN, as(SMAX)).expanding(SMAX, as(SMIN));
    assertThat(refusalOf(target, graph -> binary(graph, SMIN, I32)).refusal())
        .isEqualTo(new Refusal.NoInstruction(signature(SMIN, I32), null));
    binary(legalizer(target.expanding(SMAX, as(XOR))), SMIN, I32);
    assertThat(computed()).containsExactly(XOR);
  }

  @Test
  void theSameOperationUnderAnotherConditionIsNoCircle() {
    SmallTarget target =
        new SmallTarget("i32 i1")
            .covering("SETCC", node -> node.operand(2).isCondition(Condition.SETEQ))
            .expanding(
                Operation.SETCC,
                (node, graph) ->
                    graph.node(
                        Operation.SETCC,
                        node.type(),
                        node.operand(0),
                        node.operand(1),
                        graph.condition(
                            node.operand(2).isCondition(Condition.SETLT)
                                ? Condition.SETGT
                                : Condition.SETEQ)));
    Legalizer graph = legalizer(target);
    GraphNode result = graph.compare(Condition.SETLT, unknown(graph, I32), unknown(graph, I32));
    assertThat(result.operand(2).condition()).isEqualTo(Condition.SETEQ);
  }

  @Test
  void aRefusalHasTheOperationThatWasAskedForAndTheOneThatIsMissing() {
    RefusalException failure = refusalOf(new SmallTarget("i32"), graph -> binary(graph, AND, I64));
    assertThat(failure.refusal())
        .isEqualTo(new Refusal.NoInstruction(signature(AND, I64), signature(AND, I32)));
    assertThat(failure.reason())
        .isEqualTo(
            "it has no instruction or expansion for and(i64, i64) -> i64,"
                + " for want of and(i32, i32) -> i32");
  }

  @Test
  void aTypeWithNoRegisterIsTheCauseHoweverDeepItIsMet() {
    ValueType extended = ValueType.named("f80");
    SmallTarget target =
        new SmallTarget("i32")
            .expanding(
                SMIN, (node, graph) -> graph.node(Operation.SINT_TO_FP, extended, node.operand(0)));
    assertThat(refusalOf(target, graph -> binary(graph, SMIN, I32)).refusal())
        .isEqualTo(new Refusal.NoRegister(signature(SMIN, I32), extended, null));
  }

  @Test
  void theWordsInANameDoNotChangeTheKindOfRefusal() {
    SmallTarget target =
        new SmallTarget("i32")
            .expanding(
                SMIN, (node, graph) -> graph.named("x has no register y", I32, node.operand(0)));
    assertThat(refusalOf(target, graph -> binary(graph, SMIN, I32)).refusal())
        .isEqualTo(new Refusal.NoInstruction(signature(SMIN, I32), null));
  }

  @Test
  void doublesAreRefusedAsAWhole() {
    Refusal refusal =
        refusalOf(new SmallTarget("i32"), graph -> binary(graph, Operation.FMUL, F64)).refusal();
    assertThat(refusal).isEqualTo(new Refusal.NoDoubles(signature(Operation.FMUL, F64), false));
    assertThat(refusal.cause("it")).isEqualTo("it has no doubles");
  }

  @Test
  void aRefusedAccessSaysWhereAndHowItIsAligned() {
    MemoryAccess access = new MemoryAccess(AddressSpace.SHARED, I32, 1, false);
    RefusalException failure =
        refusalOf(new SmallTarget("i32"), graph -> graph.load(I32, unknown(graph, I32), access));
    assertThat(((Refusal.NoInstruction) failure.refusal()).operation().access())
        .isEqualTo(new OperationSignature.Access(I32, AddressSpace.SHARED, true));
    assertThat(failure.reason()).contains("an unaligned load(i32) -> i32 on i32 in shared memory");
  }

  @Test
  void aConditionThatNoBranchTestsIsRefused() {
    Consumer<Legalizer> branch =
        graph ->
            graph.branches().orElseThrow().branch(unknown(graph, ValueType.I1), true, block, block);
    assertThat(refusalOf(new SmallTarget("i32"), branch).refusal())
        .isEqualTo(new Refusal.NoBranch());
  }

  @Test
  void aRoutineIsCalledOnlyWhereTheCodeWouldBeLong() {
    Legalizer graph =
        legalizer(
            new SmallTarget("i32 i1")
                .covering("ADD SUB SHL AND SETCC SELECT")
                .calling("times", Operation.MUL, I32));
    graph.callLibraryThrough((routine, result, arguments) -> unknown(graph, result));
    graph.apply(Operation.MUL, unknown(graph, I32), 10);
    assertThat(graph.routines()).isEmpty();
    binary(graph, Operation.MUL, I32);
    assertThat(graph.routines()).containsExactly("times");
  }

  @Test
  void constantsAreFoldedJoinedAndPutOnTheRight() {
    Legalizer graph = legalizer(new SmallTarget("i32").covering("ADD UDIV"));
    GraphNode a = unknown(graph, I32);
    GraphNode seven = graph.constant(I32, 7);
    assertThat(graph.apply(Operation.MUL, seven, 6).value()).isEqualTo(42);
    assertThat(graph.apply(AND, a, -1)).isSameInstanceAs(a);
    assertThat(graph.apply(OR, a, -1).value()).isEqualTo(-1);
    assertThat(graph.apply(ADD, graph.apply(ADD, seven, a), 3).operands())
        .containsExactly(a, graph.constant(I32, 10))
        .inOrder();
    assertThat(graph.apply(Operation.UDIV, seven, 0).operation()).isEqualTo(Operation.UDIV);
  }

  @Test
  void routinesSeeTheTypesOfC() {
    assertThat(ScalarTypes.toIr(ValueType.named("bf16"))).isEqualTo(Type.BFLOAT);
    assertThat(ScalarTypes.cInt(ValueType.integer(24))).isEqualTo(ValueType.I16);
    assertThat(ScalarTypes.cInt(ValueType.I64)).isEqualTo(ValueType.I32);
  }
}
