package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.mc.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites inner loops so that selection finds post-increments and pre-increments: each pointer's
 * increment is moved next to an access.
 */
public final class PointerInductions {
  /** Says which accesses can add a step to their pointer, before or after they use it. */
  public interface Target {
    boolean covers(boolean isBefore, boolean isStore, ValueType type, long step);
  }

  private static final int WIDEST_STEP = 15;

  private final InnerLoop loop;
  private final DataLayout layout;
  private final Target target;

  /** The loads and stores that each iteration makes, in order. */
  private final List<Instruction> accesses;

  /** A pointer that moves by a constant number of bytes in each iteration, and the sum. */
  private record Induction(Instruction phi, Instruction next, long step) {}

  private PointerInductions(InnerLoop loop, DataLayout layout, Target target) {
    this.loop = loop;
    this.layout = layout;
    this.target = target;
    this.accesses =
        loop.spine().stream()
            .flatMap(block -> block.instructions().stream())
            .filter(each -> each.is(Opcode.LOAD) || each.is(Opcode.STORE))
            .toList();
  }

  public static void run(IrFunction function, DataLayout layout, Target target) {
    List<InnerLoop> loops = InnerLoop.in(ControlFlow.of(function));
    for (InnerLoop loop : loops) {
      PointerInductions walks = new PointerInductions(loop, layout, target);
      walks.inductions().forEach(walks::placeStep);
      loop.header().phis().forEach(walks::hoistStride);
    }
    if (!loops.isEmpty()) {
      DeadCode.remove(function);
    }
  }

  private List<Induction> inductions() {
    List<Induction> found = new ArrayList<>();
    for (Instruction phi : loop.header().phis()) {
      if (phi.incomingValueFor(loop.latch()) instanceof Instruction next
          && next.is(Opcode.GETELEMENTPTR)
          && next.operand(0).equals(phi)) {
        OptionalLong step = Addresses.step(next, layout);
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
        && test.uses().get(0).user().equals(loop.latch().terminator())
        && !loop.blocks().containsAll(loop.latch().successors());
  }

  /** Puts a pointer's step after its last access, or else before its first. */
  private void placeStep(Induction pointer) {
    List<Instruction> own =
        accesses.stream().filter(each -> each.pointer().equals(pointer.phi())).toList();
    if (own.isEmpty()) {
      return;
    }
    Instruction last = own.get(own.size() - 1);
    if (own.stream().anyMatch(each -> moves(each, false, pointer.step()))) {
      List<BasicBlock> upToLast = loop.spine().subList(0, loop.spine().indexOf(last.block()) + 1);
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
    return access.block().equals(loop.header()) && moves(access, true, step);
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
    Value start = pointer.phi().incomingValueFor(loop.entry());
    early.addIncoming(offset(loop.before(), start, -pointer.step()), loop.entry());
    early.addIncoming(current, loop.latch());
    for (Instruction test : others) {
      int side = test.operand(0).equals(pointer.next()) ? 0 : 1;
      test.setOperand(1 - side, offset(loop.before(), test.operand(1 - side), -pointer.step()));
      test.setOperand(side, current);
      test.setFlags(Set.of());
    }
    pointer.phi().replaceWith(current);
  }

  /**
   * Computes before the loop the bytes of a step that is no constant, so an access can add them.
   */
  private void hoistStride(Instruction phi) {
    if (phi.incomingValueFor(loop.latch()) instanceof Instruction next
        && next.is(Opcode.GETELEMENTPTR)
        && next.type() instanceof Type.Pointer pointer
        && next.operandCount() == 2
        && next.operand(0).equals(phi)
        && !(next.operand(1) instanceof Constant)
        && loop.isInvariant(next.operand(1))) {
      Type.Int index = layout.pointerInteger(pointer.addressSpace());
      Value size = Constant.Int.of(index, layout.allocationSize(next.elementType()));
      IrBuilder before = loop.before();
      next.setOperand(
          1, before.binary(Opcode.MUL, before.resize(next.operand(1), index, true), size));
      next.setElementType(Type.I8);
    }
  }

  private boolean moves(Instruction access, boolean isBefore, long step) {
    ValueType memory = typeOf(access, layout);
    return memory != null && target.covers(isBefore, access.is(Opcode.STORE), memory, step);
  }

  /** What an access moves, if that is a scalar of a usual size. */
  public static @Nullable ValueType typeOf(Instruction access, DataLayout layout) {
    Type type = access.accessType();
    if (!(type instanceof Type.Int
        || type instanceof Type.Pointer
        || type instanceof Type.Floating)) {
      return null;
    }
    int bits = (int) layout.sizeInBits(type);
    return bits < Byte.SIZE || bits > Long.SIZE || Integer.bitCount(bits) != 1
        ? null
        : ValueType.named((type instanceof Type.Floating ? "f" : "i") + bits);
  }

  private Instruction offset(IrBuilder builder, Value pointer, long bytes) {
    Type.Int index = layout.pointerInteger(((Type.Pointer) pointer.type()).addressSpace());
    return builder.getElementPointer(Type.I8, pointer, Constant.Int.of(index, bytes));
  }
}
