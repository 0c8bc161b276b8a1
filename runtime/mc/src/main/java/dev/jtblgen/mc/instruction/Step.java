package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.List;

/**
 * An instruction that a pseudo-instruction or an alias stands for.
 *
 * @param opcode the instruction
 * @param sources where each of its operands comes from
 */
public record Step(Opcode opcode, List<Source> sources) {
  /** Where one operand comes from. Only jtblgen implements it, and later releases may add kinds. */
  public interface Source {}

  /** The owner's operand at {@code index}. */
  public record Copied(int index) implements Source {}

  /** A part of the owner's operand at {@code index}. */
  public record Relocated(Relocation relocation, int index) implements Source {}

  /** Always the same. */
  public record Fixed(MachineOperand operand) implements Source {}

  /** Copies the list. */
  public Step {
    sources = List.copyOf(sources);
  }

  /** See {@link Copied}. */
  public static Source operand(int index) {
    return new Copied(index);
  }

  /** See {@link Relocated}. */
  public static Source part(Relocation relocation, int index) {
    return new Relocated(relocation, index);
  }

  /** A fixed register. */
  public static Source register(Register register) {
    return new Fixed(new MachineOperand.PhysicalRegister(register));
  }

  /** No register. */
  public static Source noRegister() {
    return new Fixed(new MachineOperand.NoRegister());
  }

  /** A fixed number. */
  public static Source number(long value) {
    return new Fixed(new MachineOperand.Immediate(value));
  }

  /** This step of {@code owner}. */
  public MachineInstruction of(MachineInstruction owner) {
    List<MachineOperand> operands = new ArrayList<>();
    for (Source source : sources) {
      if (source instanceof Copied copied) {
        operands.add(owner.operand(copied.index()));
      } else if (source instanceof Relocated part) {
        operands.add(part.relocation().of(owner.operand(part.index())));
      } else if (source instanceof Fixed fixed) {
        operands.add(fixed.operand());
      }
    }
    return new MachineInstruction(opcode, operands, List.of(), owner.position().orElse(null));
  }
}
