// The instructions of RV32I and of the M extension, and the pseudo-instructions that stand for them.

class Arithmetic<bits<7> funct7, bits<3> funct3, string mnemonic, SDPatternOperator operator>
    : RType<funct7, funct3, mnemonic> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, i32:$rs2))];
}
def ADD : Arithmetic<0b0000000, 0b000, "add", add>;  // Adds two registers.
def SUB : Arithmetic<0b0100000, 0b000, "sub", sub>;  // Subtracts rs2 from rs1.
def SLL : Arithmetic<0b0000000, 0b001, "sll", shl>;  // Shifts rs1 left by the low five bits of rs2.
def SLT : Arithmetic<0b0000000, 0b010, "slt", setlt>; // Gives 1 if rs1 is less than rs2, signed, and else 0.
def SLTU : Arithmetic<0b0000000, 0b011, "sltu", setult>; // Gives 1 if rs1 is less than rs2, unsigned, and else 0.
def XOR : Arithmetic<0b0000000, 0b100, "xor", xor>;  // Gives the exclusive or of two registers.
def SRL : Arithmetic<0b0000000, 0b101, "srl", srl>;  // Shifts rs1 right by rs2, and fills with zeros.
def SRA : Arithmetic<0b0100000, 0b101, "sra", sra>;  // Shifts rs1 right by rs2, and keeps its sign.
def OR : Arithmetic<0b0000000, 0b110, "or", or>; // Gives the bitwise or of two registers.
def AND : Arithmetic<0b0000000, 0b111, "and", and>;  // Gives the bitwise and of two registers.

let Predicates = [HasM] in {
  def MUL : Arithmetic<0b0000001, 0b000, "mul", mul>; // Gives the low half of a product.
  def MULH : Arithmetic<0b0000001, 0b001, "mulh", mulhs>; // Gives the high half of a signed product.
  let hasSideEffects = false in
    def MULHSU : RType<0b0000001, 0b010, "mulhsu">;  // Gives the high half of signed rs1 times unsigned rs2.
  def MULHU : Arithmetic<0b0000001, 0b011, "mulhu", mulhu>; // Gives the high half of an unsigned product.
  def DIV : Arithmetic<0b0000001, 0b100, "div", sdiv>;  // Divides signed numbers, rounding toward zero.
  def DIVU : Arithmetic<0b0000001, 0b101, "divu", udiv>; // Divides unsigned numbers.
  def REM : Arithmetic<0b0000001, 0b110, "rem", srem>;  // Gives the remainder of a signed division.
  def REMU : Arithmetic<0b0000001, 0b111, "remu", urem>; // Gives the remainder of an unsigned division.
}

class WithConstant<bits<3> funct3, string mnemonic, SDPatternOperator operator>
    : IType<0b0010011, funct3, mnemonic # "\t$rd, $rs1, $imm"> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, simm12:$imm))];
}
def ADDI : WithConstant<0b000, "addi", add>;  // Adds a constant to a register.
def SLTI : WithConstant<0b010, "slti", setlt>; // Gives 1 if rs1 is less than a constant, signed, and else 0.
def SLTIU : WithConstant<0b011, "sltiu", setult>; // Gives 1 if rs1 is less than a constant, unsigned, and else 0.
def XORI : WithConstant<0b100, "xori", xor>;  // Gives the exclusive or of a register and a constant.
def ORI : WithConstant<0b110, "ori", or>; // Gives the bitwise or of a register and a constant.
def ANDI : WithConstant<0b111, "andi", and>; // Gives the bitwise and of a register and a constant.

class ShiftByConstant<bits<7> funct7, bits<3> funct3, string mnemonic, SDNode operator>
    : Shift<funct7, funct3, mnemonic> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, uimm5:$amount))];
}
def SLLI : ShiftByConstant<0b0000000, 0b001, "slli", shl>;  // Shifts left by a constant.
def SRLI : ShiftByConstant<0b0000000, 0b101, "srli", srl>;  // Shifts right by a constant, and fills with zeros.
def SRAI : ShiftByConstant<0b0100000, 0b101, "srai", sra>;  // Shifts right by a constant, and keeps the sign.

let isReMaterializable = true in
  def LUI : UType<0b0110111, "lui">; // Puts a constant in the upper 20 bits of rd, and clears the rest.
def AUIPC : UType<0b0010111, "auipc">; // Adds a constant, shifted left by 12, to this instruction's address.

let mayLoad = true, hasSideEffects = false in
  class Load<bits<3> funct3, string mnemonic> : IType<0b0000011, funct3, mnemonic # "\t$rd, ${imm}(${rs1})">;
def LB : Load<0b000, "lb">;  // Loads a byte and extends its sign.
def LH : Load<0b001, "lh">;  // Loads 16 bits and extends their sign.
def LW : Load<0b010, "lw">;  // Loads a word.
def LBU : Load<0b100, "lbu">;  // Loads a byte and extends it with zeros.
def LHU : Load<0b101, "lhu">;  // Loads 16 bits and extends them with zeros.

def SB : SType<0b000, "sb">;  // Stores the low byte of a register.
def SH : SType<0b001, "sh">;  // Stores the low 16 bits of a register.
def SW : SType<0b010, "sw">;  // Stores a word.

