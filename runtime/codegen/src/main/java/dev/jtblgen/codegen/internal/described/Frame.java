package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.dwarf.FrameState;
import dev.jtblgen.codegen.internal.dwarf.FrameSummary;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.transform.Allocas;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.ir.Attributes;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The frame of one attempt to compile a function: its addresses, spills, prologue and epilogue. */
final class Frame {
  private final IrFunction function;
  private final FrameKind kind;
  private final FramePlan plan;
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;
  private final Cells cells;
  private final boolean isDynamic;
  private final Optional<Register> basePointer;
  private final List<Register> scratch;
  private final Spills spills;
  private final Set<Register> results = new HashSet<>();
  private final Set<Register> passing = new HashSet<>();

  private long outgoing;
  private long variadicBytes;
  private long localsEnd;
  private boolean hasCalls;
  private boolean hasIncoming;
  private boolean lacksScratch;
  private FrameState body;

  Frame(
      IrFunction function,
      FrameKind kind,
      FramePlan plan,
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets) {
    this.function = function;
    this.kind = kind;
    this.plan = plan;
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    this.cells = snippets.cells();
    this.body = new FrameState(machine.stackPointer(), kind.above(machine), Map.of());
    List<Instruction> users = function.instructions(Opcode.ALLOCA, Opcode.CALL);
    Optional<Instruction> mover = users.stream().filter(Frame::movesStackPointer).findFirst();
    this.isDynamic = mover.isPresent() || realignsStack();
    List<Register> spare = roles.spare();
    spare.removeAll(kind.named());
    kind.chainPointer().ifPresent(chain -> spare.removeIf(each -> cells.overlap(each, chain)));
    boolean isAddressed = plan.isAddressed() || users.stream().anyMatch(it -> it.is(Opcode.ALLOCA));
    this.basePointer =
        isDynamic || (isAddressed && snippets.lacksStackAddressing())
            ? Optional.of(
                takeBase(spare, mover.map(Instruction::position).orElse(function.position())))
            : Optional.empty();
    if (plan.scratchCount() > 1) {
      spareOfAnotherBank().ifPresent(other -> spare.add(Math.min(1, spare.size()), other));
    }
    if (plan.scratchCount() > spare.size()) {
      throw new IrException(
          function.position(),
          "the frame of '"
              + function.name()
              + "' needs a number that no instruction holds, and no register is free to compute it;"
              + " the target needs one more that is not callee-saved and passes no argument");
    }
    this.scratch = spare.subList(0, plan.scratchCount());
    this.spills =
        new Spills(
            machine,
            roles,
            snippets,
            base(),
            end -> bias() + (end <= plan.spills() ? plan.outgoing() : aligned(localsEnd)));
  }

  /**
   * A spare register of another bank, since an address register may reach memory only through a
   * data register, or the reverse.
   */
  private Optional<Register> spareOfAnotherBank() {
    BitSet taken = Cells.union(cells.of(roles.general()), cells.of(kind.named()));
    taken.or(cells.of(machine.frame().framePointer().stream().toList()));
    return cells.allocatable().stream()
        .filter(each -> roles.typeOf(each).equals(machine.pointer()) && roles.isDispensable(each))
        .filter(each -> !cells.touches(each, taken))
        .min(Comparator.comparing(roles::isPreserved));
  }

  private static boolean movesStackPointer(Instruction instruction) {
    return instruction.is(Opcode.ALLOCA)
        ? !Allocas.isInFrame(instruction)
        : instruction.intrinsicFamily().equals("stackrestore");
  }

  /**
   * Chooses the base register of the frame: the frame pointer, unless that points at the frame
   * record, and otherwise a callee-saved register.
   */
  private Register takeBase(List<Register> spare, Position cause) {
    Optional<Register> named = machine.frame().framePointer();
    boolean isWanted =
        named.filter(kind.named()::contains).isPresent() && !snippets.lacksStackAddressing();
    if (named.isPresent() && kind.chainPointer().isEmpty() && !isWanted) {
      spare.removeIf(each -> cells.overlap(each, named.get()));
      return named.get();
    }
    if (spare.isEmpty() || !roles.isPreserved(spare.get(spare.size() - 1))) {
      throw new IrException(
          cause, "this needs a frame pointer, and the target has no callee-saved register");
    }
    return spare.remove(spare.size() - 1);
  }

