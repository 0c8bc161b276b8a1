// Thumb-1, as a Cortex-M0 has it. Most instructions take only r0 to r7, a few take only the stack
// pointer, and r8 to r11 can be saved only through a low register.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"

def : Processor<"generic", NoItineraries, []>;

foreach number = 0...12 in
  def R # number : Register<"r" # number> { let HWEncoding = number; }
def SP : Register<"sp"> { let HWEncoding = 13; }
def LR : Register<"lr"> { let HWEncoding = 14; }
def PC : Register<"pc"> { let HWEncoding = 15; }

def APSR : Register<"apsr">;
foreach flag = ["NF", "ZF", "CF", "VF"] in
  def flag : Flag<APSR>;
def EQ : ConditionCode<[ZF], 0, "eq">;
def NE : ConditionCode<[ZF], 1, "ne">;
def HS : ConditionCode<[CF], 2, "hs">;
def LO : ConditionCode<[CF], 3, "lo">;
def MI : ConditionCode<[NF], 4, "mi">;
def PL : ConditionCode<[NF], 5, "pl">;
def HI : ConditionCode<[CF, ZF], 8, "hi">;
def LS : ConditionCode<[CF, ZF], 9, "ls">;
def GE : ConditionCode<[NF, VF], 10, "ge">;
def LT : ConditionCode<[NF, VF], 11, "lt">;
def GT : ConditionCode<[NF, ZF, VF], 12, "gt">;
def LE : ConditionCode<[NF, ZF, VF], 13, "le">;

defvar equality = [When<SETEQ, EQ>, When<SETNE, NE>];
defvar order = [When<SETULT, LO>, When<SETUGE, HS>, When<SETLT, LT>, When<SETGE, GE>];
def cmp : Comparison<equality # order # [When<SETUGT, HI>, When<SETULE, LS>, When<SETGT, GT>, When<SETLE, LE>]>;
def cmp_with_carry : ChainedComparison<cmp, order>;
def cmp_result : Comparison<equality # [When<SETLT, MI>, When<SETGE, PL>]>;
defvar ofResult = [(cmp_result $d, 0)];

class Words<dag members> : RegisterClass<"Thumb", [i32], 32, members>;
def Low : Words<(sequence "R%u", 0, 7)>;
def All : Words<(add Low, R12, (sequence "R%u", 8, 11), SP, LR)>;
def Stack : Words<(add SP)>;
let isAllocatable = false in {
  def LowAndLR : Words<(add Low, LR)>;
  def LowAndPC : Words<(add Low, PC)>;
}

def u3 : UnsignedImmediate<i32, 3>;
def u8 : UnsignedImmediate<i32, 8>;
def words7 : EncodedImmediate<i32, 7, "Field * 4">;
def words8 : EncodedImmediate<i32, 8, "Field * 4">;
def minus_u3 : TransformedImmediate<u3, "-Imm">;
def minus_u8 : TransformedImmediate<u8, "-Imm">;
def minus_words7 : TransformedImmediate<words7, "-Imm">;
def amount : RangedImmediate<i32, 1, 31, 0>;
def pushed : ReadRegisters<LowAndLR, 9, "Field{7-0} | Field{8} << 14">;
def popped : WrittenRegisters<LowAndPC, 9, "Field{7-0} | Field{8} << 15">;
def near : BranchTarget<9, zeros = 1, origin = 4>;
def middle : BranchTarget<12, zeros = 1, origin = 4>;
def far : BranchTarget<23, zeros = 1, origin = 4>;
def pooled : EncodedLabel<8, "Field * 4", origin = 4, alignment = 4>;
def literal : PoolEntry<4, "=">;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction, KeepsFlags {
  let Namespace = "Thumb";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []>
    : I<outputs, inputs, "", pattern>, Steps<steps>;

//
// Arithmetic.
//

class Three<bits<2> opcode, string mnemonic, dag last, string mark, list<dag> pattern>
    : I<(outs Low:$d), !con((ins Low:$n), last), mnemonic # " $d, $n, " # mark # "$m", pattern>, SetsFlags<ofResult> {
  let Defs = [APSR];
  bits<3> d;
  bits<3> n;
  bits<3> m;
  bits<16> Inst = {0b00011, opcode, m, n, d};
}
def ADDS : Three<0, "adds", (ins Low:$m), "", [(set i32:$d, (add i32:$n, i32:$m))]>;
def SUBS : Three<1, "subs", (ins Low:$m), "", [(set i32:$d, (sub i32:$n, i32:$m))]>;
let AddedComplexity = 1 in {
  def ADDS3 : Three<2, "adds", (ins u3:$m), "#", [(set i32:$d, (add i32:$n, u3:$m))]>;
  def SUBS3 : Three<3, "subs", (ins u3:$m), "#", []>;
  def : Pat<(add i32:$n, minus_u3:$m), (SUBS3 $n, minus_u3:$m)>;
}

