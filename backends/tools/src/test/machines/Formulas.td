// A few of ARM's instructions, with every kind of operand that has formulas. llvm-mc is their judge.
include "llvm/Target/Target.td"
include "jtblgen/Dialect.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Machine.td"

foreach n = 0...12 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def SP : Register<"sp"> { let HWEncoding = 13; }
def LR : Register<"lr"> { let HWEncoding = 14; }
def GPR : RegisterClass<"F", [i32], 32, (add (sequence "R%u", 0, 12), LR, SP)>;
def Listed : RegisterClass<"F", [i32], 32, (sub GPR, SP)>;
foreach n = 0...15 in def D#n : Register<"d"#n> { let HWEncoding = n; }
let isAllocatable = false in def DPR : RegisterClass<"F", [f64], 64, (sequence "D%u", 0, 15)>;

def rotated : EncodedImmediate<i32, 12, "rotr(Field{7-0}, 2 * Field{11-8})">;
def negated : TransformedImmediate<rotated, "-Imm">;
def amount : EncodedImmediate<i32, 5, "Field == 0 ? 32 : Field">;
def turn : ListedImmediate<i32, [0, 8, 16, 24]> { let Condition = "Imm != 0"; }
def offset12 : SignMagnitudeImmediate<i32, 12>;
def offset10 : SignMagnitudeImmediate<i32, 8, zeros = 2>;
def address12 : BasePlusOffset<offset12>;
def target : EncodedLabel<24, "sext(Field, 24) * 4", origin = 8> { let Encoding = "Imm >> 2"; }
def near : SignMagnitudeLabel<12, origin = 8>;
def stored : ReadRegisters<Listed, 16>;
def loaded : WrittenRegisters<Listed, 16> { let PrintsRanges = true; }
def doubles : ReadRegisters<DPR, 9, "((1 << Field{4-0}) - 1) << Field{8-5}">;

class I<dag outputs, dag inputs, string text, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
  bits<32> Inst;
  let Inst{31-28} = 14;
}
class Immediate<bits<4> op, string name, list<dag> pattern = []>
    : I<(outs GPR:$d), (ins GPR:$n, rotated:$i), name # " $d, $n, #$i", pattern> {
  bits<4> d; bits<4> n; bits<12> i;
  let Inst{27-0} = {0b001, op, 0, n, d, i};
}
def EORI : Immediate<1, "eor", [(set i32:$d, (xor i32:$n, rotated:$i))]>;
def SUBI : Immediate<2, "sub">;
def ADDI : Immediate<4, "add", [(set i32:$d, (add i32:$n, rotated:$i))]>;
def : Pat<(add i32:$n, negated:$i), (SUBI $n, negated:$i)>;
class Plain<bits<4> op, string name, SDNode node>
    : I<(outs GPR:$d), (ins GPR:$n, GPR:$m), name # " $d, $n, $m", [(set i32:$d, (node i32:$n, i32:$m))]> {
  bits<4> d; bits<4> n; bits<4> m;
  let Inst{27-0} = {0b000, op, 0, n, d, 0b00000000, m};
}
def EOR : Plain<1, "eor", xor>;
def ADD : Plain<4, "add", add>;
let isMoveReg = true, hasSideEffects = false in
def MOV : I<(outs GPR:$d), (ins GPR:$m), "mov $d, $m"> {
  bits<4> d; bits<4> m;
  let Inst{27-0} = {0b000110100000, d, 0b00000000, m};
}
def MOVI : I<(outs GPR:$d), (ins rotated:$i), "mov $d, #$i", [(set i32:$d, rotated:$i)]> {
  bits<4> d; bits<12> i;
  let Inst{27-0} = {0b001110100000, d, i};
}
def LSR : I<(outs GPR:$d), (ins GPR:$m, amount:$i), "lsr $d, $m, #$i", [(set i32:$d, (srl i32:$m, amount:$i))]> {
  bits<4> d; bits<4> m; bits<5> i;
  let Inst{27-0} = {0b000110100000, d, i, 0b010, m};
}
def UXTB : I<(outs GPR:$d), (ins GPR:$m, turn:$i), "uxtb $d, $m, ror #$i"> {
  bits<4> d; bits<4> m; bits<2> i;
  let Inst{27-0} = {0b011011101111, d, i, 0b000111, m};
}

class Word<bit isLoad, dag outputs, dag inputs, string name>
    : I<outputs, !con(inputs, (ins GPR:$n, offset12:$i)), name # " $t, [$n, #$i]"> {
  bits<4> t; bits<4> n; bits<13> i;
  let Inst{27-0} = {0b0101, i{12}, 0b00, isLoad, n, t, i{11-0}};
}
let mayLoad = true in def LDR : Word<1, (outs GPR:$t), (ins), "ldr">;
let mayStore = true in def STR : Word<0, (outs), (ins GPR:$t), "str">;
def : Pat<(i32 (load address12:$a)), (LDR $a)>;
def : Pat<(store i32:$t, address12:$a), (STR $t, $a)>;

