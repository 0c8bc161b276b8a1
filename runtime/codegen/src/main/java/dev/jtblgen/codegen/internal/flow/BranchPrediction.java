package dev.jtblgen.codegen.internal.flow;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Metadata;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.ControlFlow;
import java.util.Arrays;
import java.util.BitSet;

/** Guesses which way each branch goes: from {@code !prof}, or by Ball and Larus's heuristics. */
public final class BranchPrediction {
  private static final String PROFILE = "prof";
  private static final String WEIGHTS = "branch_weights";

  private static final double EVEN = 0.5;
  private static final double COLD = 0.001;
  private static final double LEAVES_LOOP = 0.08;
  private static final double UNUSUAL = 0.375;

  private final ControlFlow flow;
  private final int[][] successors;
  private final LoopNest loops;

  /** The blocks from which every path leads to a cold call or to {@code unreachable}. */
  private final BitSet cold = new BitSet();

  public BranchPrediction(ControlFlow flow) {
    this.flow = flow;
    this.successors = flow.successorNumbers();
    this.loops = new LoopNest(successors);
    for (int node = successors.length - 1; node >= 0; node--) {
      boolean leadsToCold = successors[node].length > 0;
      for (int next : successors[node]) {
        leadsToCold &= cold.get(next);
      }
      cold.set(node, leadsToCold || isCold(flow.reversePostOrder().get(node)));
    }
  }

  private static boolean isCold(BasicBlock block) {
    for (Instruction each = block.first(); each != null; each = each.next()) {
      if (each.is(Opcode.UNREACHABLE) || (each.isCall() && each.hasAttribute("cold"))) {
        return true;
      }
    }
    return false;
  }

  /** The chance that a block with two successors goes to the first. */
  public double likelihood(BasicBlock block) {
    int node = flow.number(block);
    int[] next = successors[node];
    Instruction branch = block.terminator();
    if (next.length != 2 || !branch.is(Opcode.BR)) {
      return EVEN;
    }
    double[] weights = weightsOf(branch);
    if (weights.length > 0) {
      return Math.max(COLD, Math.min(1 - COLD, weights[0] / (weights[0] + weights[1])));
    }
    boolean leaves = loops.isExit(node, next[0]);
    if (cold.get(next[0]) != cold.get(next[1])) {
      return cold.get(next[0]) ? COLD : 1 - COLD;
    }
    if (leaves != loops.isExit(node, next[1])) {
      return leaves ? LEAVES_LOOP : 1 - LEAVES_LOOP;
    }
    return branch.operand(0) instanceof Instruction test && test.is(Opcode.ICMP)
        ? chanceOf(test)
        : EVEN;
  }

  /** Values are seldom equal, and seldom negative. */
  private static double chanceOf(Instruction test) {
    boolean isSign =
        test.operand(1) instanceof Constant.Int bound && (bound.isZero() || bound.isAllOnes());
    return switch (test.predicate()) {
      case EQ -> UNUSUAL;
      case NE -> 1 - UNUSUAL;
      case SLT, SLE -> isSign ? UNUSUAL : EVEN;
      case SGT, SGE -> isSign ? 1 - UNUSUAL : EVEN;
      default -> EVEN;
    };
  }

  /** A positive weight for each successor; or none, if the profile is missing or does not fit. */
  public static double[] weightsOf(Instruction terminator) {
    Metadata.Node profile = terminator.metadata().get(PROFILE);
    if (profile == null || !WEIGHTS.equals(profile.text(0))) {
      return new double[0];
    }
    double[] weights = new double[profile.elements().size()];
    int count = 0;
    for (int at = 1; at < weights.length; at++) {
      if (profile.constant(at) instanceof Constant.Int weight) {
        weights[count++] = Math.max(COLD, Math.min(weight.value().doubleValue(), Long.MAX_VALUE));
      }
    }
    return Arrays.copyOf(weights, count == terminator.block().successors().size() ? count : 0);
  }

  /** Gives a conditional branch a profile. The weights are positive. */
  public static void setWeights(Instruction branch, double first, double second) {
    long whole = 1 << 20;
    long part = Math.round(whole * first / (first + second));
    branch.setMetadata(
        PROFILE,
        new Metadata.Node(
            new Metadata.Text(WEIGHTS),
            new Metadata.Literal(Constant.Int.of(Type.I32, part)),
            new Metadata.Literal(Constant.Int.of(Type.I32, whole - part))));
  }
}
