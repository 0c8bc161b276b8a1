package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.dwarf.FrameState;
import dev.jtblgen.codegen.spi.Implicit;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.OperandType;
import dev.jtblgen.mc.machine.InterruptHandler;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.select.Operation;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Builds the prologue and the epilogue. Pushes come first. If registers are also saved by stores, a
 * large frame is allocated in two steps, so that the registers are saved at short offsets and can
 * then serve as temporaries for the long adjustment.
 */
final class Prologue {
  /**
   * What one function's frame is made of.
   *
   * @param size all that the prologue takes from the stack
   * @param base the register that is set to the bottom of the frame, if the stack pointer is not
   * @param isDynamic whether the function itself moves the stack pointer
   */
  record Shape(
      FrameKind kind, SaveArea area, long size, Optional<Register> base, boolean isDynamic) {}

  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final Cells cells;
  private final Pushes pushes;
  private final Shape shape;
  private final SaveArea area;
  private final Register stack;
  private final int bias;

  /** The bytes between the frame and the caller's stack pointer. */
  private final long above;

  /** The depth that the stack pointer has while registers are stored. */
  private final long firstStep;

  /** Whether the base is computed first and then copied, as the stack pointer takes no sums. */
  private final boolean movesBaseFirst;

  Prologue(MachineDescription machine, RegisterRoles roles, Snippets snippets, Shape shape) {
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    this.cells = snippets.cells();
    this.pushes = new Pushes(machine, roles, snippets.instructions());
    this.shape = shape;
    this.area = shape.area();
    this.stack = machine.stackPointer();
    this.bias = machine.frame().stackBias();
    this.above = shape.kind().above(machine);
    boolean isPlain = !machine.frame().hasBackChain();
    this.firstStep = area.stored().isEmpty() || !isPlain || isSmall() ? shape.size() : area.bytes();
    this.movesBaseFirst =
        shape.base().isPresent()
            && isPlain
            && area.stored().isEmpty()
            && snippets.add(stack, stack, -machine.stackAlignment(), List.of()).isEmpty();
  }

  private boolean isSmall() {
    long rest = shape.size() - area.pushedBytes();
    return snippets.add(stack, stack, -rest, List.of()).isPresent()
        && snippets.add(stack, stack, rest, List.of()).isPresent()
        && snippets
            .store(roles.general().get(0), machine.pointer(), stack, shape.size(), List.of())
            .isPresent();
  }

  FrameState onEntry() {
    return new FrameState(stack, FrameKind.pushedByCall(machine), Map.of());
  }

  FrameCode entry(BitSet unprotected, BitSet passing) {
    BitSet free = Cells.without(unprotected, passing);
    FrameCode code = new FrameCode(cells, onEntry());
    code.add(stated(InterruptHandler::entry));
    code.leaves(stack, above);
    code.add(moveStack(-area.variadicBytes(), free));
    code.leaves(stack, above + area.variadicBytes());
    for (Pushes.Group group : area.groups()) {
      code.add(pushes.push(group));
      code.leaves(stack, code.state().offset() + group.bytes());
      group.registers().forEach(each -> code.saves(each, placeOf(each)));
      free.or(Cells.without(cells.of(group.registers()), passing));
    }
    Optional<Register> chain = shape.kind().chainPointer();
    if (chain.isPresent() && !area.stored().contains(chain.get())) {
      code.add(setChain(chain.get(), area.pushedBytes(), free));
    }
    long rest = firstStep - area.pushedBytes();
    if (movesBaseFirst) {
      code.add(snippets.add(shape.base().orElseThrow(), stack, -rest, offer(free)));
      code.leaves(shape.base().get(), above + firstStep);
      if (rest > 0) {
        code.add(snippets.add(stack, shape.base().get(), 0, offer(withoutBase(free))));
      }
      return code;
    }
    code.add(machine.frame().hasBackChain() ? pushFrame(rest, free) : moveStack(-rest, free));
    code.leaves(stack, above + firstStep);
    for (Register register : area.stored()) {
      code.add(
          snippets.store(register, roles.typeOf(register), stack, slotOf(register), offer(free)));
      code.saves(register, placeOf(register));
      free.or(Cells.without(cells.of(register), passing));
    }
    if (chain.isPresent() && area.stored().contains(chain.get())) {
      code.add(setChain(chain.get(), firstStep, free));
    }
    code.add(moveStack(firstStep - shape.size(), free));
    code.leaves(stack, above + shape.size());
    if (shape.base().isPresent()) {
      code.add(snippets.add(shape.base().get(), stack, 0, offer(free)));
      code.leaves(shape.base().get(), above + shape.size());
    }
    return code;
  }

