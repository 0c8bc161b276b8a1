// Operands and pseudo-instructions that the selector, the encoder and the assembler all understand.

// A number that fits `width` bits, of which the lowest `zeros` must be 0. It is both an operand and
// the pattern leaf that matches such constants. The instruction's field of the operand's name has
// the whole number, zeros included.
class RangedImmediate<ValueType type, int least, int most, int zeros>
    : Operand<type>,
      ImmLeaf<type, "return Imm >= " # least # "L && Imm <= " # most # "L" #
                    !if(zeros, " && Imm % " # !shl(1, zeros) # " == 0", "") # ";"> {
  int Least = least;
  int Most = most;
  int MultipleOf = !shl(1, zeros);
  let OperandType = "OPERAND_IMMEDIATE";
}
class SignedImmediate<ValueType type, int width, int zeros = 0>
    : RangedImmediate<type, !sub(0, !shl(1, !sub(width, 1))), !sub(!shl(1, !sub(width, 1)), 1), zeros>;
class UnsignedImmediate<ValueType type, int width, int zeros = 0>
    : RangedImmediate<type, 0, !sub(!shl(1, width), 1), zeros>;

// Any constant of the type, written signed or unsigned, or an address.
class WordImmediate<ValueType type>
    : RangedImmediate<type, !shl(-1, !sub(type.Size, 1)),
                      !srl(-1, !if(!eq(type.Size, 64), 1, !sub(64, type.Size))), 0>;

// A label, held as its signed distance in bytes from `origin` bytes after the start of the
// instruction. The distance fits `width` bits, of which the lowest `zeros` are 0.
class BranchTarget<int width, int zeros = 0, int origin = 0> : Operand<OtherVT> {
  int Least = !sub(0, !shl(1, !sub(width, 1)));
  int Most = !sub(!shl(1, !sub(width, 1)), 1);
  int MultipleOf = !shl(1, zeros);
  int Origin = origin;
  let OperandType = "OPERAND_PCREL";
}

// A part of a number or of an address, such as RISC-V's %hi(x). `value` is a Java expression over
// `Imm`. Of a constant the part is computed; of a symbol it is left to the assembler, between
// `prefix` and `suffix`. It is used as (hi $x), in the result of a pattern or in a step.
class Relocation<string prefix, string suffix, string value> {
  string Prefix = prefix;
  string Suffix = suffix;
  string Value = value;
  // Whether `Imm` is the distance from the start of the pseudo-instruction, not the address.
  bit IsRelative = false;
}

// Makes an instruction stand for others, which are given all their operands, outputs first:
//
//   def BR_EQ : Instruction, Steps<[(CMP $a, $b), (JEQ $target)]> { ... }
//
// Nothing is ever put between them, so one may read the flags that another set. An operand is a
// $name, a register or a number; or a part of a register, as (low_byte $pair) with any SubRegIndex;
// or a sum, as (add $offset, 1); or a Relocation of a $name, of a sum or of another Relocation.
// With an AsmString the instruction is printed as it is, and the assembler replaces it. Without one
// it is replaced before it is printed. Its size is the sum of theirs.
class Steps<list<dag> steps> {
  list<dag> Steps = steps;
}
