// An instruction is one word, and a second for a constant or an offset.

def word : WordImmediate<i16>;
def near : BranchTarget<11, zeros = 1, origin = 2>;
def address : BaseOffsetAddress<-32768, 32767>;

// An instruction changes only the flags in its Defs, where R2 stands for all four.
class MSP430Instruction<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction, KeepsFlags {
  let Namespace = "MSP430";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

//
// Two operands: opcode, source, destination mode, byte, source mode, destination.
//

class Registers<bits<4> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = [], bit byte = 0>
    : MSP430Instruction<outputs, inputs, mnemonic # "\t$s, $d", pattern> {
  bits<4> s;
  bits<4> d;
  bits<16> Inst = {opcode, s, 0, byte, 0b00, d};
}

// A constant is read through the program counter.
class Constant<bits<4> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : MSP430Instruction<outputs, inputs, mnemonic # "\t#$s, $d", pattern> {
  bits<4> Opcode = opcode;
  bits<16> s;
  bits<4> d;
  bits<32> Inst = {s, opcode, 0b0000, 0, 0, 0b11, d};
}

multiclass Arithmetic<bits<4> opcode, string mnemonic, SDNode operator, list<dag> flags = [], bit commutes = true> {
  let Constraints = "$d = $old" in {
    let isCommutable = commutes in
      def _RR : Registers<opcode, (outs GR:$d), (ins GR:$old, GR:$s), mnemonic,
                          [(set i16:$d, (operator i16:$old, i16:$s))]>, SetsFlags<flags>;
    def _RI : Constant<opcode, (outs GR:$d), (ins GR:$old, word:$s), mnemonic,
                       [(set i16:$d, (operator i16:$old, imm:$s))]>, SetsFlags<flags>;
  }
}
defvar ofResult = [(cmp_result $d, 0)];
let Defs = [R2] in {
  // Adds the source to the destination.
  defm ADD : Arithmetic<0x5, "add", add, ofResult # [(cmp_sum $d, $old), (cmp_sum $d, $s)]>;
  // Subtracts the source from the destination.
  defm SUB : Arithmetic<0x8, "sub", sub, ofResult # [(cmp $old, $s)], commutes = false>;
  defm XOR : Arithmetic<0xE, "xor", xor, ofResult>;  // Inverts the bits of the source in the destination.
  defm AND : Arithmetic<0xF, "and", and, ofResult>;  // Keeps only the bits of the source in the destination.
  let Uses = [CF] in {
    defm ADDC : Arithmetic<0x6, "addc", adde>; // Adds the source and the carry.
    defm SUBC : Arithmetic<0x7, "subc", sube, commutes = false>; // Subtracts the source, and 1 if the carry is clear.
  }

  // Sets the flags as subtracting s from d would.
  def CMP_RR : Registers<0x9, (outs), (ins GR:$d, GR:$s), "cmp", [(cmp i16:$d, i16:$s)]>;
  // Sets the flags as subtracting a constant would.
  def CMP_RI : Constant<0x9, (outs), (ins GR:$d, word:$s), "cmp", [(cmp i16:$d, imm:$s)]>;
  // Sets the flags as `and` with a constant would.
  def BIT_RI : Constant<0xB, (outs), (ins GR:$d, word:$s), "bit", [(cmp_result (and i16:$d, imm:$s), 0)]>;
}
defm BIS : Arithmetic<0xD, "bis", or>; // Sets the bits of the source in the destination.