  /** Points the register at the frame record, after which it is no longer free. */
  private Optional<List<MachineInstruction>> setChain(Register chain, long depth, BitSet free) {
    free.andNot(cells.of(chain));
    long record = depth - area.depthOf(chain) + bias;
    return snippets.add(
        chain, stack, record + machine.frame().frameRecordOffset().getAsInt(), offer(free));
  }

  /** Moves the stack pointer down, and stores the back chain. */
  private Optional<List<MachineInstruction>> pushFrame(long bytes, BitSet free) {
    if (bytes == 0) {
      return Optional.of(List.of());
    }
    // These instructions store the current stack pointer, which after a push is not the caller's.
    for (Opcode opcode :
        area.pushedBytes() == 0 ? machine.frame().pushFrame() : List.<Opcode>of()) {
      OperandType type = snippets.instructions().describe(opcode).operands().get(0).type();
      if (type instanceof OperandType.Immediate immediate
          && immediate.range().map(range -> range.contains(-bytes)).orElse(true)) {
        return Optional.of(
            List.of(MachineInstruction.of(opcode, new MachineOperand.Immediate(-bytes))));
      }
      RegisterClass required = type.requiredClass();
      for (Register amount : offer(free)) {
        if (required != null && roles.registers().contains(required, amount)) {
          return Snippets.joined(
              List.of(
                  snippets.constant(amount, -bytes, offer(free)),
                  Optional.of(
                      List.of(MachineInstruction.of(opcode, new PhysicalRegister(amount))))));
        }
      }
    }
    return Snippets.joined(
        List.of(
            moveStack(-bytes, free),
            snippets.storeAddress(stack, shape.size() + above, bias, offer(free))));
  }

  /** The code that takes the place of a return or a tail call. */
  FrameCode exit(MachineInstruction last, FrameState body, BitSet unprotected) {
    BitSet free = Cells.union(unprotected, cells.of(area.stored()));
    area.groups().forEach(group -> free.or(cells.of(group.registers())));
    free.andNot(cells.readBy(last));
    FrameCode code = new FrameCode(cells, body);
    release(code, free);
    long left = area.variadicBytes();
    for (int at = area.groups().size() - 1; at >= 0; at--) {
      Pushes.Group group = area.groups().get(at);
      if (at == 0 && left == 0 && isPlainReturn(last) && pushes.popAndReturn(group).isPresent()) {
        code.add(pushes.popAndReturn(group));
        return code;
      }
      long depth = code.state().offset() - group.bytes();
      if (pushes.pop(group).isPresent()) {
        code.add(pushes.pop(group));
      } else {
        Register link = group.registers().get(0);
        long offset = group.bytes() - group.bytesEach() + bias;
        code.add(snippets.load(link, machine.pointer(), stack, offset, offer(free)));
        code.add(pushes.popBelowLink(group));
        left += group.bytesEach();
        depth += group.bytesEach();
      }
      code.leaves(stack, depth);
      code.restores(group.registers());
      free.andNot(cells.of(group.registers()));
    }
    code.add(moveStack(left, free));
    code.leaves(stack, above);
    code.add(stated(InterruptHandler::exit));
    if (shape.kind().handler().flatMap(InterruptHandler::exit).isPresent()) {
      code.leaves(stack, FrameKind.pushedByCall(machine));
    }
    code.add(
        shape.kind().handler().flatMap(InterruptHandler::returnInstruction).isPresent()
            ? stated(InterruptHandler::returnInstruction)
            : Optional.of(List.of(last)));
    return code;
  }