// Each feature leaves a load of a literal the reach that it has on some other machine.
def Forward : SubtargetFeature<"forward", "IsForward", "true", "Literals are just ahead">;
def Backward : SubtargetFeature<"backward", "IsBackward", "true", "Literals are just behind">;
def IsForward : Predicate<"subtarget.isForward()">;
def IsBackward : Predicate<"subtarget.isBackward()">;
def IsEither : Predicate<"!subtarget.isForward() && !subtarget.isBackward()">;
def literal : PoolEntry<4, "=">;
multiclass Literals<Operand label, Predicate predicate> {
  let Predicates = [predicate] in {
    def NAME : I<(outs GPR:$t), (ins label:$l), "ldr $t, $l"> {
      bits<4> t; bits<13> l;
      let Inst{27-0} = {0b0101, l{12}, 0b0011111, t, l{11-0}};
    }
    def : Pat<(i32 imm:$v), (!cast<Instruction>(NAME) (literal $v))>;
    def : Pat<(i32 tglobaladdr:$v), (!cast<Instruction>(NAME) (literal $v))>;
  }
}
def ahead : SignMagnitudeLabel<12, origin = 8> { let Condition = "Imm >= 0 && Imm <= 124"; }
def behind : SignMagnitudeLabel<12, origin = 8> { let Condition = "Imm < 0 && Imm >= -256"; }
defm LDRPC : Literals<near, IsEither>;
defm LDRAHEAD : Literals<ahead, IsForward>;
defm LDRBEHIND : Literals<behind, IsBackward>;
def : InstAlias<"ldr $d, =$i", (MOVI GPR:$d, rotated:$i), 0>;

def VLDR : I<(outs DPR:$t), (ins GPR:$n, offset10:$i), "vldr $t, [$n, #$i]"> {
  bits<4> t; bits<4> n; bits<9> i;
  let Inst{27-0} = {0b1101, i{8}, 0b001, n, t, 0b1011, i{7-0}};
}

def tiny : EncodedFloat<f64, 8, "Field{7} << 63 | (Field{6} ? 0x3FC : 0x400) << 52 | Field{5-0} << 48">;
def VMOV : I<(outs DPR:$t), (ins tiny:$i), "vmov.f64 $t, #$i"> {
  bits<4> t; bits<8> i;
  let Inst{27-0} = {0b11101011, i{7-4}, t, 0b10110000, i{3-0}};
}

class Multiple<bit isLoad, Operand registers, string name>
    : I<(outs), (ins GPR:$n, registers:$l), name # " $n, $l"> {
  bits<4> n; bits<16> l;
  let Inst{27-0} = {0b1000100, isLoad, n, l};
}
def LDM : Multiple<1, loaded, "ldm">;
def STM : Multiple<0, stored, "stm">;
def VPUSH : I<(outs), (ins doubles:$l), "vpush $l"> {
  bits<9> l;
  let Inst{27-0} = {0b110100101101, l{8-5}, 0b101100, l{4-0}, 0};
}

class Branch<bit link, string name, dag pattern> : I<(outs), (ins target:$t), name # " $t", [pattern]> {
  bits<24> t;
  let Inst{27-0} = {0b101, link, t};
}
def B : Branch<0, "b", (br bb:$t)>;
def BL : Branch<1, "bl", (call tglobaladdr:$t)>;
def short : BranchTarget<9, zeros = 2, origin = 8>;
def BEQ : I<(outs), (ins short:$t), "beq $t"> {
  bits<26> t;
  let Inst = {0b00001010, t{25-2}};
}
def CMP : I<(outs), (ins GPR:$n, GPR:$m), "cmp $n, $m"> {
  bits<4> n; bits<4> m;
  let Inst{27-0} = {0b00010101, n, 0b000000000000, m};
}
def IF_EQUAL : Instruction, Steps<[(CMP $n, $m), (BEQ $t)]> {
  let OutOperandList = (outs);
  let InOperandList = (ins GPR:$n, GPR:$m, short:$t);
  let Pattern = [(brcond (i32 (seteq i32:$n, i32:$m)), bb:$t)];
}
def RET : I<(outs), (ins), "bx lr", [(return)]> { let Inst{27-0} = 0x12FFF1E; }

def Convention : CallingConv<[CCAssignToReg<[R0, R1, R2, R3]>, CCAssignToStack<4, 4>]>;
def ResultConvention : CallingConv<[CCAssignToReg<[R0, R1]>]>;
def Saved : CalleeSavedRegs<(sequence "R%u", 4, 11)>;
def Spelling : AssemblySyntax {
  let CommentString = "@";
  let Preamble = ".syntax unified\n.arm";
}
def : HarmlessDirective<".eabi_attribute $x", "Only a linker compares attributes">;
def : DirectiveAlias<".inst $x", ".4byte $x">;
def F : Target, Machine {
  let Syntax = Spelling;
  let StackPointer = SP;
  let LinkRegister = LR;
  let Arguments = Convention;
  let Results = ResultConvention;
  let CalleeSaved = Saved;
}
