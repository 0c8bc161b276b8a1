package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.internal.described.Placement.Mode;
import dev.jtblgen.codegen.internal.described.Placement.Placed;
import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.pipeline.PassPipeline;
import dev.jtblgen.codegen.internal.transform.TailPositions;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.analysis.CallGraph;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides which calls of a module become jumps. */
final class TailCalls {
  sealed interface Verdict {}

  /** The call is a jump: straight to a symbol, or through a register. */
  record Jump(Optional<Register> through) implements Verdict {}

  record Obstacle(String cause) implements Verdict {}

  private final RegisterRoles roles;
  private final boolean isOptimizing;
  private final boolean isDirect;

  /** The register in which a variadic call passes the number of its argument registers. */
  private final Optional<Register> countRegister;

  /** The registers that a pattern jumps through. */
  private final List<Register> carriers = new ArrayList<>();

  /** The registers that a jump clobbers, as for the upper half of an address. */
  private final Set<Register> changedByJumps = new HashSet<>();

  private final Map<IrFunction, Boolean> mayLeaveEarly = new ConcurrentHashMap<>();

  TailCalls(PassPipeline pipeline, MachineDescription machine, RegisterRoles roles, int level) {
    this.roles = roles;
    this.isOptimizing = level > 0;
    this.countRegister =
        machine.vaList().isPresent() ? machine.vaList().get().countRegister() : Optional.empty();
    this.isDirect = takes(pipeline, graph -> graph.symbol(machine.pointer(), "callee"));
    if (pipeline.legality().covers(Operation.TAIL_CALL, ValueType.OTHER, List.of(machine.pointer()))
        || isDirect) {
      for (Register each : roles.general()) {
        if (takes(pipeline, graph -> graph.register(machine.pointer(), each))) {
          carriers.add(each);
        }
      }
    }
  }

  /**
   * Whether the patterns have a tail call for this callee. The epilogue comes before the jump, so
   * its operands cannot be left to the allocator.
   */
  private boolean takes(PassPipeline pipeline, Function<GraphBuilder, GraphNode> callee) {
    List<MachineInstruction> code;
    try {
      code = pipeline.select(graph -> graph.perform(Operation.TAIL_CALL, callee.apply(graph)));
    } catch (IrException noPattern) {
      return false;
    }
    for (MachineInstruction each : code) {
      changedByJumps.addAll(pipeline.instructions().describe(each.opcode()).implicitDefs());
    }
    return code.size() == 1
        && code.get(0).operands().stream()
            .noneMatch(MachineOperand.VirtualRegister.class::isInstance);
  }

  /** Whether calls that nothing forces to be jumps may become jumps. */
  boolean areOptimized() {
    return isOptimizing && (isDirect || !carriers.isEmpty());
  }

  /**
   * Whether to try a tail call. A frame that is short of registers may need the argument registers
   * for its epilogue.
   */
  boolean isWorthTrying(Instruction call, Frame frame) {
    return areOptimized()
        && frame.allowsTailCalls()
        && frame.plan().scratchCount() == 0
        && TailPositions.returnAfter(call) != null
        && !call.has(Flag.NOTAIL)
        && mayLeaveEarly.computeIfAbsent(call.block().function(), TailCalls::mayLeaveEarly)
        && (call.has(Flag.TAIL) || !hasMemory(call.block().function()));
  }

  private static boolean mayLeaveEarly(IrFunction function) {
    return !"true".equals(function.attributes().function().value("disable-tail-calls"))
        && !CallGraph.hasCallThatReturnsTwice(function)
        && !FrameKind.callsIntrinsic(function, "frameaddress");
  }

  /** Unless a call is marked {@code tail}, the callee may read what is in the frame. */
  private static boolean hasMemory(IrFunction function) {
    return !function.instructions(Opcode.ALLOCA).isEmpty()
        || function.arguments().stream().anyMatch(each -> each.attributes().has("byval"));
  }

