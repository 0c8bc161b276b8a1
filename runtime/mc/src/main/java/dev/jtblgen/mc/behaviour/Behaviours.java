package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;

/** The state of a processor, and what each of its instructions does to it. Thread-safe. */
public interface Behaviours {
  /** What stands in one operand of an instruction. */
  sealed interface Argument {
    /** A register. */
    record InRegister(Register register) implements Argument {}

    /** An {@code i64}: a number, the value of a case, the mask of a list, or a label's address. */
    record Immediate(Term value) implements Argument {}
  }

  /** A register that also lies in memory, in the target's byte order. */
  record Mapped(int space, long address, Register register) {}

  /** All the state, but for memory and the program counter. */
  List<Cell> cells();

  /** The integer that holds the address of an instruction. */
  ValueType addressType();

  /** The register through which instructions see the program counter, if there is one. */
  Optional<Register> programCounter();

  /** The value of a register other than the program counter, as an integer of its width. */
  Term read(Register register);

  /**
   * The steps that put a value in a register, which may have parts or be one. The value is an
   * integer of the register's width, or has a type that the register holds.
   */
  List<Effect> write(Register register, Term value);

  /** The value of a type that a register holds, as an instruction with that type reads it. */
  Term read(Register register, ValueType type);

  /**
   * The memory-mapped registers. An access at a constant address already names their cells, so only
   * accesses at computed addresses must be checked against this list.
   */
  List<Mapped> mapped();

  /** What a {@code ConditionCode} or another case means, by the name of its record. */
  Optional<Term> condition(String name);

  /** A message that says why the instruction's behaviour is unknown, and how to describe it. */
  String whyUnknown(Opcode opcode);

  /**
   * What a decoded instruction of {@code size} bytes does at {@code address}, with its constants
   * folded. Empty if the description does not say.
   */
  Optional<List<Effect>> of(MachineInstruction decoded, long address, int size);

  /**
   * What an instruction does, for operands and an address that may be {@linkplain Term.Unknown
   * unknown}.
   *
   * @param arguments one for each operand, outputs first
   */
  Optional<List<Effect>> of(Opcode opcode, List<Argument> arguments, Term address);

  /** What an instruction costs, in cycles. */
  int cycles(Opcode opcode);

  /** What an instruction costs in place of {@link #cycles} when it jumps or skips. */
  int cyclesIfTaken(Opcode opcode);
}