class Branch<bits<3> funct3, string mnemonic, SDPatternOperator condition> : BType<funct3, mnemonic> {
  let Pattern = [(brcond (i32 (condition i32:$rs1, i32:$rs2)), bb:$target)];
}
def BEQ : Branch<0b000, "beq", seteq>;  // Branches if two registers are equal.
def BNE : Branch<0b001, "bne", setne>;  // Branches if two registers differ.
def BLT : Branch<0b100, "blt", setlt>;  // Branches if rs1 is less than rs2, signed.
def BGE : Branch<0b101, "bge", setge>;  // Branches if rs1 is at least rs2, signed.
def BLTU : Branch<0b110, "bltu", setult>;  // Branches if rs1 is less than rs2, unsigned.
def BGEU : Branch<0b111, "bgeu", setuge>;  // Branches if rs1 is at least rs2, unsigned.

def JAL : JType<"jal">; // Jumps to a label, and leaves the return address in rd.
// Jumps to rs1 plus an offset, and leaves the return address in rd.
def JALR : IType<0b1100111, 0b000, "jalr\t$rd, ${imm}(${rs1})">;

//
// Fences and traps.
//

// Which of device input, device output, reads and writes a fence orders.
foreach mask = 0...15 in {
  defvar letters = !interleave(!foreach(at, [0, 1, 2, 3],
                                        !if(!and(mask, !srl(8, at)), !substr("iorw", at, 1), "")), "");
  def Accesses # mask : EnumCase<!if(mask, !toupper(letters), "NONE"), mask, !if(mask, letters, "0")>;
}
def Accesses : OperandEnum<!foreach(mask, !range(16), !cast<EnumCase>("Accesses" # mask)),
                           "The accesses that a fence orders.">;
def accesses : EnumOperand<Accesses>;

// Orders the earlier accesses of some kinds before the later accesses of some kinds.
def FENCE : Encoded<0b0001111, (outs), (ins accesses:$before, accesses:$after), "fence\t$before, $after"> {
  bits<4> before;
  bits<4> after;
  let Inst{31-28} = 0;
  let Inst{27-20} = {before, after};
  let Inst{19-7} = 0;
}

class Fixed<bits<7> opcode, bits<25> rest, string mnemonic> : Encoded<opcode, (outs), (ins), mnemonic> {
  let Inst{31-7} = rest;
}
def FENCE_TSO : Fixed<0b0001111, !shl(0x833, 13), "fence.tso">; // Orders all accesses but a store before a load.
def ECALL : Fixed<0b1110011, 0, "ecall">; // Calls the operating system.
def EBREAK : Fixed<0b1110011, !shl(1, 13), "ebreak">;  // Stops in the debugger.
def UNIMP : Fixed<0b1110011, !or(!shl(0xC00, 13), 0x20), "unimp">; // Is illegal on every processor.
def SRET : Fixed<0b1110011, !shl(0x102, 13), "sret">;  // Returns from a trap in supervisor mode.
def MRET : Fixed<0b1110011, !shl(0x302, 13), "mret">;  // Returns from a trap in machine mode.

//
// Pseudo-instructions. One with no text of its own is printed as its steps.
//

class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = [], string assembly = "">
    : RV32Instruction<outputs, inputs, assembly>, Steps<steps> {
  let Pattern = pattern;
}

let isMoveReg = true, hasSideEffects = false in
  def MV : Pseudo<(outs GPR:$rd), (ins GPR:$rs), [(ADDI $rd, $rs, 0)]>; // Copies a register.

// The allocator computes these again where that is cheaper than keeping them.
let isReMaterializable = true, hasSideEffects = false in {
  def LI_SHORT : Pseudo<(outs GPR:$rd), (ins simm12:$value), [(ADDI $rd, X0, $value)]>; // Loads a constant of 12 bits.
  // Loads any constant or address, in two instructions.
  def LI_LONG : Pseudo<(outs GPR:$rd), (ins word:$value), [(LUI $rd, (hi $value)), (ADDI $rd, $rd, (lo $value))]>;
}

def J : Pseudo<(outs), (ins far:$target), [(JAL X0, $target)], [(br bb:$target)]>; // Jumps to a label.
def RET : Pseudo<(outs), (ins), [(JALR X0, X1, 0)], [(return)]>; // Returns from a function.
// Calls the function whose address is in a register.
def CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(JALR X1, $callee, 0)], [(call i32:$callee)]>;
// Calls a function at any distance.
def CALL : Pseudo<(outs), (ins word:$callee),
                  [(AUIPC X1, (relative_hi $callee)), (JALR X1, X1, (relative_lo $callee))],
                  [(call tglobaladdr:$callee)], "call\t$callee">;
// Jumps to the function whose address is in a register, which then returns to our caller.
def TAIL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(JALR X0, $callee, 0)], [(tailcall i32:$callee)]>;
// The same for a function at any distance.
let Defs = [X6] in
  def TAIL : Pseudo<(outs), (ins word:$callee),
                    [(AUIPC X6, (relative_hi $callee)), (JALR X0, X6, (relative_lo $callee))],
                    [(tailcall tglobaladdr:$callee)], "tail\t$callee">;