  /** Undoes what came after the pushes. */
  private void release(FrameCode code, BitSet free) {
    long rest = firstStep - area.pushedBytes();
    if (movesBaseFirst) {
      Register base = shape.base().orElseThrow();
      if (rest > 0 || shape.isDynamic()) {
        code.add(snippets.add(base, base, rest, offer(free)));
        code.leaves(base, above + area.pushedBytes());
        code.add(snippets.add(stack, base, 0, offer(withoutBase(free))));
      }
      code.leaves(stack, above + area.pushedBytes());
      return;
    }
    if (shape.isDynamic()) {
      code.add(snippets.add(stack, shape.base().orElseThrow(), 0, offer(withoutBase(free))));
    }
    code.leaves(stack, above + shape.size());
    code.add(moveStack(shape.size() - firstStep, free));
    code.leaves(stack, above + firstStep);
    for (int at = area.stored().size() - 1; at >= 0; at--) {
      Register register = area.stored().get(at);
      free.andNot(cells.of(register));
      code.add(
          snippets.load(register, roles.typeOf(register), stack, slotOf(register), offer(free)));
      code.restores(List.of(register));
    }
    code.add(moveStack(rest, free));
    code.leaves(stack, above + area.pushedBytes());
  }

  private boolean isPlainReturn(MachineInstruction last) {
    List<MachineOperand> own =
        last.operands().stream().filter(it -> !(it instanceof Implicit)).toList();
    return snippets.plainReturn().equals(List.of(last.withOperands(own)))
        && shape
            .kind()
            .handler()
            .filter(it -> it.exit().isPresent() || it.returnInstruction().isPresent())
            .isEmpty();
  }

  private Optional<List<MachineInstruction>> stated(
      Function<InterruptHandler, Optional<Opcode>> field) {
    return Optional.of(
        shape.kind().handler().flatMap(field).map(MachineInstruction::of).stream().toList());
  }

  /** Where a register is saved, from the caller's stack pointer. */
  private long placeOf(Register register) {
    return bias - above - area.depthOf(register);
  }

  private long slotOf(Register register) {
    return firstStep - area.depthOf(register) + bias;
  }

  private Optional<List<MachineInstruction>> moveStack(long bytes, BitSet free) {
    Optional<List<MachineInstruction>> plain = snippets.add(stack, stack, bytes, offer(free));
    if (plain.isPresent() || bytes > 0) {
      return plain;
    }
    List<Register> general = roles.general();
    List<Register> usable =
        general.stream()
            .filter(it -> snippets.add(it, it, -bytes, List.of()).isPresent())
            .limit(2)
            .toList();
    return general.stream()
        .filter(keeper -> usable.size() == 2 && cells.isIn(keeper, free))
        .flatMap(keeper -> lowerStack(-bytes, keeper, usable).stream())
        .findFirst();
  }

  /**
   * Subtracts from the stack pointer when only one register is free, but the pointer and the number
   * each need one. The number is added to a live register, and is subtracted from it afterwards.
   */
  private Optional<List<MachineInstruction>> lowerStack(
      long bytes, Register keeper, List<Register> usable) {
    Register sum = usable.get(usable.get(1).equals(keeper) ? 1 : 0);
    Register live = usable.get(usable.get(1).equals(keeper) ? 0 : 1);
    return Snippets.joined(
        List.of(
            snippets.add(keeper, sum, 0, List.of()),
            snippets.add(sum, stack, 0, List.of()),
            snippets.combine(Operation.ADD, sum, live),
            snippets.add(live, live, bytes, List.of()),
            snippets.combine(Operation.SUB, sum, live),
            snippets.add(stack, sum, 0, List.of()),
            snippets.constant(sum, bytes, List.of()),
            snippets.combine(Operation.SUB, live, sum),
            snippets.add(sum, keeper, 0, List.of())));
  }

  private BitSet withoutBase(BitSet free) {
    return Cells.without(free, cells.of(shape.base().stream().toList()));
  }

  private List<Register> offer(BitSet free) {
    return cells.allocatableIn(free);
  }
}