class Two<bits<10> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern>
    : I<outputs, inputs, mnemonic # " $d, $m", pattern> {
  bits<3> d;
  bits<3> m;
  bits<16> Inst = {opcode, m, d};
}
class Binary<bits<4> opcode, string mnemonic, SDPatternOperator operator>
    : Two<{0b010000, opcode}, (outs Low:$d), (ins Low:$n, Low:$m), mnemonic,
          [(set i32:$d, (operator i32:$n, i32:$m))]>, SetsFlags<ofResult> {
  let Constraints = "$d = $n";
  let Defs = [NF, ZF];
}
let isCommutable = true in {
  def ANDS : Binary<0, "ands", and>;
  def EORS : Binary<1, "eors", xor>;
  def ORRS : Binary<12, "orrs", or>;
  def MULS : Binary<13, "muls", mul> { let AsmString = "muls $d, $m, $d"; }
}
let Defs = [NF, ZF, CF] in {
  def LSLS : Binary<2, "lsls", shl>;
  def LSRS : Binary<3, "lsrs", srl>;
  def ASRS : Binary<4, "asrs", sra>;
}
let Defs = [APSR], Uses = [CF] in {
  def ADCS : Binary<5, "adcs", adde>;
  def SBCS : Binary<6, "sbcs", sube>;
}
def : Pat<(addc i32:$n, i32:$m), (ADDS $n, $m)>;
def : Pat<(subc i32:$n, i32:$m), (SUBS $n, $m)>;
def : Pat<(cmp_with_carry i32:$n, i32:$m), (SBCS $n, $m)>;

class Unary<bits<10> opcode, string mnemonic, dag value>
    : Two<opcode, (outs Low:$d), (ins Low:$m), mnemonic, [(set i32:$d, value)]>;
def MVNS : Unary<0b0100001111, "mvns", (xor i32:$m, -1)> { let Defs = [NF, ZF]; }
def SXTH : Unary<0b1011001000, "sxth", (sext_inreg i32:$m, i16)>;
def SXTB : Unary<0b1011001001, "sxtb", (sext_inreg i32:$m, i8)>;
def UXTH : Unary<0b1011001010, "uxth", (and i32:$m, 0xFFFF)>;
def UXTB : Unary<0b1011001011, "uxtb", (and i32:$m, 0xFF)>;
def REV : Unary<0b1011101000, "rev", (bswap i32:$m)>;

class Shift<bits<2> opcode, string mnemonic, SDNode operator>
    : I<(outs Low:$d), (ins Low:$m, amount:$i), mnemonic # " $d, $m, #$i",
        [(set i32:$d, (operator i32:$m, amount:$i))]>, SetsFlags<ofResult> {
  let Defs = [NF, ZF, CF];
  bits<3> d;
  bits<3> m;
  bits<5> i;
  bits<16> Inst = {0b000, opcode, i, m, d};
}
def LSLI : Shift<0, "lsls", shl>;
def LSRI : Shift<1, "lsrs", srl>;
def ASRI : Shift<2, "asrs", sra>;

class Byte<bits<2> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : I<outputs, inputs, mnemonic # " $d, #$i", pattern> {
  bits<3> d;
  bits<8> i;
  bits<16> Inst = {0b001, opcode, d, i};
  let Defs = [APSR];
}
let isReMaterializable = true, Defs = [NF, ZF] in
  def MOVS8 : Byte<0, (outs Low:$d), (ins u8:$i), "movs", [(set i32:$d, u8:$i)]>;
