// The RV32 example with the integer instructions of the C extension, to which the assembler
// compresses. It lacks c.ebreak, and c.lui of a negative number. It needs the example's folder as
// an include folder.

include "RV32.td"
include "jtblgen/Compression.td"

def FeatureC : SubtargetFeature<"c", "HasC", "true", "Compressed instructions">;
def HasC : Predicate<"subtarget.hasC()">;

let isAllocatable = false in {
  def Popular : RegisterClass<"RV32", [i32], 32, (sequence "X%u", 8, 15)>;
  def NotZero : RegisterClass<"RV32", [i32], 32, (sub GPR, X0)>;
  def NotZeroNorStack : RegisterClass<"RV32", [i32], 32, (sub GPR, X0, X2)>;
  def Stack : RegisterClass<"RV32", [i32], 32, (add X2)>;
}

def simm6 : SignedImmediate<i32, 6>;
def shortShift : RangedImmediate<i32, 1, 31, 0>;
def shortUpper : RangedImmediate<i32, 1, 31, 0>;
def wordOffset : UnsignedImmediate<i32, 7, zeros = 2>;
def stackOffset : UnsignedImmediate<i32, 8, zeros = 2>;
def stackAddress : RangedImmediate<i32, 4, 1020, zeros = 2>;
def shortBranch : BranchTarget<9, zeros = 1>;
def shortJump : BranchTarget<12, zeros = 1>;
let MCOperandPredicate = [{ return Imm != 0; }] in {
  def simm6NotZero : SignedImmediate<i32, 6>;
  def stackStep : SignedImmediate<i32, 10, zeros = 4>;
}

class Short<bits<2> quadrant, bits<3> funct3, dag outputs, dag inputs, string assembly>
    : RV32Instruction<outputs, inputs, assembly> {
  let Predicates = [HasC];
  bits<16> Inst;
  let Inst{15-13} = funct3;
  let Inst{1-0} = quadrant;
}

class ShortImmediate<bits<2> quadrant, bits<3> funct3, dag outputs, dag inputs, string mnemonic>
    : Short<quadrant, funct3, outputs, inputs, mnemonic # "\t$d, $i"> {
  bits<5> d;
  bits<6> i;
  let Inst{12-2} = {i{5}, d, i{4-0}};
}
def C_LI : ShortImmediate<1, 2, (outs NotZero:$d), (ins simm6:$i), "c.li">;
def C_LUI : ShortImmediate<1, 3, (outs NotZeroNorStack:$d), (ins shortUpper:$i), "c.lui">;
let Constraints = "$a = $d" in {
  def C_ADDI : ShortImmediate<1, 0, (outs NotZero:$d), (ins NotZero:$a, simm6NotZero:$i), "c.addi">;
  def C_SLLI : ShortImmediate<2, 0, (outs NotZero:$d), (ins NotZero:$a, shortShift:$i), "c.slli">;
  def C_ADDI16SP : Short<1, 3, (outs Stack:$d), (ins Stack:$a, stackStep:$i), "c.addi16sp\t$d, $i"> {
    bits<10> i;
    let Inst{12-2} = {i{9}, 0b00010, i{4}, i{6}, i{8-7}, i{5}};
  }
  def C_ADD : Short<2, 4, (outs NotZero:$d), (ins NotZero:$a, NotZero:$b), "c.add\t$d, $b"> {
    bits<5> d;
    bits<5> b;
    let Inst{12-2} = {1, d, b};
  }
}
def C_MV : Short<2, 4, (outs NotZero:$d), (ins NotZero:$b), "c.mv\t$d, $b"> {
  bits<5> d;
  bits<5> b;
  let Inst{12-2} = {0, d, b};
}
def C_NOP : Short<1, 0, (outs), (ins), "c.nop"> { let Inst{12-2} = 0; }
def C_ADDI4SPN : Short<0, 0, (outs Popular:$d), (ins Stack:$a, stackAddress:$i), "c.addi4spn\t$d, $a, $i"> {
  bits<3> d;
  bits<10> i;
  let Inst{12-2} = {i{5-4}, i{9-6}, i{2}, i{3}, d};
}

