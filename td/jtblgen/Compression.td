// Short forms of instructions, which the assembler chooses by itself. Include this file after
// Target.td; docs/assembler.md is the guide.

#ifndef JTBLGEN_COMPRESSION_TD
#define JTBLGEN_COMPRESSION_TD

// Tells the CompressPat below from a class of that name that a description defines.
class _Compression;

// The assembler encodes `input` as `output` where the operands fit, and the disassembler prints
// `output` as `input`:
//
//   def : CompressPat<(ADD GPR:$d, GPR:$d, GPR:$b), (SHORT_ADD GPR:$d, GPR:$b)>;
//
// Of several that fit, the first in the source is used. With this file included, an operand's
// MCOperandPredicate narrows the numbers that the operand takes.
class CompressPat<dag input, dag output, list<Predicate> predicates = []> {
  dag Input = input;
  dag Output = output;
  list<Predicate> Predicates = predicates;
  // Whether `output` is never printed as `input`, as when the rule swaps two operands.
  bit isCompressOnly = false;
}

#endif
