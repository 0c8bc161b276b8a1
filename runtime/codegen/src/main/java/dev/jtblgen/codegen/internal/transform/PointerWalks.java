package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrBuilder;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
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
 * Gives inner loops the shape in which selection finds post-increments and pre-increments. An
 * address {@code &a[i]} becomes a pointer of its own, which may replace the counter in the loop's
 * test, and each pointer's step goes beside an access.
 */
public final class PointerWalks {
  /** Says which accesses can add a step to their pointer, before or after they use it. */
  public interface Target {
    boolean covers(boolean isBefore, boolean isStore, ValueType type, long step);
  }

  /** More would take registers that a small machine lacks. */
  private static final int MOST_NEW_POINTERS = 3;

  private static final int WIDEST_STEP = 15;

  private final InnerLoop loop;
  private final DataLayout layout;
  private final Target target;
  private int newPointers;

  /** A phi that adds a constant in each iteration, and the sum. A pointer's step is in bytes. */
  private record Induction(Instruction phi, Instruction next, long step) {}

  /** A pointer that replaces {@code address}, whose operand {@code at} was an induction. */
  private record Walk(Induction pointer, Instruction address, int at, long scale) {}

  private PointerWalks(InnerLoop loop, DataLayout layout, Target target) {
    this.loop = loop;
    this.layout = layout;
    this.target = target;
  }

  public static void run(IrFunction function, DataLayout layout, Target target) {
    List<InnerLoop> loops = InnerLoop.in(ControlFlow.of(function));
    for (InnerLoop loop : loops) {
      PointerWalks walks = new PointerWalks(loop, layout, target);
      walks.inductions(false).forEach(walks::reduce);
      walks.inductions(true).forEach(walks::placeStep);
    }
    if (!loops.isEmpty()) {
      DeadCode.remove(function);
    }
  }

