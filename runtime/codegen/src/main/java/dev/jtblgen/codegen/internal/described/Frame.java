package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.codegen.spi.SpillCode;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The frame of one attempt to compile a function: its addresses, spills, prologue and epilogue. */
final class Frame implements SpillCode {
  private final IrFunction function;
  private final FramePlan plan;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final List<Register> scratch;
  private final Optional<Register> framePointer;
  private final List<Long> slots = new ArrayList<>();
  private final Set<Register> passing = new HashSet<>();

  /** The spill code so far. A long function asks for the same again and again. */
  private final Map<List<Object>, List<MachineInstruction>> spills = new HashMap<>();

  private long outgoing;
  private long variadicBytes;
  private long spillBytes;
  private long localsEnd;
  private boolean hasCalls;
  private boolean hasIncoming;
  private boolean lacksScratch;

  Frame(
      IrFunction function,
      FramePlan plan,
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets) {
    this.function = function;
    this.plan = plan;
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    List<Register> spare = roles.spare();
    this.framePointer =
        function.instructions(Opcode.ALLOCA, Opcode.CALL).stream()
            .filter(Frame::movesStackPointer)
            .findFirst()
            .map(cause -> takeFramePointer(spare, cause));
    if (plan.scratchCount() > spare.size()) {
      throw new IrException(
          function.position(),
          "the frame of '"
              + function.name()
              + "' needs a number that no instruction holds, and no register is free to compute it;"
              + " the target needs one more that is not callee-saved and passes no argument");
    }
    this.scratch = spare.subList(0, plan.scratchCount());
  }

  private static boolean movesStackPointer(Instruction instruction) {
    return instruction.is(Opcode.ALLOCA)
        ? !Allocas.isInFrame(instruction)
        : instruction.intrinsicFamily().equals("stackrestore");
  }

  private Register takeFramePointer(List<Register> spare, Instruction cause) {
    if (spare.isEmpty() || !roles.isPreserved(spare.get(spare.size() - 1))) {
      throw new IrException(
          cause.position(),
          "this needs a frame pointer, and the target has no callee-saved register");
    }
    return spare.remove(spare.size() - 1);
  }

  FramePlan plan() {
    return plan;
  }

  /** Whether the stack pointer moves while the function runs. */
  boolean isDynamic() {
    return framePointer.isPresent();
  }

  /** The register that points at the bottom of the fixed frame. */
  Register base() {
    return framePointer.orElse(machine.stackPointer());
  }

  /** The offset of the caller's first argument on the stack. */
  long incomingOffset() {
    hasIncoming = true;
    return plan.size() + returnAddressBytes();
  }

  private long returnAddressBytes() {
    return machine.linkRegister().isPresent() ? 0 : machine.pointer().bytes();
  }

  void noteCall(long stackBytes) {
    hasCalls = true;
    outgoing = Math.max(outgoing, aligned(stackBytes));
  }

  /** Notes a register that holds an argument on entry, or the result on return. */
  void notePassing(Register register) {
    passing.add(register);
    passing.addAll(roles.registers().aliases(register));
  }

  void noteVariadicRegisters(long bytes) {
    variadicBytes = bytes;
  }

  private long aligned(long bytes) {
    return Alignments.roundUp(bytes, machine.stackAlignment());
  }

  AllocationOptions allocationOptions(MachineFunction selected) {
    localsEnd =
        Math.max(selected.frame().size() + plan.alignment(), plan.outgoing() + plan.spills());
    Set<Register> reserved = new HashSet<>(machine.reserved());
    reserved.addAll(setAside());
    return AllocationOptions.NONE
        .spillingWith(this)
        .reserving(reserved)
        .withCostly(Set.copyOf(roles.calleeSaved()));
  }

  private List<Register> setAside() {
    return Stream.concat(scratch.stream(), framePointer.stream()).toList();
  }

  @Override
  public int newSlot(RegisterClass registerClass) {
    long bytes = roles.typeOf(registerClass).bytes();
    long start =
        Alignments.roundUp(
            spillBytes, Math.min(Long.highestOneBit(bytes), machine.stackAlignment()));
    spillBytes = start + bytes;
    slots.add(start + (spillBytes <= plan.spills() ? plan.outgoing() : aligned(localsEnd)));
    return slots.size() - 1;
  }

