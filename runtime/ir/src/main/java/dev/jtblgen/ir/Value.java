package dev.jtblgen.ir;

/** Anything that an instruction can take as an operand. */
public sealed interface Value permits Constant, Definition, InlineAsm, Metadata.Operand {
  Type type();
}
