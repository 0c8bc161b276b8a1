package dev.jtblgen.mc.instruction;

import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.ArrayList;
import java.util.List;

/**
 * An instruction that a pseudo-instruction or an alias stands for.
 *
 * @param opcode the instruction
 * @param sources where each of its operands comes from
 */
public record Step(Opcode opcode, List<Source> sources) {
  /**
   * Where one operand comes from. The owner is the pseudo-instruction or alias that has the step.
   * Only jtblgen implements it, and later releases may add kinds.
   */
  public interface Source {}

  /** The owner's operand at {@code index}. */
  public record Copied(int index) implements Source {}

  /** A relocation, such as {@code %hi}, applied to a number or an address. */
  public record Applied(Relocation relocation, Source whole) implements Source {}

  /** A number or an address, plus a constant. */
  public record Sum(Source whole, long addend) implements Source {
    /** The sum, given the value of {@code whole}. */
    public MachineOperand of(MachineOperand operand) {
      if (operand instanceof MachineOperand.Symbol symbol) {
        return new MachineOperand.Symbol(symbol.name(), symbol.addend() + addend);
      }
      String suffix = (addend < 0 ? "" : "+") + addend;
      return new Relocation("", suffix, false, value -> value + addend).of(operand);
    }
  }

  /** A part of a register. */
  public record SubRegister(RegisterInfo registers, SubRegisterIndex index, Source whole)
      implements Source {
    /** The part, given the value of {@code whole}. */
    public MachineOperand of(MachineOperand operand) {
      if (operand instanceof MachineOperand.PhysicalRegister physical) {
        return new MachineOperand.PhysicalRegister(
            registers.subRegister(physical.register(), index).orElseThrow());
      }
      return operand instanceof MachineOperand.VirtualRegister virtual
          ? new MachineOperand.Part(virtual, index)
          : operand;
    }
  }

  /** A fixed operand. */
  public record Fixed(MachineOperand operand) implements Source {}

  /** Copies the list. */
  public Step {
    sources = List.copyOf(sources);
  }

  /** See {@link Copied}. */
  public static Source operand(int index) {
    return new Copied(index);
  }

  /** A relocation applied to the owner's operand at {@code index}. */
  public static Source part(Relocation relocation, int index) {
    return new Applied(relocation, new Copied(index));
  }

  /** See {@link Applied}. */
  public static Source part(Relocation relocation, Source whole) {
    return new Applied(relocation, whole);
  }

  /** See {@link Sum}. */
  public static Source sum(Source whole, long addend) {
    return new Sum(whole, addend);
  }

  /** See {@link SubRegister}. */
  public static Source subRegister(RegisterInfo registers, SubRegisterIndex index, Source whole) {
    return new SubRegister(registers, index, whole);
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

  /** Builds this step's instruction from the operands of {@code owner}. */
  public MachineInstruction of(MachineInstruction owner) {
    List<MachineOperand> operands = new ArrayList<>();
    for (Source source : sources) {
      operands.add(valueOf(source, owner));
    }
    return new MachineInstruction(opcode, operands, List.of(), owner.position().orElse(null));
  }

  private static MachineOperand valueOf(Source source, MachineInstruction owner) {
    if (source instanceof Copied copied) {
      return owner.operand(copied.index());
    }

    if (source instanceof Applied part) {
      return part.relocation().of(valueOf(part.whole(), owner));
    }
    if (source instanceof Sum sum) {
      return sum.of(valueOf(sum.whole(), owner));
    }
    return source instanceof SubRegister part
        ? part.of(valueOf(part.whole(), owner))
        : ((Fixed) source).operand();
  }
}
