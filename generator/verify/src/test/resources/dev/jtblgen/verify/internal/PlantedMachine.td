// A small machine with right and wrong rules. A comment that starts with `=>` gives the status of
// the rules on its line, and after a colon some words of the counterexample or of the reason.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Addressing.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Compression.td"
include "jtblgen/Conventions.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"

def : Processor<"generic", NoItineraries, []>;
foreach n = 0...15 in def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"M", [i32], 32, (sequence "R%u", 0, 15)>;
def Base : RegisterClass<"M", [i32], 32, (sub GPR, R7)>;
def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def Tuples : RegisterTuples<[low, high], [(add R2, R4, R6), (add R3, R5, R7)]>;
def Pair : RegisterClass<"M", [i64], 32, (add Tuples)>;

def SR : Register<"sr">;
foreach name = ["CF", "ZF"] in def name : Flag<SR>;
def EQ : ConditionCode<[ZF]>, Means<(i1 ZF)>;
def NE : ConditionCode<[ZF]>, Means<(not ZF)>;
def LO : ConditionCode<[CF]>, Means<(i1 CF)>;
def cmp : Comparison<[When<SETEQ, EQ>, When<SETNE, NE>, When<SETULT, LO>]>;
def cmp_next : ChainedComparison<cmp, [When<SETEQ, EQ>, When<SETNE, NE>, When<SETULT, LO>]>;

def simm8 : SignedImmediate<i32, 8>;
def uimm16 : UnsignedImmediate<i32, 16>;
def word : WordImmediate<i32>;
def label : BranchTarget<16, zeros = 2>;
def rotated : EncodedImmediate<i32, 8, "rotr(Field{3-0}, 2 * Field{7-4})">;
def hi : Relocation<"%hi(", ")", "Imm >> 16 & 0xFFFF">;
def lo : Relocation<"%lo(", ")", "Imm & 0xFFFF">;
def address : BaseOffsetAddress<-128, 127>;

class I<dag outputs, dag inputs, list<dag> pattern> : Instruction, KeepsFlags {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
  let hasSideEffects = false;
}
class Real<bits<8> op, dag outputs, dag inputs, string text, list<dag> does, list<dag> pattern>
    : I<outputs, inputs, pattern>, Behaviour<!if(!empty(does), ?, does)> {
  let AsmString = "op" # !cast<int>(op) # " " # text;
  bits<32> Inst;
  let Inst{31-24} = op;
}
class Three<bits<8> op, list<dag> does, list<dag> pattern = []>
    : Real<op, (outs GPR:$d), (ins GPR:$a, GPR:$b), "$d, $a, $b", does, pattern> {
  bits<4> d; bits<4> a; bits<4> b;
  let Inst{23-0} = {d, a, b, 0b000000000000};
}
class Two<bits<8> op, dag outputs, dag inputs, list<dag> does, list<dag> pattern = []>
    : Real<op, outputs, inputs, "$d, $a", does, pattern> {
  bits<4> d; bits<4> a;
  let Inst{23-0} = {d, a, 0b0000000000000000};
}
class WithNumber<bits<8> op, dag outputs, dag inputs, list<dag> does, list<dag> pattern = []>
    : Real<op, outputs, inputs, "$d, $a, $k", does, pattern> {
  bits<4> d; bits<4> a; bits<8> k;
  let Inst{23-0} = {d, a, 0b00000000, k};
}
class Wide<bits<8> op, list<dag> does> : Real<op, (outs GPR:$d), (ins GPR:$a, uimm16:$k), "$d, $a, $k", does, []> {
  bits<4> d; bits<4> a; bits<16> k;
  let Inst{23-0} = {d, a, k};
}
class Jump<bits<8> op, list<dag> does, list<dag> pattern = []> : Real<op, (outs), (ins label:$t), "$t", does, pattern> {
  bits<16> t;
  let Inst{23-0} = {0b0000000000, t{15-2}};
}
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []> : I<outputs, inputs, pattern>, Steps<steps>;
class Binary<SDNode node, list<dag> steps>
    : Pseudo<(outs GPR:$d), (ins GPR:$a, GPR:$b), steps, [(set i32:$d, (node i32:$a, i32:$b))]>;

