// A machine of 16 bits with instructions of 1 to 4 bytes, flags, two-address arithmetic, a call
// that pushes its return address, and ROM and RAM. It says nothing of ELF or clang.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Board.td"
include "jtblgen/Flags.td"

foreach n = 0...7 in
  def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"Narrow", [i16], 16, (sequence "R%u", 0, 7)>;
def SR : Register<"sr">;
foreach flag = ["CF", "ZF", "LF"] in
  def flag : Flag<SR>;

def EQ : ConditionCode<[ZF]>, Means<(i1 ZF)>;
def NE : ConditionCode<[ZF]>, Means<(not ZF)>;
def LO : ConditionCode<[CF]>, Means<(i1 CF)>;
def HS : ConditionCode<[CF]>, Means<(not CF)>;
def LT : ConditionCode<[LF]>, Means<(i1 LF)>;
def GE : ConditionCode<[LF]>, Means<(not LF)>;
def cmp : Comparison<[When<SETEQ, EQ>, When<SETNE, NE>, When<SETULT, LO>, When<SETUGE, HS>,
                      When<SETLT, LT>, When<SETGE, GE>]>;

def word : WordImmediate<i16>;
def near : BranchTarget<8, origin = 2>;
def far : BranchTarget<16, origin = 3>;
def address : BaseOffsetAddress<-32768, 32767>;

class I<dag outputs, dag inputs, string text, list<dag> pattern> : Instruction, KeepsFlags {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
}
class Short<bits<8> opcode, dag outputs, dag inputs, string text, list<dag> pattern = []>
    : I<outputs, inputs, text, pattern> {
  bits<4> d;
  bits<4> s;
  bits<16> Inst = {s, d, opcode};
}
class Long<bits<8> opcode, dag outputs, dag inputs, string text, list<dag> pattern = []>
    : I<outputs, inputs, text, pattern> {
  bits<4> d;
  bits<4> s;
  bits<16> i;
  bits<32> Inst = {i, s, d, opcode};
}
class Binary<bits<8> opcode, string name, SDPatternOperator node>
    : Short<opcode, (outs GPR:$d), (ins GPR:$a, GPR:$s), name # " $d, $s", [(set i16:$d, (node i16:$a, i16:$s))]> {
  let Constraints = "$d = $a";
}
class Shift<bits<8> opcode, string name, SDPatternOperator node>
    : Short<opcode, (outs GPR:$d), (ins GPR:$a), name # " $d", [(set i16:$d, (node i16:$a, (i16 1)))]> {
  let Constraints = "$d = $a";
  let s = 0;
}

let Defs = [CF] in {
  def ADD : Binary<0x10, "add", add>, Behaviour<[(as_pattern), (set CF, (add_carry $a, $s))]>;
  def SUB : Binary<0x11, "sub", sub>, Behaviour<[(as_pattern), (set CF, (sub_borrow $a, $s))]>;
  def SHR : Shift<0x12, "shr", srl>, Behaviour<[(as_pattern), (set CF, (bit_at $a, 0))]>;
  def SAR : Shift<0x13, "sar", sra>, Behaviour<[(as_pattern), (set CF, (bit_at $a, 0))]>;
  let Uses = [CF] in {
    def ADC : Binary<0x14, "adc", adde>, Behaviour<[(as_pattern), (set CF, (add_carry $a, $s, CF))]>;
    def SBC : Binary<0x15, "sbc", sube>,
              Behaviour<[(set $d, (sub (sub $a, $s), (zext CF))), (set CF, (sub_borrow $a, $s, CF))]>;
  }
}
def : Pat<(addc i16:$a, i16:$b), (ADD $a, $b)>;
def : Pat<(subc i16:$a, i16:$b), (SUB $a, $b)>;
def AND : Binary<0x16, "and", and>;
def OR : Binary<0x17, "or", or>;
def XOR : Binary<0x18, "xor", xor>;
let Defs = [SR] in
  def CMP : Short<0x19, (outs), (ins GPR:$d, GPR:$s), "cmp $d, $s", [(cmp i16:$d, i16:$s)]>,
            Behaviour<[(set ZF, (seteq $d, $s)), (set CF, (setult $d, $s)), (set LF, (setlt $d, $s))]>;

let isMoveReg = true, hasSideEffects = false in
  def MOV : Short<0x20, (outs GPR:$d), (ins GPR:$s), "mov $d, $s">;
let s = 0 in {
  let isReMaterializable = true in
    def MOVI : Long<0x21, (outs GPR:$d), (ins word:$i), "mov $d, #$i", [(set i16:$d, imm:$i)]>;
  let Constraints = "$d = $a" in
    def ADDI : Long<0x22, (outs GPR:$d), (ins GPR:$a, word:$i), "inc $d, #$i", [(set i16:$d, (add i16:$a, imm:$i))]>;
  def CALLR : Short<0x23, (outs), (ins GPR:$d), "call ($d)", [(call i16:$d)]>;
}
def : Pat<(i16 tglobaladdr:$symbol), (MOVI $symbol)>;

multiclass Accesses<bits<8> opcode, string size, PatFrag loads, PatFrag stores> {
  def _LOAD : Long<opcode, (outs GPR:$d), (ins GPR:$s, word:$i), "ld" # size # " $d, [$s, $i]">,
              Behaviour<[(set $d, (loads (add $s, $i)))]>;
  def _STORE : Long<!add(opcode, 1), (outs), (ins GPR:$d, GPR:$s, word:$i), "st" # size # " $d, [$s, $i]">,
               Behaviour<[(stores $d, (add $s, $i))]>;
  def : Pat<(i16 (loads address:$p)), (!cast<Instruction>(NAME # "_LOAD") $p)>;
  def : Pat<(stores i16:$v, address:$p), (!cast<Instruction>(NAME # "_STORE") $v, $p)>;
}
defm BYTE : Accesses<0x30, "b", zextloadi8, truncstorei8>;
defm WORD : Accesses<0x32, "w", load, store>;

class Branch<bits<8> opcode, ConditionCode test>
    : I<(outs), (ins near:$to), "b" # !tolower(test.Spelling) # " $to", [(brcond test, bb:$to)]> {
  bits<8> to;
  bits<16> Inst = {to, opcode};
}
def BEQ : Branch<0x40, EQ>;
def BNE : Branch<0x41, NE>;
def BLO : Branch<0x42, LO>;
def BHS : Branch<0x43, HS>;
def BLT : Branch<0x44, LT>;
def BGE : Branch<0x45, GE>;

class Jump<bits<8> opcode, string name, list<dag> pattern> : I<(outs), (ins far:$to), name # " $to", pattern> {
  bits<16> to;
  bits<24> Inst = {to, opcode};
}
def JMP : Jump<0x50, "jmp", [(br bb:$to)]>;
def CALL : Jump<0x51, "call", [(call tglobaladdr:$to)]>;
def RET : I<(outs), (ins), "ret", [(return)]> { bits<8> Inst = 0x52; }

def Narrow : Target, Machine {
  let StackPointer = R7;
  let Arguments = CallingConv<[CCIfNotVarArg<CCAssignToReg<[R0, R1]>>, CCAssignToStack<2, 2>]>;
  let Results = CallingConv<[CCAssignToReg<[R0, R1]>]>;
  let CalleeSaved = CalleeSavedRegs<(add R4, R5, R6)>;
}

def : RAM<"ram", 0x100, 0xF00>;
def : ROM<"rom", 0x1000, 0xF000>;
def : Ports {
  let Output = 0x80;
  let Input = 0x81;
  let InputEnded = StatusBits<0x82>;
  let Exit = 0x83;
}