  private List<Induction> inductions(boolean ofPointers) {
    List<Induction> found = new ArrayList<>();
    for (Instruction phi : loop.header().phis()) {
      if (phi.incomingValueFor(loop.latch()) instanceof Instruction next
          && next.is(ofPointers ? Opcode.GETELEMENTPTR : Opcode.ADD)
          && next.operand(0).equals(phi)) {
        OptionalLong step = ofPointers ? Addresses.step(next, layout) : OptionalLong.empty();
        if (!ofPointers && next.operand(1) instanceof Constant.Int number) {
          step = OptionalLong.of(number.signedLong());
        }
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

  /** Replaces the addresses that a counter indexes. */
  private void reduce(Induction counter) {
    List<Use> uses = new ArrayList<>(counter.phi().uses());
    uses.addAll(counter.next().uses());
    List<Walk> walks = new ArrayList<>();
    for (Use use : uses) {
      Walk walk = newPointers < MOST_NEW_POINTERS ? walk(counter, use.user(), use.index()) : null;
      if (walk != null) {
        walks.add(walk);
        newPointers++;
      }
    }
    Instruction test = onlyTest(counter, walks.stream().map(Walk::address).toList());
    for (Walk walk : walks) {
      if (test != null && replaceTest(test, counter, walk)) {
        test = null;
      }
      walk.address().erase();
    }
  }

  private @Nullable Walk walk(Induction counter, Instruction address, int at) {
    if (!address.is(Opcode.GETELEMENTPTR)
        || loop.isInvariant(address)
        || !(address.type() instanceof Type.Pointer pointer)
        || !counter.phi().type().equals(layout.pointerInteger(pointer.addressSpace()))
        || address.operands().stream().filter(each -> !loop.isInvariant(each)).count() != 1) {
      return null;
    }
    long scale = scaleOf(address, at);
    long step = scale * counter.step();
    if (!isSmall(scale) || !isSmall(step)) {
      return null;
    }
    if (accessesAt(address).stream()
        .noneMatch(each -> moves(each, false, step) || isBiased(each, step))) {
      return null;
    }
    Instruction phi = IrBuilder.before(loop.header().first()).phi(pointer);
    Instruction next = offset(IrBuilder.before(loop.latch().terminator()), phi, step);
    Value start = indexedBy(address, at, counter.phi().incomingValueFor(loop.entry()));
    boolean isAhead = address.operand(at).equals(counter.next());
    phi.addIncoming(isAhead ? offset(loop.before(), start, step) : start, loop.entry());
    phi.addIncoming(next, loop.latch());
    address.replaceAllUsesWith(phi);
    return new Walk(new Induction(phi, next, step), address, at, scale);
  }

  /** The bytes by which an address grows with one of its indices. */
  private long scaleOf(Instruction address, int at) {
    Type type = address.elementType();
    for (int each = 2; each <= at; each++) {
      boolean isField = type instanceof Type.Struct;
      type =
          Types.member(type, isField ? ((Constant.Int) address.operand(each)).unsignedLong() : 0);
    }
    return layout.allocationSize(type);
  }

  /** The address with another index, computed before the loop. It may lie outside the object. */
  private Instruction indexedBy(Instruction address, int at, Value index) {
    List<Value> operands = new ArrayList<>(address.operands());
    operands.set(at, index);
    Instruction copy = loop.before().insert(address.copy(address.type(), operands));
    copy.setFlags(Set.of());
    return copy;
  }

  /** The latch's test for equality with a bound, if nothing else needs an induction. */
  private @Nullable Instruction onlyTest(Induction induction, List<Instruction> ignored) {
    List<Instruction> users = new ArrayList<>();
    induction.phi().uses().forEach(use -> users.add(use.user()));
    induction.next().uses().forEach(use -> users.add(use.user()));
    users.removeAll(List.of(induction.phi(), induction.next()));
    users.removeAll(ignored);
    return users.size() == 1 && isExitTest(users.get(0)) ? users.get(0) : null;
  }

  private boolean isExitTest(Instruction test) {
    return test.is(Opcode.ICMP)
        && (test.predicate() == Predicate.EQ || test.predicate() == Predicate.NE)
        && loop.isInvariant(test.operand(0)) != loop.isInvariant(test.operand(1))
        && test.useCount() == 1
        && test.uses().get(0).user().equals(loop.latch().terminator())
        && !loop.blocks().containsAll(loop.latch().successors());
  }

  private boolean replaceTest(Instruction test, Induction counter, Walk walk) {
    int side = loop.isInvariant(test.operand(0)) ? 1 : 0;
    boolean isSame = test.operand(side).equals(walk.address().operand(walk.at()));
    // An even scale maps several bounds to one address, but then all except one leave the object.
    boolean isExact =
        walk.scale() % 2 != 0 || (walk.address().has(Flag.INBOUNDS) && loop.endsOnlyAtLatch());
    if (!isExact || !(isSame || test.operand(side).equals(counter.next()))) {
      return false;
    }
    test.setOperand(1 - side, indexedBy(walk.address(), walk.at(), test.operand(1 - side)));
    test.setOperand(side, isSame ? walk.pointer().phi() : walk.pointer().next());
    test.setFlags(Set.of());
    test.moveBefore(loop.latch().terminator());
    return true;
  }

  /** Puts a pointer's step after its last access, or else before its first. */
  private void placeStep(Induction pointer) {
    List<Instruction> accesses = accessesAt(pointer.phi());
    if (accesses.isEmpty()) {
      return;
    }
    Instruction last = accesses.get(accesses.size() - 1);
    if (accesses.stream().anyMatch(each -> moves(each, false, pointer.step()))) {
      List<BasicBlock> upToLast = loop.spine().subList(0, loop.spine().indexOf(last.block()) + 1);
      if (!upToLast.contains(pointer.next().block())
          && pointer.phi().uses().stream()
              .map(Use::user)
              .allMatch(user -> user.equals(pointer.next()) || upToLast.contains(user.block()))) {
        pointer.next().moveBefore(last.block().terminator());
      }
    } else if (isBiased(accesses.get(0), pointer.step())) {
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

  /** The loads and stores at an address that each iteration makes, in order. */
  private List<Instruction> accessesAt(Instruction address) {
    List<Instruction> found = new ArrayList<>();
    for (BasicBlock block : loop.spine()) {
      for (Instruction each : block.instructions()) {
        if ((each.is(Opcode.LOAD) || each.is(Opcode.STORE)) && each.pointer().equals(address)) {
          found.add(each);
        }
      }
    }
    return found;
  }

  private boolean moves(Instruction access, boolean isBefore, long step) {
    Type type = access.accessType();
    if (!(type instanceof Type.Int
        || type instanceof Type.Pointer
        || type instanceof Type.Floating)) {
      return false;
    }
    int bits = (int) layout.sizeInBits(type);
    if (bits < Byte.SIZE || bits > Long.SIZE || Integer.bitCount(bits) != 1) {
      return false;
    }
    ValueType memory = ValueType.named((type instanceof Type.Floating ? "f" : "i") + bits);
    return target.covers(isBefore, access.is(Opcode.STORE), memory, step);
  }

  private Instruction offset(IrBuilder builder, Value pointer, long bytes) {
    Type.Int index = layout.pointerInteger(((Type.Pointer) pointer.type()).addressSpace());
    return builder.getElementPointer(Type.I8, pointer, Constant.Int.of(index, bytes));
  }
}