class ShortAccess<bits<3> funct3, dag outputs, dag inputs, string mnemonic>
    : Short<0, funct3, outputs, inputs, mnemonic # "\t$r, ${i}(${a})"> {
  bits<3> r;
  bits<3> a;
  bits<7> i;
  let Inst{12-2} = {i{5-3}, a, i{2}, i{6}, r};
}
def C_LW : ShortAccess<2, (outs Popular:$r), (ins Popular:$a, wordOffset:$i), "c.lw">;
def C_SW : ShortAccess<6, (outs), (ins Popular:$r, Popular:$a, wordOffset:$i), "c.sw">;
def C_LWSP : Short<2, 2, (outs NotZero:$r), (ins Stack:$a, stackOffset:$i), "c.lwsp\t$r, ${i}(${a})"> {
  bits<5> r;
  bits<8> i;
  let Inst{12-2} = {i{5}, r, i{4-2}, i{7-6}};
}
def C_SWSP : Short<2, 6, (outs), (ins GPR:$r, Stack:$a, stackOffset:$i), "c.swsp\t$r, ${i}(${a})"> {
  bits<5> r;
  bits<8> i;
  let Inst{12-2} = {i{5-2}, i{7-6}, r};
}

class ShortJump<bits<3> funct3, string mnemonic>
    : Short<1, funct3, (outs), (ins shortJump:$t), mnemonic # "\t$t"> {
  bits<12> t;
  let Inst{12-2} = {t{11}, t{4}, t{9-8}, t{10}, t{6}, t{7}, t{3-1}, t{5}};
}
def C_J : ShortJump<5, "c.j">;
def C_JAL : ShortJump<1, "c.jal">;

class ShortIndirect<bit links, string mnemonic> : Short<2, 4, (outs), (ins NotZero:$a), mnemonic # "\t$a"> {
  bits<5> a;
  let Inst{12-2} = {links, a, 0b00000};
}
def C_JR : ShortIndirect<0, "c.jr">;
def C_JALR : ShortIndirect<1, "c.jalr">;

