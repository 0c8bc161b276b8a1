package dev.jtblgen.mc.instruction;

/** A constant of a generated opcode enum. {@link InstructionInfo} describes it. */
public interface Opcode {
  /** The name of the record, as a Java identifier. */
  String name();
}
