package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.mc.machine.FrameLayout;
import dev.jtblgen.mc.machine.InterruptHandler;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a function's attributes and intrinsics ask of its frame.
 *
 * @param handler the kind of interrupt handler that the function is
 * @param isNaked whether it gets no prologue or epilogue
 * @param isChained whether its frame must be found from those of its callees
 * @param chainPointer the register that points at its frame record, if the chain is made of those
 * @param named the registers that its inline assembly asks for, which the frame avoids if it can
 */
record FrameKind(
    Optional<InterruptHandler> handler,
    boolean isNaked,
    boolean isChained,
    Optional<Register> chainPointer,
    Set<Register> named) {
  /**
   * @param isWalked whether some function of the module asks for its callers' frames
   */
  static FrameKind of(
      IrFunction function, MachineDescription machine, boolean isWalked, Set<Register> named) {
    boolean isNaked = function.hasAttribute("naked");
    FrameLayout layout = machine.frame();
    String requested = function.attributes().function().value("frame-pointer");
    boolean isWished =
        layout.frameRecordOffset().isPresent()
            && layout.framePointer().filter(named::contains).isEmpty()
            && ("all".equals(requested)
                || (requested != null
                    && requested.startsWith("non-leaf")
                    && function.instructions(Opcode.CALL).stream()
                        .anyMatch(call -> call.intrinsicFamily().isEmpty())));
    boolean isChained =
        !isNaked
            && (layout.frameRecordOffset().isPresent() || layout.hasBackChain())
            && (isWalked || isWished || callsIntrinsic(function, "frameaddress"));
    return new FrameKind(
        isNaked ? Optional.empty() : Handlers.of(function, machine),
        isNaked,
        isChained,
        layout.framePointer().filter(it -> isChained && layout.frameRecordOffset().isPresent()),
        named);
  }

  /** Whether a function calls an intrinsic of this family, such as {@code va_start}. */
  static boolean callsIntrinsic(IrFunction function, String family) {
    for (Instruction call : function.instructions(Opcode.CALL)) {
      if (call.intrinsicFamily().equals(family)) {
        return true;
      }
    }
    return false;
  }

  /** The bytes that are pushed before the prologue starts. The stack is aligned above them. */
  long above(MachineDescription machine) {
    int byCall = pushedByCall(machine);
    return handler.map(each -> each.pushedBytes().orElse(byCall)).orElse(byCall);
  }

  static int pushedByCall(MachineDescription machine) {
    return machine.linkRegister().isPresent()
        ? 0
        : machine.frame().returnAddressBytes().orElse(machine.pointer().bytes());
  }

  /**
   * Returns whether a function of the module asks for the frame or the return address of a caller.
   * If so, every call is marked {@code notail}, since a tail call removes a frame from the chain.
   */
  static boolean keepIfWalked(IrModule module) {
    List<Instruction> calls =
        module.functions().stream()
            .flatMap(each -> each.instructions(Opcode.CALL).stream())
            .toList();
    boolean isWalked =
        calls.stream()
            .filter(
                call -> Set.of("frameaddress", "returnaddress").contains(call.intrinsicFamily()))
            .anyMatch(call -> FrameLowering.depthOf(call) > 0);
    for (Instruction call : isWalked ? calls : List.<Instruction>of()) {
      if (!call.has(Flag.MUSTTAIL)) {
        Set<Flag> flags = new HashSet<>(call.flags());
        flags.remove(Flag.TAIL);
        flags.add(Flag.NOTAIL);
        call.setFlags(flags);
      }
    }
    return isWalked;
  }
}
