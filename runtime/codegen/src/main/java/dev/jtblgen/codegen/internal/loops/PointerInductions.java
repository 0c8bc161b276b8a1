package dev.jtblgen.codegen.internal.loops;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Rewrites inner loops so that selection finds post-increments and pre-increments: each pointer's
 * increment is moved next to an access.
 */
final class PointerInductions {
  private static final int WIDEST_STEP = 15;

  private final Loop loop;
  private final BasicBlock entry;
  private final BasicBlock latch;
  private final Sums sums;
  private final Costs costs;

  /** The blocks that run in each whole iteration, in order from the header to the latch. */
  private final List<BasicBlock> spine;

  /** The loads and stores that each iteration makes, in order. */
  private final List<Instruction> accesses;

  /** A pointer that moves by {@code step} bytes in each iteration, and its next value. */
  private record Induction(Instruction phi, Instruction next, long step) {}

  private PointerInductions(Loop loop, BasicBlock entry, BasicBlock latch, Sums sums, Costs costs) {
    this.loop = loop;
    this.entry = entry;
    this.latch = latch;
    this.sums = sums;
    this.costs = costs;
    this.spine = loop.ownBlocks().stream().filter(each -> loop.dominates(each, latch)).toList();
    this.accesses =
        spine.stream()
            .flatMap(block -> block.instructions().stream())
            .filter(each -> each.is(Opcode.LOAD) || each.is(Opcode.STORE))
            .toList();
  }

  /** Leaves dead instructions. */
  static void run(Loops loops, Sums sums, Costs costs) {
    for (Loop loop : loops.outerFirst()) {
      BasicBlock entry = loop.entry();
      BasicBlock latch = loop.latch();
      if (loop.isInnermost() && entry != null && latch != null && !hasInnerCycle(loop)) {
        PointerInductions pass = new PointerInductions(loop, entry, latch, sums, costs);
        pass.inductions().forEach(pass::placeStep);
        loop.header().phis().forEach(pass::hoistStride);
      }
    }
  }

  /** An irreducible cycle is no inner loop, but would also repeat an access within an iteration. */
  private static boolean hasInnerCycle(Loop loop) {
    Set<BasicBlock> earlier = new HashSet<>();
    for (BasicBlock block : loop.ownBlocks().subList(1, loop.ownBlocks().size())) {
      earlier.add(block);
      if (!Collections.disjoint(earlier, block.successors())) {
        return true;
      }
    }
    return false;
  }

  private List<Induction> inductions() {
    List<Induction> found = new ArrayList<>();
    for (Instruction phi : loop.header().phis()) {
      if (phi.incomingValueFor(latch) instanceof Instruction next
          && next.is(Opcode.GETELEMENTPTR)
          && next.operand(0).equals(phi)) {
        OptionalLong step = sums.offsetOf(next);
        if (step.isPresent() && isSmall(step.getAsLong())) {
          found.add(new Induction(phi, next, step.getAsLong()));
        }
      }
    }
    return found;
  }

  private static boolean isSmall(long step) {
    return step != 0 && step > -(1L << WIDEST_STEP) && step < 1L << WIDEST_STEP;
  }

  /** Whether this is the latch's test for equality with a bound. */
  private boolean isExitTest(Instruction test) {
    return test.is(Opcode.ICMP)
        && (test.predicate() == Predicate.EQ || test.predicate() == Predicate.NE)
        && loop.isInvariant(test.operand(0)) != loop.isInvariant(test.operand(1))
        && test.useCount() == 1
        && test.uses().get(0).user().equals(latch.terminator())
        && !latch.successors().stream().allMatch(loop::contains);
  }

  /** Puts a pointer's step after its last access, or else before its first. */
  private void placeStep(Induction pointer) {
    List<Instruction> own =
        accesses.stream().filter(each -> each.pointer().equals(pointer.phi())).toList();
    if (own.isEmpty()) {
      return;
    }
    Instruction last = own.get(own.size() - 1);
    if (own.stream()
        .anyMatch(each -> costs.advances(each, /* isBefore= */ false, pointer.step()))) {
      List<BasicBlock> upToLast = spine.subList(0, spine.indexOf(last.block()) + 1);
      if (!upToLast.contains(pointer.next().block())
          && pointer.phi().uses().stream()
              .map(Use::user)
              .allMatch(user -> user.equals(pointer.next()) || upToLast.contains(user.block()))) {
        pointer.next().moveBefore(last.block().terminator());
      }
    } else if (isBiased(own.get(0), pointer.step())) {
      bias(pointer);
    }
  }

  /** Whether an access can take its step first, from a pointer that starts one step early. */
  private boolean isBiased(Instruction access, long step) {
    return access.block().equals(loop.header())
        && costs.advances(access, /* isBefore= */ true, step);
  }

  private void bias(Induction pointer) {
    List<Instruction> others = new ArrayList<>();
    pointer.next().uses().forEach(use -> others.add(use.user()));
    others.remove(pointer.phi());
    if (!others.stream().allMatch(this::isExitTest)) {
      return;
    }
    IrBuilder top = IrBuilder.before(loop.header().firstNonPhi());
    Instruction early = IrBuilder.before(loop.header().first()).phi(pointer.phi().type());
    Instruction current = offset(top, early, pointer.step());
    Value start = pointer.phi().incomingValueFor(entry);
    early.addIncoming(offset(beforeLoop(), start, -pointer.step()), entry);
    early.addIncoming(current, latch);
    for (Instruction test : others) {
      int side = test.operand(0).equals(pointer.next()) ? 0 : 1;
      test.setOperand(1 - side, offset(beforeLoop(), test.operand(1 - side), -pointer.step()));
      test.setOperand(side, current);
      test.setFlags(Set.of());
    }
    pointer.phi().replaceWith(current);
  }

  /**
   * Computes before the loop the bytes of a step that is no constant, so an access can add them.
   */
  private void hoistStride(Instruction phi) {
    if (phi.incomingValueFor(latch) instanceof Instruction next
        && next.is(Opcode.GETELEMENTPTR)
        && next.type() instanceof Type.Pointer pointer
        && next.operandCount() == 2
        && next.operand(0).equals(phi)
        && !(next.operand(1) instanceof Constant)
        && loop.isInvariant(next.operand(1))) {
      Type.Int index = sums.layout().pointerInteger(pointer.addressSpace());
      Value size = Constant.Int.of(index, sums.layout().allocationSize(next.elementType()));
      IrBuilder before = beforeLoop();
      next.setOperand(
          1, before.binary(Opcode.MUL, before.resize(next.operand(1), index, true), size));
      next.setElementType(Type.I8);
    }
  }

  private IrBuilder beforeLoop() {
    return IrBuilder.before(entry.terminator());
  }

  private Instruction offset(IrBuilder builder, Value pointer, long bytes) {
    Type.Int index = sums.layout().pointerInteger(((Type.Pointer) pointer.type()).addressSpace());
    return builder.getElementPointer(Type.I8, pointer, Constant.Int.of(index, bytes));
  }
}
