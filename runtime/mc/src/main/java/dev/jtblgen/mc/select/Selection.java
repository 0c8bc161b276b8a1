package dev.jtblgen.mc.select;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.instruction.StandardOpcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.List;

/**
 * The right-hand side of a pattern that matched: a tree of instructions over nodes. Only jtblgen
 * implements it, and later releases may add kinds.
 */
public interface Selection {
  /** An instruction. Its first output is its value. */
  record Instruction(Opcode opcode, List<Selection> inputs) implements Selection {}

  /** An operand that is already decided. */
  record Fixed(MachineOperand operand) implements Selection {}

  /** The part that a {@link StandardOpcode} reads or writes. */
  record Index(SubRegisterIndex index) implements Selection {}

  /** The class of the result of a {@link StandardOpcode}. */
  record InClass(RegisterClass registerClass) implements Selection {}

  /** See {@link Index}. */
  static Selection index(SubRegisterIndex index) {
    return new Index(index);
  }

  /** See {@link InClass}. */
  static Selection inClass(RegisterClass registerClass) {
    return new InClass(registerClass);
  }

  /** A {@link StandardOpcode}, by its name. */
  static Selection standard(String opcode, Selection... inputs) {
    return instruction(StandardOpcode.valueOf(opcode), inputs);
  }

  /** See {@link Instruction}. */
  static Selection instruction(Opcode opcode, Selection... inputs) {
    return new Instruction(opcode, List.of(inputs));
  }

  /** An integer operand. */
  static Selection immediate(long value) {
    return new Fixed(new MachineOperand.Immediate(value));
  }

  /** A part of a constant or of an address, which is a leaf or a {@link Fixed}. */
  static Selection relocated(Relocation relocation, Selection whole) {
    return new Fixed(
        relocation.of(whole instanceof Node leaf ? leaf.asOperand() : ((Fixed) whole).operand()));
  }

  /** One of the target's registers. */
  static Selection register(Register register) {
    return new Fixed(new MachineOperand.PhysicalRegister(register));
  }
}
