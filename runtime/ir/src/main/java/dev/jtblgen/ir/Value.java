package dev.jtblgen.ir;

/** Anything that an instruction can take as an operand. */
public sealed interface Value permits Constant, Definition, InlineAsm, Metadata.Operand {
  /** The type; {@link Type#VOID} for an instruction that gives no value. */
  Type type();
}
