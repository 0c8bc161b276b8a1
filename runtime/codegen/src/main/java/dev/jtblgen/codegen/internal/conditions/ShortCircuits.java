package dev.jtblgen.codegen.internal.conditions;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits a branch into two branches if it tests a conjunction, a disjunction or a two-word integer.
 */
final class ShortCircuits {
  /** {@code first} decides alone if it equals {@code isOr}. */
  private record Parts(boolean isOr, Value first, Value second) {}

  /** The width of the comparisons that are done word by word; 0 for none. */
  private final int wideBits;

  private final Deque<Instruction> pending = new ArrayDeque<>();

  private ShortCircuits(int wideBits) {
    this.wideBits = wideBits;
  }

  static void run(IrFunction function, int wideBits) {
    ShortCircuits pass = new ShortCircuits(wideBits);
    pass.pending.addAll(function.instructions(Opcode.BR));
    while (!pass.pending.isEmpty()) {
      pass.visit(pass.pending.pop());
    }
  }

  private void visit(Instruction branch) {
    if (branch.operandCount() == 1
        || branch.operand(1).equals(branch.operand(2))
        || !(branch.operand(0) instanceof Instruction test)
        || test.useCount() != 1
        || !isNear(test.block(), branch.block())) {
      return;
    }
    if (test.is(Opcode.FREEZE)) {
      // Lowering treats every value as frozen.
      test.replaceWith(test.operand(0));
      pending.push(branch);
      return;
    }
    if (test.is(Opcode.XOR) && test.operand(1).equals(Constant.TRUE)) {
      Value ifTrue = branch.operand(1);
      branch.setOperand(1, branch.operand(2));
      branch.setOperand(2, ifTrue);
      branch.setMetadata("prof", null);
      test.replaceWith(test.operand(0));
      pending.push(branch);
      return;
    }
    Parts parts = test.is(Opcode.ICMP) ? byWords(test) : partsOf(test);
    if (parts != null) {
      split(branch, test, parts);
    }
  }

  /** A test that was made further away, as before a loop, is cheaper to keep than to repeat. */
  private static boolean isNear(BasicBlock test, BasicBlock branch) {
    return test.equals(branch)
        || (branch.hasOnePredecessor() && branch.predecessors().contains(test));
  }

  private static @Nullable Parts partsOf(Instruction test) {
    if (test.is(Opcode.AND) || test.is(Opcode.OR)) {
      return new Parts(test.is(Opcode.OR), test.operand(0), test.operand(1));
    }
    if (test.is(Opcode.SELECT) && test.operand(1).equals(Constant.TRUE)) {
      return new Parts(true, test.operand(0), test.operand(2));
    }
    return test.is(Opcode.SELECT) && test.operand(2).equals(Constant.FALSE)
        ? new Parts(false, test.operand(0), test.operand(1))
        : null;
  }

  private @Nullable Parts byWords(Instruction test) {
    Predicate predicate = test.predicate();
    Value left = test.operand(0);
    Value right = test.operand(1);
    if (!(left.type() instanceof Type.Int type)
        || type.bits() != wideBits
        || (isExtension(left) && (isExtension(right) || right instanceof Constant))
        || (right instanceof Constant.Int bound && needsOneBranch(predicate, bound))) {
      return null;
    }
    IrBuilder builder = IrBuilder.before(test);
    Type word = new Type.Int(wideBits / 2);
    Value leftLow = builder.resize(left, word, false);
    Value rightLow = builder.resize(right, word, false);
    Value leftHigh = highHalf(builder, left, word);
    Value rightHigh = highHalf(builder, right, word);
    if (predicate == Predicate.EQ || predicate == Predicate.NE) {
      return new Parts(
          predicate == Predicate.NE,
          builder.compare(predicate, leftLow, rightLow),
          builder.compare(predicate, leftHigh, rightHigh));
    }
    Predicate strict =
        switch (predicate) {
          case SLE -> Predicate.SLT;
          case SGE -> Predicate.SGT;
          case ULE -> Predicate.ULT;
          case UGE -> Predicate.UGT;
          default -> predicate;
        };
    Predicate unsigned =
        switch (predicate) {
          case SLE -> Predicate.ULE;
          case SGE -> Predicate.UGE;
          case SLT -> Predicate.ULT;
          case SGT -> Predicate.UGT;
          default -> predicate;
        };
    return new Parts(
        true,
        builder.compare(strict, leftHigh, rightHigh),
        builder.binary(
            Opcode.AND,
            builder.compare(Predicate.EQ, leftHigh, rightHigh),
            builder.compare(unsigned, leftLow, rightLow)));
  }

  private boolean needsOneBranch(Predicate predicate, Constant.Int bound) {
    return switch (predicate) {
      case EQ, NE -> bound.isZero();
      case SLT, SGE, ULT, UGE -> bound.isZero() || bound.value().getLowestSetBit() >= wideBits / 2;
      default -> bound.value().not().getLowestSetBit() >= wideBits / 2;
    };
  }

  private static boolean isExtension(Value value) {
    return value instanceof Instruction cast && (cast.is(Opcode.ZEXT) || cast.is(Opcode.SEXT));
  }

  private Value highHalf(IrBuilder builder, Value value, Type word) {
    Value amount = Constant.integer(value.type(), wideBits / 2);
    return builder.resize(builder.binary(Opcode.LSHR, value, amount), word, false);
  }

  private void split(Instruction branch, Instruction test, Parts parts) {
    BasicBlock start = branch.block();
    List<BasicBlock> targets = start.successors();
    BasicBlock shared = targets.get(parts.isOr() ? 0 : 1);
    BasicBlock rest = start.splitAt(branch, "condition.rest");
    branch.setOperand(0, parts.second());
    IrBuilder builder = new IrBuilder(start);
    builder.setPosition(branch.position());
    Instruction early =
        builder.branch(parts.first(), parts.isOr() ? shared : rest, parts.isOr() ? rest : shared);
    early.setMetadata("prof", branch.metadata().get("prof"));
    test.erase();
    for (Instruction phi : shared.phis()) {
      phi.addIncoming(phi.incomingValueFor(rest), start);
    }
    Sinking.moveBefore(Sinking.exclusive(early, use -> use.user().equals(branch)), branch);
    pending.push(branch);
    pending.push(early);
  }
}
