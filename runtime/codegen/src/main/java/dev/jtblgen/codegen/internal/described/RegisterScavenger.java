package dev.jtblgen.codegen.internal.described;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.MachineOperand.PhysicalRegister;
import dev.jtblgen.mc.instruction.MachineOperand.VirtualRegister;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Assigns free physical registers to the virtual registers of a short, straight sequence of
 * instructions.
 */
final class RegisterScavenger {
  /** Instruction {@code n} reads at the time {@code 2n}, and writes just after. */
  private record Life(int start, int end) {
    boolean overlaps(Life other) {
      return start <= other.end && other.start <= end;
    }

    Life through(Life other) {
      return new Life(Math.min(start, other.start), Math.max(end, other.end));
    }
  }

  private record Held(Register register, Life life) {}

  private final InstructionInfo instructions;
  private final RegisterInfo registers;
  private final Cells cells;
  private final List<MachineInstruction> code;

  /** For each virtual register, when each operand that names it or a part of it is in use. */
  private final Map<VirtualRegister, Map<MachineOperand, Life>> lives = new LinkedHashMap<>();

  private final List<Held> held = new ArrayList<>();
  private final Map<MachineOperand, Register> assigned = new HashMap<>();

  RegisterScavenger(
      InstructionInfo instructions,
      RegisterInfo registers,
      Cells cells,
      List<MachineInstruction> code) {
    this.instructions = instructions;
    this.registers = registers;
    this.cells = cells;
    this.code = code;
    for (int at = 0; at < code.size(); at++) {
      noteLives(code.get(at), 2 * at);
    }
  }

  /**
   * A physical register that is read is live from the start, and one that is written is live to the
   * end.
   */
  private void noteLives(MachineInstruction instruction, int time) {
    if (instruction.opcode() instanceof StandardOpcode) {
      lives.computeIfAbsent((VirtualRegister) instruction.operand(0), key -> new LinkedHashMap<>());
      return;
    }
    InstructionDescriptor descriptor = instructions.describe(instruction.opcode());
    descriptor.implicitDefs().forEach(it -> held.add(new Held(it, new Life(time + 1, time + 1))));
    for (int index = 0; index < instruction.operands().size(); index++) {
      MachineOperand operand = instruction.operand(index);
      boolean isOutput = index < descriptor.outputCount();
      int end = isOutput ? time + 1 : time;
      int start = isOutput && descriptor.operands().get(index).isEarlyClobber() ? time : end;
      if (operand instanceof PhysicalRegister physical) {
        Life life = isOutput ? new Life(start, Integer.MAX_VALUE) : new Life(-1, end);
        held.add(new Held(physical.register(), life));
      } else if (wholeOf(operand) instanceof VirtualRegister virtual) {
        lives
            .computeIfAbsent(virtual, key -> new LinkedHashMap<>())
            .merge(operand, new Life(start, end), Life::through);
      }
    }
  }

  private static MachineOperand wholeOf(MachineOperand operand) {
    return operand instanceof MachineOperand.Part part ? part.whole() : operand;
  }

  /**
   * The code with real registers, or empty if those on offer do not suffice.
   *
   * @param result what the code sets last; it may also hold the values that are copied to it
   */
  Optional<List<MachineInstruction>> assign(@Nullable Register result, List<Register> offered) {
    Set<MachineOperand> copied = result == null ? Set.of() : copiedTo(result);
    Map<VirtualRegister, List<Register>> choices = new LinkedHashMap<>();
    for (VirtualRegister virtual : lives.keySet()) {
      choices.put(
          virtual,
          Stream.concat(
                  Stream.ofNullable(copied.contains(virtual) ? result : null), offered.stream())
              .filter(each -> registers.contains(virtual.registerClass(), each))
              .filter(each -> hasNamedParts(each, virtual))
              .distinct()
              .toList());
    }
    // The most constrained come first, so that a search which must fail does so at once.
    List<Map.Entry<VirtualRegister, List<Register>>> order = new ArrayList<>(choices.entrySet());
    Collections.reverse(order);
    order.sort(Comparator.comparingInt(each -> each.getValue().size()));
    return search(order) ? Optional.of(rewritten()) : Optional.empty();
  }