  /**
   * Whether a call can be a jump.
   *
   * @param clobbered the registers that the callee may change
   */
  Verdict judge(
      Instruction call,
      GraphNode target,
      Placement own,
      Placement callee,
      Set<Register> clobbered,
      Frame frame) {
    String cause = call.has(Flag.MUSTTAIL) ? checkPrototype(call) : checkCopies(callee);
    cause = cause != null ? cause : checkResult(call, own, callee);
    cause = cause != null ? cause : checkStack(own, callee);
    if (!frame.allowsTailCalls()) {
      cause = "an interrupt handler or a naked function has no ordinary epilogue";
    }
    if (cause != null) {
      return new Obstacle(cause);
    }
    Set<Register> busy = new HashSet<>();
    List<Register> passed = Placement.registersIn(callee.locations());
    if (callee.isVariadic()) {
      countRegister.ifPresent(passed::add);
    }
    for (Register each : passed) {
      busy.add(each);
      busy.addAll(roles.registers().aliases(each));
    }
    RegisterRoles kept = roles.under(own.convention());
    if (busy.stream().anyMatch(kept::isPreserved)) {
      return new Obstacle("an argument is in a register that this function must restore");
    } else if (clobbered.stream().anyMatch(kept::isPreserved)) {
      return new Obstacle("the callee changes a register that this function must keep");
    } else if (changedByJumps.stream().anyMatch(it -> busy.contains(it) || kept.isPreserved(it))) {
      return new Obstacle("the jump changes a register that is still needed");
    } else if (isDirect && target.is(Operation.GLOBAL_ADDRESS)) {
      return new Jump(Optional.empty());
    } else if (carriers.isEmpty()) {
      return new Obstacle(
          "the target has no pattern for (tailcall %s)"
              .formatted(
                  target.is(Operation.GLOBAL_ADDRESS) ? "tglobaladdr:$callee" : "$register"));
    }
    busy.addAll(kept.spare().subList(0, frame.plan().scratchCount()));
    return carriers.stream()
        .filter(each -> !busy.contains(each))
        .filter(each -> !kept.isPreserved(each))
        .filter(each -> roles.registers().aliases(each).stream().noneMatch(kept::isPreserved))
        .findFirst()
        .<Verdict>map(each -> new Jump(Optional.of(each)))
        .orElse(new Obstacle("no register is free to hold the address of the callee"));
  }

  private static @Nullable String checkPrototype(Instruction call) {
    IrFunction function = call.block().function();
    if (!call.signature().equals(function.signature())) {
      return "its type is not that of the function";
    }
    for (Parameter each : function.arguments()) {
      if (!Objects.equals(
          each.attributes().type("byval"),
          PassedValue.attributesOf(call, each.index()).type("byval"))) {
        return "its byval arguments are not those of the function";
      }
    }
    return null;
  }

  private static @Nullable String checkCopies(Placement callee) {
    return callee.arguments().stream().allMatch(each -> each.mode() == Mode.DIRECT)
        ? null
        : "an argument is copied";
  }

  private static @Nullable String checkResult(Instruction call, Placement own, Placement callee) {
    Instruction exit = TailPositions.returnAfter(call);
    if (exit == null) {
      return "the function does not return its result at once";
    }
    Placed mine = own.result();
    Placed theirs = callee.result();
    boolean isReturned = exit.operandCount() > 0 && exit.operand(0).equals(call);
    Operation extension = mine.parameter().extension();
    if (isReturned
        ? mine.mode() != theirs.mode()
            || (mine.mode() == Mode.DIRECT && !mine.words().equals(theirs.words()))
            || (extension != Operation.ANY_EXTEND && extension != theirs.parameter().extension())
        : theirs.mode() != Mode.DIRECT) {
      return "the callee returns its result in another way";
    }
    Optional<Register> pointer =
        own.resultPointer().flatMap(it -> own.convention().resultPointer());
    if (pointer.isPresent()
        && !(pointer.equals(callee.convention().resultPointer())
            && (mine.mode() == Mode.DIRECT ? forwardsResult(call) : isReturned))) {
      return "the callee would not return the address of this function's result";
    }
    return null;
  }

  private static boolean forwardsResult(Instruction call) {
    for (int index = 0; index < call.arguments().size(); index++) {
      if (PassedValue.attributesOf(call, index).has("sret")) {
        return call.arguments().get(index) instanceof Parameter own && own.attributes().has("sret");
      }
    }
    return false;
  }

  private static @Nullable String checkStack(Placement own, Placement callee) {
    if (own.isVariadic()) {
      return "a variadic function cannot pass its arguments on";
    } else if (callee.stackBytes() > own.stackBytes()) {
      return "the callee takes more of the stack than this function was given";
    }
    return callee.poppedBytes() == own.poppedBytes()
        ? null
        : "the callee removes another number of bytes from the stack";
  }
}
