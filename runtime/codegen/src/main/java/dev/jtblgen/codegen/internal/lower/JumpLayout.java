package dev.jtblgen.codegen.internal.lower;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.flow.BranchPrediction;
import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Ends each block with its jumps, for a target that has them. */
final class JumpLayout {
  private JumpLayout() {}

  /** {@code lowered} is in the order of {@code flow}. */
  static List<GraphBlock> arrange(
      FunctionContext context,
      List<BasicBlock> order,
      ControlFlow flow,
      List<LoweredBlock> lowered) {
    Function<BasicBlock, GraphBlock> bodyOf = block -> lowered.get(flow.number(block)).body();
    List<GraphBlock> blocks = order.stream().map(bodyOf).toList();
    BranchPrediction prediction = new BranchPrediction(flow);
    for (int index = 0; index < order.size(); index++) {
      LoweredBlock block = lowered.get(flow.number(order.get(index)));
      for (BasicBlock successor : order.get(index).successors()) {
        block.body().successors().add(bodyOf.apply(successor));
      }
      block.body().setLikelihood(prediction.likelihood(order.get(index)));
      context.setPosition(block.position());
      context.graph().moveTo(block.body());
      if (order.get(index).terminator().is(Opcode.UNREACHABLE)) {
        if (!(context.target() instanceof MachineLowering
            && endsInCallThatNeverReturns(order.get(index)))) {
          context.target().unreachable(context.facade());
        }
      } else if (order.get(index).terminator().is(Opcode.INDIRECTBR)) {
        ((MachineLowering) context.target()).jumpTo(context, requireNonNull(block.condition()));
      } else if (block.body().successors().isEmpty()) {
        context.target().leave(context.facade());
      } else {
        end(context.graph(), block, index + 1 < blocks.size() ? blocks.get(index + 1) : null);
      }
    }
    return blocks;
  }

  private static boolean endsInCallThatNeverReturns(BasicBlock block) {
    Instruction last = block.terminator().previous();
    return last != null
        && last.is(Opcode.CALL)
        && last.intrinsicFamily().isEmpty()
        && last.hasAttribute("noreturn");
  }

  private static void end(Legalizer graph, LoweredBlock block, @Nullable GraphBlock next) {
    List<GraphBlock> successors = block.body().successors();
    GraphBlock last = successors.get(0);
    GraphNode condition = block.condition();
    if (condition != null && graph.branches().isPresent()) {
      int taken = last.equals(next) ? 1 : 0;
      last =
          graph
              .branches()
              .get()
              .branch(condition, taken == 0, successors.get(taken), successors.get(1 - taken));
    } else if (condition != null && last.equals(next)) {
      graph.perform(Operation.BRCOND, graph.not(condition), graph.label(successors.get(1)));
    } else if (condition != null) {
      graph.perform(Operation.BRCOND, condition, graph.label(last));
      last = successors.get(1);
    }
    if (!last.equals(next)) {
      graph.perform(Operation.BR, graph.label(last));
    }
  }
}
