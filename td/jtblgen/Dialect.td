// Where a machine's assembly differs from that of GNU's assembler for most machines. Include this
// file after Target.td; docs/assembler.md is the guide.

#ifndef JTBLGEN_DIALECT_TD
#define JTBLGEN_DIALECT_TD

// Has the assembler read `written` as the directive `meaning`. In both, $x stands for any text:
//
//   def : DirectiveAlias<".align $x", ".balign $x">;
class DirectiveAlias<string written, string meaning> {
  string Written = written;
  string Meaning = meaning;
}

// Has the assembler take a directive and do nothing. `reason` says why that changes no program.
class HarmlessDirective<string written, string reason> : DirectiveAlias<written, ""> {
  string Reason = reason;
}

// Has the assembler also read `spelling` for a case of an EnumOperand, as ARM's "cs" is for "hs".
class CaseAlias<EnumCase enumCase, string spelling> {
  EnumCase Case = enumCase;
  string Spelling = spelling;
}

// A description has at most one.
class AssemblerDialect {
  // Bits that are set in the address of a function, wherever that is not a distance. Thumb has 1.
  // A function is a symbol of `.type name,%function`.
  int FunctionAddressBits = 0;

  // Whether `.` in an operand is the address after the instruction, as in AVR's `rjmp .+0`.
  bit DotFollowsInstruction = false;

  // More ways to write a number: "$" for $FF, "h" for 0FFh, and "%" for %1010.
  string HexPrefix = "";
  string HexSuffix = "";
  string BinaryPrefix = "";
}

#endif
