// The instructions of RV32I and of the M extension, and the pseudo-instructions that stand for them.

class Arithmetic<bits<7> funct7, bits<3> funct3, string mnemonic, SDPatternOperator operator>
    : RType<funct7, funct3, mnemonic> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, i32:$rs2))];
}
def ADD : Arithmetic<0b0000000, 0b000, "add", add>;
def SUB : Arithmetic<0b0100000, 0b000, "sub", sub>;
def SLL : Arithmetic<0b0000000, 0b001, "sll", shl>;
def SLT : Arithmetic<0b0000000, 0b010, "slt", setlt>;
def SLTU : Arithmetic<0b0000000, 0b011, "sltu", setult>;
def XOR : Arithmetic<0b0000000, 0b100, "xor", xor>;
def SRL : Arithmetic<0b0000000, 0b101, "srl", srl>;
def SRA : Arithmetic<0b0100000, 0b101, "sra", sra>;
def OR : Arithmetic<0b0000000, 0b110, "or", or>;
def AND : Arithmetic<0b0000000, 0b111, "and", and>;

let Predicates = [HasM] in {
  def MUL : Arithmetic<0b0000001, 0b000, "mul", mul>;
  def MULH : Arithmetic<0b0000001, 0b001, "mulh", mulhs>;
  let hasSideEffects = false in
    def MULHSU : RType<0b0000001, 0b010, "mulhsu">;
  def MULHU : Arithmetic<0b0000001, 0b011, "mulhu", mulhu>;
  def DIV : Arithmetic<0b0000001, 0b100, "div", sdiv>;
  def DIVU : Arithmetic<0b0000001, 0b101, "divu", udiv>;
  def REM : Arithmetic<0b0000001, 0b110, "rem", srem>;
  def REMU : Arithmetic<0b0000001, 0b111, "remu", urem>;
}

class WithConstant<bits<3> funct3, string mnemonic, SDPatternOperator operator>
    : IType<0b0010011, funct3, mnemonic # "\t$rd, $rs1, $imm"> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, simm12:$imm))];
}
def ADDI : WithConstant<0b000, "addi", add>;
def SLTI : WithConstant<0b010, "slti", setlt>;
def SLTIU : WithConstant<0b011, "sltiu", setult>;
def XORI : WithConstant<0b100, "xori", xor>;
def ORI : WithConstant<0b110, "ori", or>;
def ANDI : WithConstant<0b111, "andi", and>;

class ShiftByConstant<bits<7> funct7, bits<3> funct3, string mnemonic, SDNode operator>
    : Shift<funct7, funct3, mnemonic> {
  let Pattern = [(set i32:$rd, (operator i32:$rs1, uimm5:$amount))];
}
def SLLI : ShiftByConstant<0b0000000, 0b001, "slli", shl>;
def SRLI : ShiftByConstant<0b0000000, 0b101, "srli", srl>;
def SRAI : ShiftByConstant<0b0100000, 0b101, "srai", sra>;

let isReMaterializable = true in
  def LUI : UType<0b0110111, "lui">;
def AUIPC : UType<0b0010111, "auipc">;

let mayLoad = true, hasSideEffects = false in
  class Load<bits<3> funct3, string mnemonic> : IType<0b0000011, funct3, mnemonic # "\t$rd, ${imm}(${rs1})">;
def LB : Load<0b000, "lb">;
def LH : Load<0b001, "lh">;
def LW : Load<0b010, "lw">;
def LBU : Load<0b100, "lbu">;
def LHU : Load<0b101, "lhu">;

def SB : SType<0b000, "sb">;
def SH : SType<0b001, "sh">;
def SW : SType<0b010, "sw">;

class Branch<bits<3> funct3, string mnemonic, SDPatternOperator condition> : BType<funct3, mnemonic> {
  let Pattern = [(brcond (i32 (condition i32:$rs1, i32:$rs2)), bb:$target)];
}
def BEQ : Branch<0b000, "beq", seteq>;
def BNE : Branch<0b001, "bne", setne>;
def BLT : Branch<0b100, "blt", setlt>;
def BGE : Branch<0b101, "bge", setge>;
def BLTU : Branch<0b110, "bltu", setult>;
def BGEU : Branch<0b111, "bgeu", setuge>;

def JAL : JType<"jal">;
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
def FENCE_TSO : Fixed<0b0001111, !shl(0x833, 13), "fence.tso">;
def ECALL : Fixed<0b1110011, 0, "ecall">;
def EBREAK : Fixed<0b1110011, !shl(1, 13), "ebreak">;

//
// Pseudo-instructions. One with no text of its own is printed as its steps.
//

class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = [], string assembly = "">
    : RV32Instruction<outputs, inputs, assembly>, Steps<steps> {
  let Pattern = pattern;
}

let isMoveReg = true, hasSideEffects = false in
  def MV : Pseudo<(outs GPR:$rd), (ins GPR:$rs), [(ADDI $rd, $rs, 0)]>;

// The allocator computes these again where that is cheaper than keeping them.
let isReMaterializable = true, hasSideEffects = false in {
  def LI_SHORT : Pseudo<(outs GPR:$rd), (ins simm12:$value), [(ADDI $rd, X0, $value)]>;
  def LI_LONG : Pseudo<(outs GPR:$rd), (ins word:$value), [(LUI $rd, (hi $value)), (ADDI $rd, $rd, (lo $value))]>;
}

def J : Pseudo<(outs), (ins far:$target), [(JAL X0, $target)], [(br bb:$target)]>;
def RET : Pseudo<(outs), (ins), [(JALR X0, X1, 0)], [(return)]>;
def CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(JALR X1, $callee, 0)], [(call i32:$callee)]>;
def CALL : Pseudo<(outs), (ins word:$callee),
                  [(AUIPC X1, (relative_hi $callee)), (JALR X1, X1, (relative_lo $callee))],
                  [(call tglobaladdr:$callee)], "call\t$callee">;
