// Operands, and the six layouts of a 32-bit instruction.

def simm12 : SignedImmediate<i32, 12>;
def uimm5 : UnsignedImmediate<i32, 5>;
def uimm20 : UnsignedImmediate<i32, 20>;
def word : WordImmediate<i32>;
def near : BranchTarget<13, zeros = 1>;
def far : BranchTarget<21, zeros = 1>;

// The low part is signed, so the high part is rounded.
class High<string prefix> : Relocation<prefix, ")", "(Imm + 0x800) >> 12 & 0xFFFFF">;
class Low<string prefix> : Relocation<prefix, ")", "Imm << 52 >> 52">;
def hi : High<"%hi(">;
def lo : Low<"%lo(">;
let IsRelative = true in {
  def relative_hi : High<"%pcrel_hi(">;
  def relative_lo : Low<"%pcrel_lo(">;
}

class RV32Instruction<dag outputs, dag inputs, string assembly> : Instruction {
  let Namespace = "RV32";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
}

class Encoded<bits<7> opcode, dag outputs, dag inputs, string assembly>
    : RV32Instruction<outputs, inputs, assembly> {
  bits<32> Inst;
  let Inst{6-0} = opcode;
}

class RType<bits<7> funct7, bits<3> funct3, string mnemonic>
    : Encoded<0b0110011, (outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), mnemonic # "\t$rd, $rs1, $rs2"> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  let Inst{31-7} = {funct7, rs2, rs1, funct3, rd};
}

class IType<bits<7> opcode, bits<3> funct3, string assembly>
    : Encoded<opcode, (outs GPR:$rd), (ins GPR:$rs1, simm12:$imm), assembly> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31-7} = {imm, rs1, funct3, rd};
}

class Shift<bits<7> funct7, bits<3> funct3, string mnemonic>
    : Encoded<0b0010011, (outs GPR:$rd), (ins GPR:$rs1, uimm5:$amount), mnemonic # "\t$rd, $rs1, $amount"> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> amount;
  let Inst{31-7} = {funct7, amount, rs1, funct3, rd};
}

class SType<bits<3> funct3, string mnemonic>
    : Encoded<0b0100011, (outs), (ins GPR:$rs2, GPR:$rs1, simm12:$imm), mnemonic # "\t$rs2, ${imm}(${rs1})"> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
  let Inst{31-7} = {imm{11-5}, rs2, rs1, funct3, imm{4-0}};
  let mayStore = true;
  let hasSideEffects = false;
}

class BType<bits<3> funct3, string mnemonic>
    : Encoded<0b1100011, (outs), (ins GPR:$rs1, GPR:$rs2, near:$target), mnemonic # "\t$rs1, $rs2, $target"> {
  bits<5> rs1;
  bits<5> rs2;
  bits<13> target;
  let Inst{31-7} = {target{12}, target{10-5}, rs2, rs1, funct3, target{4-1}, target{11}};
}

class UType<bits<7> opcode, string mnemonic>
    : Encoded<opcode, (outs GPR:$rd), (ins uimm20:$imm), mnemonic # "\t$rd, $imm"> {
  bits<5> rd;
  bits<20> imm;
  let Inst{31-7} = {imm, rd};
  let hasSideEffects = false;
}

class JType<string mnemonic>
    : Encoded<0b1101111, (outs GPR:$rd), (ins far:$target), mnemonic # "\t$rd, $target"> {
  bits<5> rd;
  bits<21> target;
  let Inst{31-7} = {target{20}, target{10-1}, target{11}, target{19-12}, rd};
}