let Predicates = [HasC] in {
  multiclass ByConstant<Instruction whole, bits<2> funct2, Operand number> {
    def "" : Short<1, 4, (outs Popular:$d), (ins Popular:$a, number:$i),
                   "c." # !tolower(!cast<string>(whole)) # "\t$d, $i"> {
      let Constraints = "$a = $d";
      bits<3> d;
      bits<6> i;
      let Inst{12-2} = {i{5}, funct2, d, i{4-0}};
    }
    def : CompressPat<(whole Popular:$d, Popular:$d, number:$i),
                      (!cast<Instruction>(NAME) Popular:$d, number:$i)>;
  }
  defm C_SRLI : ByConstant<SRLI, 0, shortShift>;
  defm C_SRAI : ByConstant<SRAI, 1, shortShift>;
  defm C_ANDI : ByConstant<ANDI, 2, simm6>;

  multiclass ByRegister<Instruction whole, bits<2> funct2, bit commutes> {
    def "" : Short<1, 4, (outs Popular:$d), (ins Popular:$a, Popular:$b),
                   "c." # !tolower(!cast<string>(whole)) # "\t$d, $b"> {
      let Constraints = "$a = $d";
      bits<3> d;
      bits<3> b;
      let Inst{12-2} = {0b011, d, funct2, b};
    }
    defvar short = (!cast<Instruction>(NAME) Popular:$d, Popular:$b);
    def : CompressPat<(whole Popular:$d, Popular:$d, Popular:$b), short>;
    if commutes then
      let isCompressOnly = true in
        def : CompressPat<(whole Popular:$d, Popular:$b, Popular:$d), short>;
  }
  defm C_SUB : ByRegister<SUB, 0, false>;
  defm C_XOR : ByRegister<XOR, 1, true>;
  defm C_OR : ByRegister<OR, 2, true>;
  defm C_AND : ByRegister<AND, 3, true>;

  multiclass IfZero<Instruction whole, bits<3> funct3, string mnemonic> {
    def "" : Short<1, funct3, (outs), (ins Popular:$a, shortBranch:$t), mnemonic # "\t$a, $t"> {
      bits<3> a;
      bits<9> t;
      let Inst{12-2} = {t{8}, t{4-3}, a, t{7-6}, t{2-1}, t{5}};
    }
    defvar short = (!cast<Instruction>(NAME) Popular:$a, shortBranch:$t);
    def : CompressPat<(whole Popular:$a, X0, shortBranch:$t), short>;
    let isCompressOnly = true in
      def : CompressPat<(whole X0, Popular:$a, shortBranch:$t), short>;
  }
  defm C_BEQZ : IfZero<BEQ, 6, "c.beqz">;
  defm C_BNEZ : IfZero<BNE, 7, "c.bnez">;

  def : CompressPat<(ADDI Popular:$d, Stack:$a, stackAddress:$i), (C_ADDI4SPN Popular:$d, Stack:$a, stackAddress:$i)>;
  def : CompressPat<(ADDI X0, X0, 0), (C_NOP)>;
  def : CompressPat<(ADDI NotZero:$d, NotZero:$d, simm6NotZero:$i), (C_ADDI NotZero:$d, simm6NotZero:$i)>;
  def : CompressPat<(ADDI NotZero:$d, X0, simm6:$i), (C_LI NotZero:$d, simm6:$i)>;
  def : CompressPat<(ADDI X2, X2, stackStep:$i), (C_ADDI16SP X2, stackStep:$i)>;
  def : CompressPat<(ADDI NotZero:$d, NotZero:$b, 0), (C_MV NotZero:$d, NotZero:$b)>;
  def : CompressPat<(LUI NotZeroNorStack:$d, shortUpper:$i), (C_LUI NotZeroNorStack:$d, shortUpper:$i)>;
  def : CompressPat<(SLLI NotZero:$d, NotZero:$d, shortShift:$i), (C_SLLI NotZero:$d, shortShift:$i)>;
  def : CompressPat<(ADD NotZero:$d, NotZero:$d, NotZero:$b), (C_ADD NotZero:$d, NotZero:$b)>;
  let isCompressOnly = true in {
    def : CompressPat<(ADD NotZero:$d, NotZero:$b, NotZero:$d), (C_ADD NotZero:$d, NotZero:$b)>;
    def : CompressPat<(ADD NotZero:$d, X0, NotZero:$b), (C_MV NotZero:$d, NotZero:$b)>;
    def : CompressPat<(ADD NotZero:$d, NotZero:$b, X0), (C_MV NotZero:$d, NotZero:$b)>;
  }
  def : CompressPat<(LW Popular:$r, Popular:$a, wordOffset:$i), (C_LW Popular:$r, Popular:$a, wordOffset:$i)>;
  def : CompressPat<(SW Popular:$r, Popular:$a, wordOffset:$i), (C_SW Popular:$r, Popular:$a, wordOffset:$i)>;
  def : CompressPat<(LW NotZero:$r, Stack:$a, stackOffset:$i), (C_LWSP NotZero:$r, Stack:$a, stackOffset:$i)>;
  def : CompressPat<(SW GPR:$r, Stack:$a, stackOffset:$i), (C_SWSP GPR:$r, Stack:$a, stackOffset:$i)>;
  def : CompressPat<(JAL X0, shortJump:$t), (C_J shortJump:$t)>;
  def : CompressPat<(JAL X1, shortJump:$t), (C_JAL shortJump:$t)>;
  def : CompressPat<(JALR X0, NotZero:$a, 0), (C_JR NotZero:$a)>;
  def : CompressPat<(JALR X1, NotZero:$a, 0), (C_JALR NotZero:$a)>;
}