  /** The alignment that a handler's {@code alignstack} asks for, or 0. */
  private long askedAlignment() {
    for (Attributes.Attribute each : function.attributes().function().all()) {
      // A string attribute of the same name has no meaning, and may hold any text.
      if (each.name().equals("alignstack") && !each.quoted()) {
        return Math.max(Long.parseLong(each.value()), machine.stackAlignment());
      }
    }
    return 0;
  }

  /** Whether the function starts by rounding its stack pointer down to the plan's alignment. */
  boolean realignsStack() {
    return askedAlignment() > 0 && plan.alignment() > 0;
  }

  FrameKind kind() {
    return kind;
  }

  FramePlan plan() {
    return plan;
  }

  /** False for a handler, which must restore what a callee clobbers, and for a naked function. */
  boolean allowsTailCalls() {
    return kind.handler().isEmpty() && !kind.isNaked();
  }

  /** The register that points at the bottom of the fixed frame, or {@link #bias} bytes below. */
  Register base() {
    return basePointer.orElse(machine.stackPointer());
  }

  long bias() {
    return machine.frame().stackBias();
  }

  /** The offset from the base of the caller's first argument on the stack. */
  long incomingOffset() {
    hasIncoming = true;
    return plan.size() + kind.above(machine) + bias();
  }

  /**
   * The address of an argument that a call passes on the stack. A stack pointer that moves is read
   * each time, so that CSE cannot reuse a stale address.
   */
  GraphNode outgoing(GraphBuilder graph, long offset) {
    GraphNode bottom =
        isDynamic
            ? graph.read(Variable.in(machine.pointer(), machine.stackPointer()))
            : graph.register(machine.pointer(), base());
    return graph.apply(Operation.ADD, bottom, offset + bias());
  }

  void noteCall(long stackBytes) {
    hasCalls = true;
    outgoing = Math.max(outgoing, aligned(stackBytes));
  }

  /** Notes a register that holds an argument on entry. */
  void notePassing(Register register) {
    passing.add(register);
  }

  /** Notes a register that holds the result, and so is not restored even if it is callee-saved. */
  void noteResult(Register register) {
    results.add(register);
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
        .spillingWith(spills)
        .reserving(reserved)
        .withCostly(Set.copyOf(roles.calleeSaved()));
  }

  /** The registers that the frame keeps for itself. */
  List<Register> setAside() {
    return Stream.concat(scratch.stream(), pointers().stream()).toList();
  }

  private List<Register> pointers() {
    return Stream.concat(basePointer.stream(), kind.chainPointer().stream()).toList();
  }

  /** Makes the spill code that had to wait for the end of allocation. */
  void expandSpills(MachineFunction allocated) {
    BitSet cheap = cells.of(scratch);
    if (kind.handler().isEmpty()) {
      cheap.or(Cells.without(cells.of(cells.allocatable()), cells.of(roles.calleeSaved())));
    }
    lacksScratch |= !spills.expand(allocated, cells.of(pointers()), cheap);
  }

  /**
   * The shrink-wrapping analysis; empty if something besides the function's own instructions needs
   * the frame, as in a handler.
   */
  private Optional<ShrinkWrapping> wrapping(MachineFunction allocated, SavedRegisters saved) {
    if (kind.handler().isPresent()
        || kind.isChained()
        || variadicBytes > 0
        || !SavedRegisters.clobberedByFarJumps(allocated, machine, snippets).isEmpty()) {
      return Optional.empty();
    }
    List<Register> ofFrame = new ArrayList<>(setAside());
    ofFrame.add(machine.stackPointer());
    machine.linkRegister().ifPresent(ofFrame::add);
    return Optional.of(
        new ShrinkWrapping(allocated, ofFrame, saved.all(), saved.unprotected(), roles, snippets));
  }

