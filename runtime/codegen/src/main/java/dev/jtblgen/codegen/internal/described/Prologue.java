package dev.jtblgen.codegen.internal.described;

import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.Alignments;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes and unmakes a frame. A large one takes two steps, so that the registers are saved at short
 * offsets and can then help with the long one.
 */
final class Prologue {
  private final MachineDescription machine;
  private final RegisterRoles roles;
  private final Snippets snippets;

  /** How far below the frame's top each register is kept. */
  private final Map<Register, Long> depths = new LinkedHashMap<>();

  private final long upperBytes;

  Prologue(
      MachineDescription machine,
      RegisterRoles roles,
      Snippets snippets,
      List<Register> saved,
      long variadicBytes,
      boolean needsAlignedStack) {
    this.machine = machine;
    this.roles = roles;
    this.snippets = snippets;
    // The stack is aligned above the return address that a call pushes.
    long pushed = machine.linkRegister().isPresent() ? 0 : machine.pointer().bytes();
    long depth = pushed + variadicBytes;
    for (Register register : saved) {
      long bytes = roles.typeOf(register).bytes();
      depth =
          Alignments.roundUp(
              depth + bytes, Math.min(Long.highestOneBit(bytes), machine.stackAlignment()));
      depths.put(register, depth - pushed);
    }
    this.upperBytes =
        depth == pushed && !needsAlignedStack
            ? 0
            : Alignments.roundUp(depth, machine.stackAlignment()) - pushed;
  }

  /** The bytes at the top of the frame, with the padding that aligns what is below. */
  long upperBytes() {
    return upperBytes;
  }

  /**
   * Returns false, and changes nothing, if more registers are needed to do it.
   *
   * @param free those that hold nothing on entry or on return, and need no saving
   */
  boolean insert(
      MachineFunction function,
      InstructionInfo instructions,
      long size,
      Optional<Register> framePointer,
      List<Register> free) {
    Register stack = machine.stackPointer();
    boolean isSmall =
        snippets.add(stack, stack, -size, List.of()).isPresent()
            && snippets.add(stack, stack, size, List.of()).isPresent()
            && snippets.store(stack, machine.pointer(), stack, size, List.of()).isPresent();
    long first = isSmall ? size : upperBytes;
    List<Register> helpers = new ArrayList<>(free);
    List<Optional<List<MachineInstruction>>> entry = new ArrayList<>();
    List<Optional<List<MachineInstruction>>> exitBackwards = new ArrayList<>();
    entry.add(snippets.add(stack, stack, -first, helpers));
    exitBackwards.add(snippets.add(stack, stack, first, helpers));
    depths.forEach(
        (register, depth) -> {
          ValueType type = roles.typeOf(register);
          entry.add(snippets.store(register, type, stack, first - depth, helpers));
          exitBackwards.add(snippets.load(register, type, stack, first - depth, helpers));
          if (roles.general().contains(register)) {
            helpers.add(register);
          }
        });
    entry.add(snippets.add(stack, stack, first - size, helpers));
    exitBackwards.add(snippets.add(stack, stack, size - first, helpers));
    framePointer.ifPresent(
        register -> {
          helpers.remove(register);
          entry.add(snippets.add(register, stack, 0, helpers));
          exitBackwards.add(snippets.add(stack, register, 0, helpers));
        });
    Collections.reverse(exitBackwards);
    Optional<List<MachineInstruction>> start = Snippets.joined(entry);
    Optional<List<MachineInstruction>> exit = Snippets.joined(exitBackwards);
    if (start.isEmpty() || exit.isEmpty()) {
      return false;
    }
    for (MachineBlock block : function.blocks()) {
      List<MachineInstruction> code = block.instructions();
      for (int index = code.size() - 1; index >= 0; index--) {
        if (instructions.describe(code.get(index).opcode()).has(InstructionFlag.IS_RETURN)) {
          code.addAll(index, exit.get());
        }
      }
    }
    function.blocks().get(0).instructions().addAll(0, start.get());
    return true;
  }
}
