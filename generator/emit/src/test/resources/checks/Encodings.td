// A big-endian machine whose extension words follow its opcode word.

#define OWN_TARGET
include "Encoded.td"

def Mul : SubtargetFeature<"mul", "HasMul", "true", "">;
def HasMul : Predicate<"">, AssemblerPredicate<(all_of Mul)>;
def SP : Register<"sp", ["%stack"]> { let HWEncoding = 15; }
def Stack : RegisterClass<"Toy", [i32], 32, (add SP)>;
def High : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 4, 7)>;

def simm6 : SignedImmediate<i16, 6>;
def word : WordImmediate<i16>;
def uimm6 : UnsignedImmediate<i16, 6>;
def near : BranchTarget<8, 1, origin = 2>;
def far : BranchTarget<16, origin = 4>;
def low : Relocation<"", "@l", "Imm & 63">;
def high : Relocation<"hi(", ")", "Imm >> 6">;

def ADD : Three<1, "add">;
def MUL : Three<2, "mul"> { let Predicates = [HasMul]; }
def NOP : Bare<(outs), (ins), "nop"> { let Inst = 0x1000; }

def MOV_SHORT : Bare<(outs GPR:$d), (ins simm6:$i), "mov $d, #$i"> {
  bits<3> d;
  bits<6> i;
  let Inst = {0b0011000, d, i};
}
def MOV_LONG : Inst<(outs GPR:$d), (ins word:$i), "mov $d, #$i"> {
  bits<3> d;
  bits<16> i;
  bits<32> Inst = {i, 0b0011001, d, 0b000000};
}
def ORI : Bare<(outs GPR:$d), (ins GPR:$old, uimm6:$i), "or $d, $old, $i"> {
  bits<3> d;
  bits<6> i;
  let Inst = {0b0011010, d, i};
  let Constraints = "$d = $old";
}
def PUSH : Bare<(outs), (ins Stack:$stack, High:$x), "push $x, -[$stack]"> {
  bits<2> x;
  bits<16> SoftFail = 0xC;
  let Inst{15-2} = 0x1000;
  let Inst{1-0} = x;
}

def Equal : EnumCase<"EQ", 1, "eq">;
def Less : EnumCase<"LT", 2, "lt">;
def Test : OperandEnum<[Equal, Less]>;
def test : EnumOperand<Test>;
def B_NEAR : Bare<(outs), (ins test:$c, near:$to), "b$c $to"> {
  bits<2> c;
  bits<8> to;
  let Inst = {0b0101000, c, to{7-1}};
  let isBranch = true;
}
def B_FAR : Inst<(outs), (ins test:$c, far:$to), "b$c $to"> {
  bits<2> c;
  bits<16> to;
  bits<32> Inst = {to, 0b0101001, c, 0b0000000};
  let isBranch = true;
}

def WIDE : Inst<(outs), (ins i64imm:$i), "wide $i"> {
  bits<64> i;
  bits<80> Inst;
  let Inst{79-16} = i;
  let Inst{15-0} = 0x6000;
}

def slot : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
def LOAD : Bare<(outs), (ins (slot $b, $o):$at), "load [${at.offset} + ${at.base}]"> {
  bits<3> b;
  bits<5> o;
  let Inst = {0b0111000000, b, o{4-2}};
}

def PowerClass : AsmOperandClass { let Name = "Power"; let ParserMethod = "parsePower"; }
def power : Operand<i32> {
  let EncoderMethod = "encodePower";
  let DecoderMethod = "decodePower";
  let ParserMatchClass = PowerClass;
  let PrintMethod = "printPower";
}
def SCALE : One<power, 0x1000, "scale $x">;
def FLIP : Bare<(outs), (ins), "flip"> {
  let Inst{15-1} = 0x4800;
  let Inst{0} = ?;
  let PostEncoderMethod = "setLowBit";
}

def SET : Inst<(outs GPR:$d), (ins word:$i), "set $d, $i">, Steps<[(MOV_SHORT $d, (high $i)), (ORI $d, $d, (low $i))]>;
def DOUBLE : Inst<(outs GPR:$d), (ins GPR:$a)>, Steps<[(ADD $d, $a, $a)]>;
def QUADRUPLE : Inst<(outs GPR:$d), (ins GPR:$a)>, Steps<[(DOUBLE $d, $a), (DOUBLE $d, $d)]>;

def : InstAlias<"shl $d", (ADD GPR:$d, GPR:$d, GPR:$d), 2>;
def : InstAlias<"inc $d, $a", (ADD GPR:$d, GPR:$d, High:$a)>;
def : InstAlias<"odd $d", (ORI GPR:$d, 1), 0>;
def : InstAlias<"times $x", (SCALE power:$x)>;
def : MnemonicAlias<"plus", "add">;

def Words : InstrInfo {
  let isBigEndian = true;
  let UnitSize = 2;
  let isHighUnitFirst = false;
}
def Toy : Target { let InstructionSet = Words; }