  /** What a debugger needs to know, once the frame is finished. */
  FrameSummary summary() {
    return new FrameSummary(body, base(), plan.alignment());
  }

  /**
   * Adds the prologue and the epilogues, or returns the plan to try instead.
   *
   * @param isDescribed whether the output is to have call frame information
   */
  Optional<FramePlan> finish(MachineFunction allocated, boolean isDescribed, boolean optimizes) {
    long alignment =
        allocated.frame().alignment() > machine.stackAlignment()
            ? allocated.frame().alignment()
            : 0;
    if (hasCalls || allocated.frame().alignment() > machine.pointer().bytes()) {
      alignment = Math.max(alignment, askedAlignment());
    }
    boolean spillsAreHigh = spills.bytes() > plan.spills();
    long lower = aligned(localsEnd) + (spillsAreHigh ? aligned(spills.bytes()) : 0);
    if (kind.isNaked()) {
      // Start-up code sets the stack pointer itself, and leaves above it what its callee may write.
      long own = function.hasAttribute("noreturn") ? aligned(machine.callRules().callersArea()) : 0;
      if (lower + variadicBytes > 0 || outgoing > own || isDynamic) {
        throw new IrException(
            function.position(),
            "'" + function.name() + "' is naked, so it has no frame, but its code needs one");
      }
      return Optional.empty();
    }
    SavedRegisters saved =
        new SavedRegisters(
            allocated, kind, setAside(), results, hasCalls, machine, roles, snippets);
    SaveArea area =
        new SaveArea(
            machine,
            roles,
            new Pushes(machine, roles, snippets.instructions()),
            saved,
            kind.above(machine),
            variadicBytes,
            hasCalls || lower > 0 || isDynamic);
    long size = Math.max(plan.size(), area.bytes() + lower);
    if (size >> (machine.pointer().bits() - 1) != 0) {
      throw new IrException(
          function.position(), "a frame of " + size + " bytes is too large for the target");
    }
    if (machine.frame().hasBackChain() && (size > 0 || hasCalls || isDynamic || kind.isChained())) {
      long word = machine.pointer().bytes();
      outgoing = Math.max(outgoing, aligned(machine.frame().linkSaveOffset().orElse(0) + word));
    }
    boolean isAddressed = lower + outgoing > 0 || hasIncoming;
    boolean lacksBase = isAddressed && basePointer.isEmpty() && snippets.lacksStackAddressing();
    // The slots move below the locals, where their offsets are short.
    boolean movesSpills =
        spills.hasFarAccess() && spillsAreHigh && localsEnd > plan.outgoing() + plan.spills();
    boolean isRight =
        outgoing <= plan.outgoing()
            && alignment <= plan.alignment()
            && (!hasIncoming || size == plan.size())
            && !lacksBase
            && !movesSpills;
    if (isRight && !lacksScratch) {
      Prologue.Shape shape = new Prologue.Shape(kind, area, size, basePointer, isDynamic);
      Optional<FrameState> made =
          new FrameInsertion(new Prologue(machine, roles, snippets, shape), snippets)
              .insert(
                  allocated,
                  saved.unprotected(),
                  cells.of(passing),
                  optimizes ? wrapping(allocated, saved) : Optional.empty(),
                  isDescribed);
      if (made.isPresent()) {
        body = made.get();
        return Optional.empty();
      }
    }
    return Optional.of(
        new FramePlan(
            Math.max(outgoing, plan.outgoing()),
            movesSpills ? aligned(spills.bytes()) : plan.spills(),
            hasIncoming ? size : 0,
            Math.max(alignment, plan.alignment()),
            plan.scratchCount() + (isRight ? 1 : 0),
            isAddressed || plan.isAddressed()));
  }
}