// A pattern against a behaviour.
def ADD : Three<1, [], [(set i32:$d, (add i32:$a, i32:$b))]>;  // => definition
def SUB : Three<2, [(as_pattern)], [(set i32:$d, (sub i32:$a, i32:$b))]>;  // => definition
def AND : Three<3, [(set $d, (not (or (not $a), (not $b))))], [(set i32:$d, (and i32:$a, i32:$b))]>;  // => proved
def XOR : Three<4, [(set $d, (xor $a, $b))]>;
def SMIN : Three<5, [(set $d, (umin $a, $b))], [(set i32:$d, (smin i32:$a, i32:$b))]>;  // => wrong: the result
def SHL : Three<6, [], [(set i32:$d, (shl i32:$a, i32:$b))]>;  // => definition
def SRL : Three<7, [(set $d, (srl $a, (and $b, 31)))], [(set i32:$d, (srl i32:$a, i32:$b))]>;  // => proved
def MUL : Three<8, [(as_pattern), (set ZF, 0)], [(set i32:$d, (mul i32:$a, i32:$b))]>;  // => wrong: ZF, which 'MUL' must leave
def MYSTERY : Three<9, []>;
def : Pat<(srl i32:$a, (and i32:$b, 31)), (SRL $a, $b)>;  // => proved
def : Pat<(srl i32:$a, (and i32:$b, 15)), (SRL $a, $b)>;  // => wrong
def : Pat<(shl i32:$a, (and i32:$b, 31)), (SHL $a, $b)>;  // => undecided: where its Pattern is undefined
def : Pat<(smax i32:$a, i32:$b), (MYSTERY $a, $b)>;  // => undecided: MYSTERY has no behaviour

// Constants.
def ADDI : WithNumber<10, (outs GPR:$d), (ins GPR:$a, simm8:$k), [(set $d, (add $a, $k))]>;
def XORI : WithNumber<11, (outs GPR:$d), (ins GPR:$a, rotated:$k), [(set $d, (xor $a, $k))]>;
def ORI : Wide<12, [(set $d, (or $a, $k))]>;
def ORHI : Wide<13, [(set $d, (or $a, (shl $k, 16)))]>;
def negated : SDNodeXForm<imm, "return -Imm;">;
def negatable : TransformedImmediate<simm8, "-Imm">;
def inverted : TransformedImmediate<rotated, "~Imm">;
def never : ImmLeaf<i32, "return Imm > 5 && Imm < 3;">;
def opaque : ImmLeaf<i32, "return Long.toString(Imm).length() == 1;">;
def : Pat<(add i32:$a, simm8:$k), (ADDI $a, $k)>;  // => proved
def : Pat<(sub i32:$a, negatable:$k), (ADDI $a, negatable:$k)>;  // => proved
def : Pat<(sub i32:$a, simm8:$k), (ADDI $a, (negated $k))>;  // => wrong: $k = i32 0xffffff80 (-128)
def : Pat<(xor i32:$a, rotated:$k), (XORI $a, $k)>;  // => proved
def : Pat<(xor i32:$a, inverted:$k), (XORI $a, inverted:$k)>;  // => wrong: the result
def : Pat<(and i32:$a, never:$k), (ADDI $a, 0)>;  // => undecided: no input
def : Pat<(or i32:$a, opaque:$k), (ORI $a, (lo $k))>;  // => undecided: 'Long.toString' is not translated
def : Pat<(i32 imm:$k), (ORI (ORHI R0, (hi $k)), (lo $k))>;  // => proved
def : Pat<(i32 tglobaladdr:$k), (ORI (ORHI R0, (lo $k)), (hi $k))>;  // => wrong

// Registers that operands share, and those that an instruction does not declare.
defvar either = [(AND $d, $a, $b), (XOR $d, $d, $a), (XOR $d, $d, $b)];
def OR : Binary<or, either>;  // => wrong: $d and $a are both R1
let Constraints = "@earlyclobber $d" in
  def OR_EARLY : Binary<or, either>;  // => proved
