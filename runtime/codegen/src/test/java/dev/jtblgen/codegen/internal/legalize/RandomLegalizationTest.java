package dev.jtblgen.codegen.internal.legalize;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.TargetProperty;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Legalized code has only covered nodes, and computes what the operations that it replaces do. */
final class RandomLegalizationTest {
  private static final int SEEDS = 80 * Integer.getInteger("jtblgen.fuzz", 1);
  private static final int RUNS = 4;

  private static final String BASICS =
      "ADD SUB AND OR XOR SETCC SELECT LOAD STORE ANY_EXTEND SIGN_EXTEND ZERO_EXTEND TRUNCATE";
  private static final String FAST = BASICS + " SHL SRA SRL MUL";

  private static final List<Operation> OPERATIONS =
      Stream.of(
              """
              ABS ADD AND BITREVERSE BSWAP CTLZ CTPOP CTTZ FSHL FSHR MUL MULHS MULHU OR ROTL ROTR \
              SADDSAT SDIV SELECT SETCC SHL SMAX SMIN SRA SREM SRL SSUBSAT SUB UADDSAT UDIV UMAX \
              UMIN UREM USUBSAT XOR\
              """
                  .split(" ", -1))
          .map(Operation::valueOf)
          .toList();

  /** Keeps each node as it is. */
  private static final class Verbatim extends GraphBuilder {
    final GraphBlock block = new GraphBlock("");

    @Override
    public GraphNode build(GraphNode draft) {
      block.nodes().add(draft);
      return draft;
    }
  }

  @Test
  void onBytes() {
    check(new SmallTarget("i8 i1").covering(FAST));
  }

  @Test
  void onWideRegistersAlone() {
    check(new SmallTarget("i64 i1").covering(FAST));
  }

  @Test
  void withNoRegisterForTruthValues() {
    check(new SmallTarget("i16 i8").covering(FAST).withTruthIn(ValueType.I16));
  }

  @Test
  void withBranchesInPlaceOfSelects() {
    check(
        new SmallTarget("i32").covering(FAST).covering("BRCOND").covering("SELECT", node -> false));
  }

  @Test
  void withShiftsByOneAndOnlyWordsInMemory() {
    check(
        new SmallTarget("i16 i1")
            .covering(BASICS)
            .covering("SRA SRL", node -> node.operand(1).isConstant(1))
            .covering("LOAD STORE", node -> node.access().type().equals(ValueType.I16))
            .stating(TargetProperty.IS_SINGLE_THREADED));
  }

  @Test
  void withRegistersOfOddWidths() {
    check(new SmallTarget("i16 i1 i13 i24").covering(FAST));
    check(
        new SmallTarget("i32 i1 i40").covering(FAST + " UDIV MULHU MULHS BSWAP BITREVERSE CTPOP"));
  }

  /** The first of the target's types is that of pointers. */
  private static void check(SmallTarget target) {
    Legality legality = target.withStandardExpansions().legality();
    ValueType pointer = target.types.get(0);
    Random random = new Random(1);
    for (int count = 0; count < SEEDS; count++) {
      long seed = random.nextLong();
      Verbatim before = new Verbatim();
      RandomBlock.build(before, pointer, OPERATIONS, seed);
      GraphBlock after = new GraphBlock("");
      RandomBlock.build(new Legalizer(legality, after), pointer, OPERATIONS, seed);
      assertWithMessage("what is not legal, for seed %s", seed)
          .that(after.nodes().stream().filter(node -> !isLegal(node, target)).toList())
          .isEmpty();
      for (int run = 0; run < RUNS; run++) {
        byte[] memory = RandomBlock.memory(random);
        assertWithMessage("seed %s: %s", seed, before.block.nodes())
            .that(Interpreter.run(after, memory))
            .isEqualTo(Interpreter.run(before.block, memory));
      }
    }
  }

  private static boolean isLegal(GraphNode node, SmallTarget target) {
    return (target.covers(node) || node.is(Operation.BRANCHING_SELECT))
        && Stream.concat(Stream.of(node), node.operands().stream())
            .filter(each -> !each.is(Operation.VALUETYPE) && !each.hasType(ValueType.OTHER))
            .allMatch(each -> target.types.contains(each.type()));
  }
}