// The lowest word of a wide sum or difference, and the upper words of a wide comparison.
multiclass Word<SDNode operator, string name> {
  def : Pat<(operator i16:$a, i16:$b), (!cast<Instruction>(name # "_RR") $a, $b)>;
  def : Pat<(operator i16:$a, imm:$b), (!cast<Instruction>(name # "_RI") $a, $b)>;
}
defm : Word<addc, "ADD">;
defm : Word<subc, "SUB">;
defm : Word<cmp_with_carry, "SUBC">;

let isMoveReg = true, hasSideEffects = false in
  def MOV_RR : Registers<0x4, (outs GR:$d), (ins GR:$s), "mov">; // Copies a register.
let isReMaterializable = true in
  // Loads a constant or an address.
  def MOV_RI : Constant<0x4, (outs GR:$d), (ins word:$s), "mov", [(set i16:$d, imm:$s)]>;
def : Pat<(i16 tglobaladdr:$symbol), (MOV_RI $symbol)>;

// Copies the low byte of a register. A byte instruction clears the upper half of its destination.
def MOV_B_RR : Registers<0x4, (outs GR:$d), (ins GR:$s), "mov.b", [(set i16:$d, (and i16:$s, 0xFF))], byte = 1>;

multiclass Accesses<string mnemonic, bit byte, PatFrag loads, PatFrag stores> {
  def _LOAD : MSP430Instruction<(outs GR:$d), (ins GR:$base, word:$offset), mnemonic # "\t${offset}(${base}), $d"> {
    bits<4> d;
    bits<4> base;
    bits<16> offset;
    bits<32> Inst = {offset, 0b0100, base, 0, byte, 0b01, d};
  }
  def _STORE : MSP430Instruction<(outs), (ins GR:$s, GR:$base, word:$offset), mnemonic # "\t$s, ${offset}(${base})"> {
    bits<4> s;
    bits<4> base;
    bits<16> offset;
    bits<32> Inst = {offset, 0b0100, s, 1, byte, 0b00, base};
  }
  def : Pat<(i16 (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores i16:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm MOV : Accesses<"mov", 0, load, store>; // Moves a word between a register and memory.
defm MOV_B : Accesses<"mov.b", 1, zextloadi8, truncstorei8>; // Moves a byte between a register and memory.

//
// One operand.
//

class Single<bits<3> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : MSP430Instruction<outputs, inputs, mnemonic # "\t$d", pattern> {
  bits<4> d;
  bits<16> Inst = {0b000100, opcode, 0, 0b00, d};
}

let Constraints = "$d = $old" in {
  // Swaps the two bytes of a register.
  def SWPB : Single<1, (outs GR:$d), (ins GR:$old), "swpb", [(set i16:$d, (bswap i16:$old))]>;
  let Defs = [R2] in {
    let Uses = [CF] in
      // Rotates right by one bit, through the carry.
      def RRC : Single<0, (outs GR:$d), (ins GR:$old), "rrc", [(set i16:$d, (srle i16:$old))]>;
    // Shifts right by one bit, and keeps the sign.
    def RRA : Single<2, (outs GR:$d), (ins GR:$old), "rra", [(set i16:$d, (sra i16:$old, 1))]>, SetsFlags<ofResult>;
    // Extends the sign of the low byte.
    def SXT : Single<3, (outs GR:$d), (ins GR:$old), "sxt", [(set i16:$d, (sext_inreg i16:$old, i8))]>,
              SetsFlags<ofResult>;
  }
}

let Uses = [R1], Defs = [R1] in {
  let mayStore = true in
    def PUSH : Single<4, (outs), (ins GR:$d), "push">; // Moves the stack pointer down, and stores a register there.
  // Loads a register from the stack, and moves the stack pointer up.
  def POP : MSP430Instruction<(outs GR:$d), (ins), "pop\t$d"> {
    bits<4> d;
    bits<16> Inst = {0b010000010011, d};
    let mayLoad = true;
  }
}

class Fixed<bits<16> encoding, string mnemonic, list<dag> pattern = []>
    : MSP430Instruction<(outs), (ins), mnemonic, pattern> {
  bits<16> Inst = encoding;
}
let Defs = [CF] in
  def CLRC : Fixed<0xC312, "clrc">; // Clears the carry.

// Shifts right by one bit, and fills with zero. Nothing may come between clearing the carry and rotating it in.
let Constraints = "$d = $old" in
  def SRL : MSP430Instruction<(outs GR:$d), (ins GR:$old), "", [(set i16:$d, (srl i16:$old, 1))]>,
            Steps<[(CLRC), (RRC $d, $old)]>;

// Both leave the bit that they shift out in the carry.
def : Pat<(srlc i16:$value), (SRL $value)>;
def : Pat<(srac i16:$value), (RRA $value)>;

// Longer shifts are made of these and of single steps.
def : Pat<(shl i16:$value, 8), (SWPB (MOV_B_RR $value))>;
def : Pat<(srl i16:$value, 8), (MOV_B_RR (SWPB $value))>;
def : Pat<(sra i16:$value, 8), (SXT (SWPB $value))>;
def : Pat<(sra i16:$value, 15), (SXT (SWPB (SXT (SWPB $value))))>;
// Once a zero has come in, the shorter instruction that keeps the sign brings in the others.
foreach amount = [2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 15] in {
  defvar start = !if(!lt(amount, 8), (SRL $value), (MOV_B_RR (SWPB $value)));
  def : Pat<(srl i16:$value, amount), !foldl(start, !range(!sub(amount, !if(!lt(amount, 8), 1, 8))), shifted, step, (RRA shifted))>;
}

//
// Control flow.
//

class Jump<bits<3> condition, string mnemonic, list<dag> pattern = []>
    : MSP430Instruction<(outs), (ins near:$target), mnemonic # "\t$target", pattern> {
  bits<11> target;
  bits<16> Inst = {0b001, condition, target{10-1}};
}
def JMP : Jump<7, "jmp", [(br bb:$target)]>; // Jumps to a label that is near.

class JumpIf<ConditionCode test> : Jump<test.Value, "j" # test.Spelling, [(brcond test, bb:$target)]> {
  let Uses = test.Flags;
}
def JNE : JumpIf<NE>;  // Jumps if the compared values differ.
def JEQ : JumpIf<EQ>;  // Jumps if the compared values are equal.
def JLO : JumpIf<LO>;  // Jumps if the first compared value is lower, unsigned.
def JHS : JumpIf<HS>;  // Jumps if the first compared value is higher or the same, unsigned.
def JN : JumpIf<NEGATIVE>; // Jumps if the result is negative.
def JGE : JumpIf<GE>;  // Jumps if the first compared value is greater or equal, signed.
def JL : JumpIf<LT>; // Jumps if the first compared value is less, signed.

class Absolute<bits<16> encoding, string mnemonic, list<dag> pattern = []>
    : MSP430Instruction<(outs), (ins word:$target), mnemonic # "\t#$target", pattern> {
  bits<16> target;
  bits<32> Inst = {target, encoding};
}
def BR : Absolute<0x4030, "br">; // Jumps to any address.
// Jumps to the address in a register, by moving it to the program counter.
def BR_REGISTER : MSP430Instruction<(outs), (ins GR:$s), "br\t$s", [(brind i16:$s)]> {
  bits<4> s;
  bits<16> Inst = {0b0100, s, 0b00000000};
}
def CALL : Absolute<0x12B0, "call", [(call tglobaladdr:$target)]>; // Calls a function.
// Calls the function whose address is in a register.
def CALL_REGISTER : Single<5, (outs), (ins GR:$d), "call", [(call i16:$d)]>;
def RET : Fixed<0x4130, "ret", [(return)]>; // Returns from a function.
def RETI : Fixed<0x1300, "reti">; // Restores the flags, and returns from an interrupt.
