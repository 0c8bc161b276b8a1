package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * Repeats an address in the blocks that use it, where that is free. Patterns fold nothing from
 * another block, and the address then needs no register on the way.
 */
final class AddressSinking {
  private AddressSinking() {}

  static void run(IrFunction function, Loops loops, Costs costs, Sums sums) {
    for (Instruction each : function.instructions()) {
      if (Sums.isIndexing(each)) {
        sinkIndexing(each, loops, costs, sums);
      } else if (each.is(Opcode.ALLOCA) && Allocas.isInFrame(each)) {
        sinkFrameAddress(each, each, 0, sums);
      }
    }
  }

  /** A base plus an index goes to the accesses that can add the two. */
  private static void sinkIndexing(Instruction address, Loops loops, Costs costs, Sums sums) {
    Type.Int type = sums.typeOf(address);
    List<Use> uses = address.uses();
    Loop loop = loops.around(address.block());
    if (type == null
        || uses.stream().allMatch(use -> use.user().block().equals(address.block()))
        || !uses.stream().allMatch(use -> Objects.equals(loops.around(use.user().block()), loop))) {
      return;
    }
    Sum sum = sums.of(address, each -> Sum.of(type, each), each -> false);
    if (sum != null
        && sum.constant() == 0
        && sum.terms().size() == 2
        && costs.isOnlyAccessed(address, List.copyOf(sum.terms().values()).get(1))) {
      for (Use use : uses) {
        use.set(
            IrBuilder.before(use.user()).insert(address.copy(address.type(), address.operands())));
      }
      address.erase();
    }
  }

  /** An address in the frame takes one instruction, as its copy to an argument's register would. */
  private static void sinkFrameAddress(
      Instruction alloca, Instruction address, long offset, Sums sums) {
    Type.Int type = sums.typeOf(address);
    if (type == null) {
      return;
    }
    for (Use use : address.uses()) {
      Instruction user = use.user();
      OptionalLong step = sums.offsetOf(user);
      if (address.equals(alloca) && step.isPresent()) {
        sinkFrameAddress(alloca, user, step.getAsLong(), sums);
      } else if (user.isCall()
          && user.intrinsicFamily().isEmpty()
          && !user.block().equals(address.block())) {
        use.set(
            IrBuilder.before(user)
                .getElementPointer(Type.I8, alloca, Constant.Int.of(type, offset)));
      }
    }
  }
}