def XOR_LINK : Binary<xor, [(XOR R14, $a, $b), (ADDI $d, R14, 0)]>;  // => wrong: R14, which 'XOR_LINK' must leave
def XOR_SCRATCH : Binary<xor, [(XOR R13, $a, $b), (ADDI $d, R13, 0)]>;  // => proved
let isMoveReg = true in {
  def MOVE : Pseudo<(outs GPR:$d), (ins GPR:$a), [(ADDI $d, $a, 0)]>;  // => proved
  def MOVE_PAIR : Pseudo<(outs Pair:$d), (ins Pair:$a), [(ADDI (low $d), (low $a), 0), (ADDI (high $d), (low $a), 0)]>;  // => wrong: the copy
}
def : Pat<(i32 (trunc i64:$a)), (EXTRACT_SUBREG $a, low)>;  // => proved
def : Pat<(i32 (trunc (srl i64:$a, 32))), (EXTRACT_SUBREG $a, low)>;  // => wrong
def : Pat<(i64 (anyext i32:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $a, low)>;  // => proved
def : Pat<(i64 (sext i32:$a)), (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $a, low)>;  // => wrong
def : Pat<(i64 (zext i32:$a)), (REG_SEQUENCE Pair, $a, low, (ADDI R0, 0), high)>;  // => proved

// Memory. As the base of LDB, r7 stands for 0.
def LD : WithNumber<20, (outs GPR:$d), (ins GPR:$a, simm8:$k), [(set $d, (load (add $a, $k)))]>;
def ST : WithNumber<21, (outs), (ins GPR:$d, GPR:$a, simm8:$k), [(store $d, (add $a, $k))]>;
defvar byteAtBase = [(set $d, (zextloadi8 (add (select (seteq (i32 (number_of $a)), 7), 0, $a), $k)))];
def LDB : WithNumber<22, (outs GPR:$d), (ins Base:$a, simm8:$k), byteAtBase>;
def LDB_ANY : WithNumber<23, (outs GPR:$d), (ins GPR:$a, simm8:$k), byteAtBase>;
let Constraints = "$moved = $a, @earlyclobber $d" in
  def LD_NEXT : Two<24, (outs GPR:$d, GPR:$moved), (ins GPR:$a), [(set $d, (load $a)), (set $moved, (add $a, 4))]>;
def : Pat<(i32 (load address:$p)), (LD $p)>;  // => proved
def : Pat<(store i32:$v, address:$p), (ST $v, $p)>;  // => proved
def : Pat<(truncstorei16 i32:$v, address:$p), (ST $v, $p)>;  // => wrong: the byte at the address
def : Pat<(i32 (zextloadi8 address:$p)), (LDB $p)>;  // => proved
def : Pat<(i32 (sextloadi8 address:$p)), (LDB $p)>;  // => wrong: memory[0x
def : Pat<(i32 (zextloadi8 (add i32:$p, 1))), (LDB_ANY $p, 1)>;  // => wrong: $a is R7
def : Pat<(i32 (load (post_inc i32:$p, 4))), (LD_NEXT $p)>;  // => proved
def : Pat<(i32 (load (post_inc i32:$p, 8))), (LD_NEXT $p)>;  // => wrong: the moved pointer

// Flags.
defvar borrow = (set CF, (sub_borrow $d, $a));
defvar difference = [(set $t, (sub (sub $d, $a), (zext CF))), (set CF, (sub_borrow $d, $a, CF))];
let Defs = [SR] in {
  def CMP : Two<30, (outs), (ins GPR:$d, GPR:$a), [borrow, (set ZF, (seteq $d, $a))], [(cmp i32:$d, i32:$a)]>;  // => proved
  def ADDS : Three<31, [(set $d, (add $a, $b)), (set CF, (add_carry $a, $b)), (set ZF, (seteq $d, 0))]>, SetsFlags<[(cmp $d, 0)]>;  // => wrong: LO, which stands for SETULT
  def SUBS : Three<32, [(set $d, (sub $a, $b)), (set CF, (sub_borrow $a, $b)), (set ZF, (seteq $d, 0))]>, SetsFlags<[(cmp $a, $b)]>;  // => proved
  let Uses = [SR] in {
    def CMPC : Two<33, (outs), (ins GPR:$d, GPR:$a), difference # [(set ZF, (and ZF, (seteq $t, 0)))], [(cmp_next i32:$d, i32:$a)]>;  // => proved
    def CMPC_LAST : Two<34, (outs), (ins GPR:$d, GPR:$a), difference # [(set ZF, (seteq $t, 0))]>;
    def ADC : Three<35, [(set $d, (add (add $a, $b), (zext CF))), (set CF, (add_carry $a, $b, CF))], [(set i32:$d, (adde i32:$a, i32:$b))]>;  // => proved
    def SBC : Three<36, [(set $d, (sub (sub $a, $b), (zext CF))), (set CF, (sub_borrow $a, $b))], [(set i32:$d, (sube i32:$a, i32:$b))]>;  // => wrong: CF, which carries
  }
}
def : Pat<(cmp i32:$a, 0), (CMP R0, $a)>;  // => wrong: LO
def : Pat<(cmp_next i32:$a, 0), (CMPC_LAST $a, R0)>;  // => wrong: EQ
def : Pat<(addc i32:$a, i32:$b), (ADDS $a, $b)>;  // => proved
def : Pat<(subc i32:$a, i32:$b), (SUBS $a, $b)>;  // => proved
def SILENT : Instruction {  // => definition
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins GPR:$a);
  let AsmString = "silent $d, $a";
  let Pattern = [(set i32:$d, (sra i32:$a, 1))];
}
def : Pat<(srac i32:$a), (SILENT $a)>;  // => undecided: nothing says what 'SILENT' leaves in CF
let Uses = [CF], Defs = [CF] in
  def RRC : Two<37, (outs GPR:$d), (ins GPR:$a), [(set $d, (concat CF, (slice $a, 31, 1))), (set CF, (bit_at $a, 0))], [(set i32:$d, (srle i32:$a))]>;  // => proved