let Constraints = "$d = $n" in {
  def ADDS8 : Byte<2, (outs Low:$d), (ins Low:$n, u8:$i), "adds", [(set i32:$d, (add i32:$n, u8:$i))]>;
  def SUBS8 : Byte<3, (outs Low:$d), (ins Low:$n, u8:$i), "subs">;
}
def : Pat<(add i32:$n, minus_u8:$i), (SUBS8 $n, minus_u8:$i)>;

let isReMaterializable = true, hasSideEffects = false in
  def LDR_PC : I<(outs Low:$d), (ins pooled:$label), "ldr $d, $label"> {
    bits<3> d;
    bits<8> label;
    bits<16> Inst = {0b01001, d, label};
  }
def : Pat<(i32 imm:$value), (LDR_PC (literal $value))>;
def : Pat<(i32 tglobaladdr:$symbol), (LDR_PC (literal $symbol))>;

class High<bits<2> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : I<outputs, inputs, mnemonic # " $d, $m", pattern> {
  bits<4> d;
  bits<4> m;
  bits<16> Inst = {0b010001, opcode, d{3}, m, d{2-0}};
}
let isMoveReg = true, hasSideEffects = false in
  def MOV : High<2, (outs All:$d), (ins All:$m), "mov">;

//
// Memory.
//