  private boolean hasNamedParts(Register register, VirtualRegister virtual) {
    return code.stream()
        .flatMap(each -> each.operands().stream())
        .allMatch(
            each ->
                !(each instanceof MachineOperand.Part part && part.whole().equals(virtual))
                    || registers.subRegister(register, part.index()).isPresent());
  }

  private Set<MachineOperand> copiedTo(Register result) {
    Set<MachineOperand> copied = new HashSet<>(Set.of(new PhysicalRegister(result)));
    for (int at = code.size() - 1; at >= 0; at--) {
      if (isMove(code.get(at)) && copied.contains(code.get(at).operand(0))) {
        copied.add(code.get(at).operand(1));
      }
    }
    return copied;
  }

  private boolean search(List<Map.Entry<VirtualRegister, List<Register>>> left) {
    if (left.isEmpty()) {
      return true;
    }
    VirtualRegister virtual = left.get(0).getKey();

    Set<Register> preferred = partnersOf(virtual);
    List<Register> choices =
        left.get(0).getValue().stream()
            .filter(
                each -> claims(virtual, each).stream().allMatch(it -> isFree(it.register, it.life)))
            .sorted(Comparator.comparing(each -> !preferred.contains(each)))
            // More choices cannot help, since each other value rules out only a few registers.
            .limit(2L * left.size())
            .toList();
    for (Register choice : choices) {
      assigned.put(virtual, choice);
      int before = held.size();
      held.addAll(claims(virtual, choice));
      if (search(left.subList(1, left.size()))) {
        return true;
      }
      held.subList(before, held.size()).clear();
      assigned.remove(virtual);
    }
    return false;
  }

  /** Each part is held for its own time, so that a pair may be copied half by half onto itself. */
  private List<Held> claims(VirtualRegister virtual, Register choice) {
    Map<MachineOperand, Life> uses = requireNonNull(lives.get(virtual));
    List<Held> claims = new ArrayList<>();
    uses.forEach(
        (operand, life) ->
            claims.add(
                operand instanceof MachineOperand.Part part
                    ? new Held(
                        registers.subRegister(choice, part.index()).orElseThrow(),
                        life.through(uses.getOrDefault(virtual, life)))
                    : new Held(choice, life)));
    return claims;
  }

  private boolean isFree(Register register, Life life) {
    return held.stream()
        .noneMatch(it -> it.life.overlaps(life) && cells.overlap(it.register, register));
  }

  /** The registers in which a value would make a copy needless. */
  private Set<Register> partnersOf(VirtualRegister virtual) {
    Set<Register> partners = new HashSet<>();
    for (MachineInstruction each : code) {
      if (isMove(each) && each.operands().contains(virtual)) {
        for (MachineOperand operand : each.operands()) {
          if (real(operand) instanceof PhysicalRegister physical) {
            partners.add(physical.register());
          }
        }
      }
    }
    return partners;
  }

  private MachineOperand real(MachineOperand operand) {
    Register register = assigned.get(wholeOf(operand));
    if (register == null) {
      return operand;
    }
    return new PhysicalRegister(
        operand instanceof MachineOperand.Part part
            ? registers.subRegister(register, part.index()).orElseThrow()
            : register);
  }

  private List<MachineInstruction> rewritten() {
    return code.stream()
        .filter(each -> !(each.opcode() instanceof StandardOpcode))
        .map(each -> each.withOperands(each.operands().stream().map(this::real).toList()))
        .filter(each -> !(isMove(each) && each.operand(0).equals(each.operand(1))))
        .toList();
  }

  private boolean isMove(MachineInstruction instruction) {
    return !(instruction.opcode() instanceof StandardOpcode)
        && instructions.describe(instruction.opcode()).has(InstructionFlag.IS_MOVE_REG)
        && instruction.operands().size() == 2;
  }
}