def : FlagTwin<SUB, SUBS>;  // => proved
def : FlagTwin<XOR, ADDS>;  // => wrong: $d

// Branches and calls.
def JMP : Jump<40, [], [(br bb:$t)]>;  // => definition
let Uses = [SR] in {
  def BEQ : Jump<41, [(brcond ZF, $t)], [(brcond EQ, bb:$t)]>;  // => proved
  def BLO : Jump<42, [(brcond (not CF), $t)], [(brcond LO, bb:$t)]>;  // => wrong: the address of the next instruction
  let AsmString = "bne $t" in
    def BNE : Pseudo<(outs), (ins label:$t), [(BEQ 8), (JMP $t)], [(brcond NE, bb:$t)]>;  // => proved
}
def JAL : Jump<43, [(set R14, next_pc), (br $t)], [(call tglobaladdr:$t)]>;  // => proved
def JALR : Two<44, (outs GPR:$d), (ins GPR:$a), [(set $d, this_pc), (brind $a)]>;
def CALLR : Pseudo<(outs), (ins GPR:$a), [(JALR R14, $a)], [(call i32:$a)]>;  // => wrong: the return address in R14
def RET : Pseudo<(outs), (ins), [(JALR R0, R14)], [(return)]>;  // => proved
def TAIL : Pseudo<(outs), (ins label:$t), [(JAL $t)], [(tailcall tglobaladdr:$t)]>;  // => wrong: R14

// Short forms.
def DOUBLE : Two<50, (outs GPR:$d), (ins GPR:$a), [(set $d, (shl $a, 1))]>;
def NEGATE : Two<51, (outs GPR:$d), (ins GPR:$a), [(set $d, (not $a))]>;
def : CompressPat<(ADD GPR:$d, GPR:$a, GPR:$a), (DOUBLE GPR:$d, GPR:$a)>;  // => proved
def : CompressPat<(SUB GPR:$d, R0, GPR:$a), (NEGATE GPR:$d, GPR:$a)>;  // => wrong

def InRegisters : CallingConv<[CCAssignToReg<[R1, R2]>, CCAssignToStack<4, 4>]>;
def Kept : CalleeSavedRegs<(add R8, R9)>;
def M : Target, Machine {
  let ZeroRegister = R0;
  let Reserved = [R13];
  let LinkRegister = R14;
  let StackPointer = R15;
  let Arguments = InRegisters;
  let Results = InRegisters;
  let CalleeSaved = Kept;
}