multiclass Access<bits<4> opcode, int bytes, string suffix, PatFrag loads, PatFrag stores> {
  def _offset : EncodedImmediate<i32, 5, "Field * " # bytes>;
  defvar offset = !cast<Operand>(NAME # "_offset");
  def _address : BasePlusOffset<offset>;
  defvar address = !cast<ComplexPattern>(NAME # "_address");
  foreach isLoad = [0, 1] in
    def NAME # !if(isLoad, "_LOAD", "_STORE")
        : I<!if(isLoad, (outs Low:$t), (outs)), !con(!if(isLoad, (ins), (ins Low:$t)), (ins Low:$n, offset:$i)),
            !if(isLoad, "ldr", "str") # suffix # " $t, [$n, #$i]"> {
      bits<3> t;
      bits<3> n;
      bits<5> i;
      bit L = isLoad;
      bits<16> Inst = {opcode, L, i, n, t};
    }
  def : Pat<(i32 (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores i32:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm WORD : Access<6, 4, "", load, store>;
defm BYTE : Access<7, 1, "b", zextloadi8, truncstorei8>;
defm HALF : Access<8, 2, "h", zextloadi16, truncstorei16>;

//
// The stack. A pattern with an operand of the class Stack applies only to the stack pointer.
//

class OnStack<bits<5> opcode, dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : I<outputs, inputs, assembly, pattern> {
  bits<3> t;
  bits<8> i;
  bits<16> Inst = {opcode, t, i};
}
def LDR_SP : OnStack<0b10011, (outs Low:$t), (ins Stack:$n, words8:$i), "ldr $t, [$n, #$i]">;
def STR_SP : OnStack<0b10010, (outs), (ins Low:$t, Stack:$n, words8:$i), "str $t, [$n, #$i]">;
def slot : BasePlusOffset<words8>;
def : Pat<(i32 (load slot:$place)), (LDR_SP $place)>;
def : Pat<(store i32:$value, slot:$place), (STR_SP $value, $place)>;
let AddedComplexity = 1 in
  def ADD_FROM_SP : OnStack<0b10101, (outs Low:$t), (ins Stack:$n, words8:$i), "add $t, $n, #$i",
                            [(set i32:$t, (add i32:$n, words8:$i))]>;

let Constraints = "$d = $n", AddedComplexity = 2 in {
  class MoveStack<bit isDown, string mnemonic, list<dag> pattern = []>
      : I<(outs Stack:$d), (ins Stack:$n, words7:$i), mnemonic # " $d, #$i", pattern> {
    bits<7> i;
    bits<16> Inst = {0b10110000, isDown, i};
  }
  def ADD_SP : MoveStack<0, "add", [(set i32:$d, (add i32:$n, words7:$i))]>;
  def SUB_SP : MoveStack<1, "sub">;
  def ADD_TO_SP : High<0, (outs Stack:$d), (ins Stack:$n, All:$m), "add", [(set i32:$d, (add i32:$n, i32:$m))]>;
}
let AddedComplexity = 2 in
  def : Pat<(add i32:$n, minus_words7:$i), (SUB_SP $n, minus_words7:$i)>;

class Multiple<bit isPop, string mnemonic, Operand kind>
    : I<(outs), (ins kind:$registers), mnemonic # " $registers"> {
  bits<9> registers;
  bits<16> Inst = {0b1011, isPop, 0b10, registers};
  let Uses = [SP];
  let Defs = [SP];
}
def PUSH : Multiple<0, "push", pushed> { let mayStore = true; }
def POP : Multiple<1, "pop", popped> { let mayLoad = true; }

//
// Control flow.
//

let Defs = [APSR] in
  def CMP : Two<0b0100001010, (outs), (ins Low:$d, Low:$m), "cmp", [(cmp i32:$d, i32:$m)]>;
def CMP8 : Byte<1, (outs), (ins Low:$d, u8:$i), "cmp", [(cmp i32:$d, u8:$i)]>;

foreach test = [EQ, NE, HS, LO, MI, PL, HI, LS, GE, LT, GT, LE] in
  def "B" # test : I<(outs), (ins near:$target), "b" # test.Spelling # " $target", [(brcond test, bb:$target)]> {
    bits<9> target;
    bits<4> condition = test.Value;
    bits<16> Inst = {0b1101, condition, target{8-1}};
    let Uses = test.Flags;
  }

def B : I<(outs), (ins middle:$target), "b $target", [(br bb:$target)]> {
  bits<12> target;
  bits<16> Inst = {0b11100, target{11-1}};
}
let Defs = [LR] in {
  def BL : I<(outs), (ins far:$target), "bl $target", [(call tglobaladdr:$target)]> {
    bits<23> target;
    bits<32> Inst = {0b11111, target{11-1}, 0b11110, target{22-12}};
  }
  def FAR_JUMP : Pseudo<(outs), (ins far:$target), [(BL $target)]>;
  def BLX : I<(outs), (ins All:$m), "blx $m", [(call i32:$m)]> {
    bits<4> m;
    bits<16> Inst = {0b010001111, m, 0b000};
  }
}
def RET : I<(outs), (ins), "bx lr", [(return)]> { bits<16> Inst = 0x4770; }

//
// The platform.
//

def CC_Thumb : CallingConv<[
  CCIfSplit<CCAssignToRegWithShadow<[R0, R2], [R0, R1]>>,
  CCIfSplit<CCAssignToStackWithShadow<4, 8, [R0, R1, R2, R3]>>,
  CCAssignToReg<[R0, R1, R2, R3]>,
  CCAssignToStack<4, 4>
]>;
def RetCC_Thumb : CallingConv<[CCAssignToReg<[R0, R1]>]>;
def CSR_Thumb : CalleeSavedRegs<(sequence "R%u", 4, 11)>;

def Lists : PushAndPop<PUSH, POP> { let ProgramCounter = PC; }
def : FrameLayout {
  let Pushes = [Lists];
  let FramePointer = R7;
  let FrameRecordOffset = 0;
}

// The processor saves what a call would overwrite, so a handler is entered like any function.
def : InterruptHandler { let Kept = [R0, R1, R2, R3, R12, APSR]; }

def ThumbSyntax : AssemblySyntax {
  let CommentString = "@";
  let Preamble = ".syntax unified\n.thumb";
}

def Thumb : Target, Machine {
  let Syntax = ThumbSyntax;
  let StackPointer = SP;
  let StackAlignment = 8;
  let LinkRegister = LR;
  let Reserved = [PC];
  let FarJump = FAR_JUMP;
  let Arguments = CC_Thumb;
  let Results = RetCC_Thumb;
  let CalleeSaved = CSR_Thumb;
  let Conventions = ["arm_aapcscc"];
}