  @Override
  public List<MachineInstruction> store(int slot, Register from, RegisterClass registerClass) {
    return spills.computeIfAbsent(
        List.of("store", slot, from, registerClass),
        key ->
            orRetry(
                snippets.store(
                    from, roles.typeOf(registerClass), base(), slots.get(slot), scratch)));
  }

  @Override
  public List<MachineInstruction> reload(Register to, int slot, RegisterClass registerClass) {
    return spills.computeIfAbsent(
        List.of("load", slot, to, registerClass),
        key ->
            orRetry(
                snippets.load(to, roles.typeOf(registerClass), base(), slots.get(slot), scratch)));
  }

  private List<MachineInstruction> orRetry(Optional<List<MachineInstruction>> code) {
    lacksScratch |= code.isEmpty();
    return code.orElse(List.of());
  }

  /** Adds the prologue and the epilogues, or returns the plan to try instead. */
  Optional<FramePlan> finish(MachineFunction allocated, InstructionInfo instructions) {
    long alignment =
        allocated.frame().alignment() > machine.stackAlignment()
            ? allocated.frame().alignment()
            : 0;
    boolean spillsAreHigh = spillBytes > plan.spills();
    long lower = aligned(localsEnd) + (spillsAreHigh ? aligned(spillBytes) : 0);
    List<Register> saved = savedBy(allocated, instructions);
    Prologue prologue =
        new Prologue(machine, roles, snippets, saved, variadicBytes, hasCalls || lower > 0);
    long size = Math.max(plan.size(), prologue.upperBytes() + lower);
    if (size >> (machine.pointer().bits() - 1) != 0) {
      throw new IrException(
          function.position(), "a frame of " + size + " bytes is too large for the target");
    }
    // Before a register is given up, the slots move to where they may not need it.
    boolean movesSpills =
        lacksScratch && spillsAreHigh && localsEnd > plan.outgoing() + plan.spills();
    boolean isRight =
        outgoing <= plan.outgoing()
            && alignment <= plan.alignment()
            && (!hasIncoming || size == plan.size());
    if (isRight && !lacksScratch) {
      List<Register> free = new ArrayList<>(roles.general());
      free.removeIf(each -> roles.isPreserved(each) || passing.contains(each));
      if (prologue.insert(allocated, instructions, size, framePointer, free)) {
        return Optional.empty();
      }
      lacksScratch = true;
    }
    return Optional.of(
        new FramePlan(
            Math.max(outgoing, plan.outgoing()),
            movesSpills ? aligned(spillBytes) : plan.spills(),
            hasIncoming ? size : 0,
            Math.max(alignment, plan.alignment()),
            plan.scratchCount() + (lacksScratch && !movesSpills ? 1 : 0)));
  }

  /** The link register comes last, since moving it may take one of the others. */
  private List<Register> savedBy(MachineFunction allocated, InstructionInfo instructions) {
    Set<Register> written = new HashSet<>(setAside());
    for (MachineInstruction instruction : allocated.instructions()) {
      noteWrites(instruction, instructions, written);
      for (MachineInstruction step : instructions.steps(instruction).orElse(List.of())) {
        noteWrites(step, instructions, written);
      }
    }
    List.copyOf(written).forEach(each -> written.addAll(roles.registers().aliases(each)));
    List<Register> saved = new ArrayList<>(roles.calleeSaved());
    saved.retainAll(written);
    machine.linkRegister().filter(link -> hasCalls || written.contains(link)).ifPresent(saved::add);
    return saved;
  }

  private static void noteWrites(
      MachineInstruction instruction, InstructionInfo instructions, Set<Register> written) {
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    written.addAll(descriptor.implicitDefs());
    for (int at = 0; at < descriptor.outputCount(); at++) {
      if (instruction.operand(at) instanceof MachineOperand.PhysicalRegister physical) {
        written.add(physical.register());
      }
    }
  }
}
