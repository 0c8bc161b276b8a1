// Written for LLVM's own Target.td, so its code is C++. Words are big-endian, of 32 or 16 bits.
include "llvm/Target/Target.td"

def FeatureShort : SubtargetFeature<"short", "HasShort", "true", "Short instructions">;
def FeatureWide : SubtargetFeature<"wide", "HasWide", "true", "Wide shifts">;
def FeatureVendor : SubtargetFeature<"vendor", "HasVendor", "true", "A vendor's extension">;
def HasShort : Predicate<"Subtarget->hasShort()">, AssemblerPredicate<(all_of FeatureShort)>;
def HasVendor : Predicate<"Subtarget->hasVendor()">, AssemblerPredicate<(all_of FeatureVendor)>;
def ForSelection : Predicate<"MF->getFunction().hasOptSize()">;
def : ProcessorModel<"generic", NoSchedModel, []>;

let Namespace = "Toy" in {
  foreach n = 0...15 in def R#n : Register<"r"#n> { let HWEncoding = n; }
  def STACK : Register<"stack"> { let HWEncoding = 15; }
}
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 15)>;
def Upper : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 8, 15)>;
def Mixed : RegisterClass<"Toy", [i32], 32, (add GPR, STACK)>;
def OnlyOne : RegisterClass<"Toy", [i32], 32, (add R1)>;

class Plain<string name> : AsmOperandClass { let Name = name; let RenderMethod = "addImmOperands"; }
class Signed<int width, int zeros = 0> : Operand<i32> {
  let ParserMatchClass = Plain<"Signed" # width # "_" # zeros>;
  let DecoderMethod = "decodeSigned<" # width # ", " # zeros # ">";
  let EncoderMethod = "encodeScaled<" # zeros # ">";
}
def simm16 : Signed<16>;
def offset : Signed<16, 1> { let Type = OtherVT; }
def small : Signed<5> {
  let MCOperandPredicate = [{
    int64_t Imm;
    if (!MCOp.evaluateAsConstantImm(Imm))
      return false;
    return isInt<5>(Imm) && Imm != 0;
  }];
}
def near : Signed<8, 1> {
  let Type = OtherVT;
  let MCOperandPredicate = [{ return MCOp.isImm() && isShiftedInt<8, 1>(MCOp.getImm()); }];
}
def count : Operand<i32>, ImmLeaf<i32, [{ return Imm < (Subtarget->hasWide() ? 64 : 32); }]>;
def shift : Operand<i32>, ImmLeaf<i32, [{ return Subtarget->hasWide() ? Imm < 64 : Imm < 32; }]> {
  let ParserMatchClass = Plain<"Shift">;
}
def odd : Operand<i32> { let MCOperandPredicate = [{ return Toy::lookUp(MCOp.getImm()); }]; }
def mask : RegisterOperand<OnlyOne, "printMask"> {
  let ParserMatchClass = Plain<"Mask">;
  let DecoderMethod = "decodeMask";
  let EncoderMethod = "encodeMask";
}
def OptionalMask : AsmOperandClass {
  let Name = "OptionalMask";
  let ParserMethod = "[this](OperandVector &All) { return parse(All); }";
  let IsOptional = 1;
}
def maybe : RegisterOperand<OnlyOne, "printMask<'m', Toy::R1, Toy::GPRRegClassID, uint8_t, true>"> {
  let ParserMatchClass = OptionalMask;
  let DecoderMethod = "decodeMask";
  let EncoderMethod = "encodeMask";
}
def secret : Operand<i32> { let DecoderMethod = "decodeSecret"; }
def partial : Operand<i32> { let DecoderMethod = "decodeEven"; let hasCompleteDecoder = 0; }
def final : Operand<i32> { let DecoderMethod = "decodeEven"; }

class Long<bits<7> op, dag outs, dag ins, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Size = 4;
  bits<4> d;
  bits<4> a;
  bits<16> i;
  bits<32> Inst = {0, op, d, a, i};
}
class Short<bits<7> op, dag outs, dag ins, string text> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = text;
  let Predicates = [HasShort];
  let Size = 2;
  bits<16> Inst;
  let Inst{15-8} = {1, op};
}

let Predicates = [ForSelection] in
def ADDI : Long<1, (outs GPR:$d), (ins GPR:$a, simm16:$i), "addi\t$d, $a, $i">;
def JUMP : Long<2, (outs), (ins offset:$i), "jump\t$i"> { let d = 0; let a = 0; }
def SHIFT : Long<3, (outs GPR:$d), (ins GPR:$a, shift:$i), "shift\t$d, $a, $i">;
def COPYM : Long<4, (outs GPR:$d), (ins GPR:$a, maybe:$i), "copy\t$d, $a$i">;
def SECRET : Long<5, (outs GPR:$d), (ins GPR:$a, secret:$i), "secret\t$d, $a, $i">;
def PUSH : Long<6, (outs), (ins Mixed:$a), "push\t$a"> { let d = 0; let i = 0; }
def HALT : Long<7, (outs), (ins GPR:$a, i32imm:$lost), "halt\t$lost"> { let d = 0; let a = 3; let i = 0; }
def HIGH : Long<8, (outs), (ins i32imm:$i), "high\t$i"> { let d = 0; let a = 0; let i{15} = 1; }
def ANY : Long<9, (outs GPR:$d), (ins GPR:$a, i32imm:$i), "any\t$d, $a, $i">;
def PARTIAL : Long<9, (outs), (ins GPR:$a, partial:$i), "partial\t$a, $i"> { let d = 1; }
def FINAL : Long<9, (outs), (ins GPR:$a, final:$i), "final\t$a, $i"> { let d = 2; }
let DecoderNamespace = "Vendor", Predicates = [HasVendor], DecoderMethod = "decodeWhole<7>" in
def VENDOR : Long<9, (outs GPR:$d), (ins GPR:$a, i32imm:$i), "vendor\t$d, $a, $i">;
let Size = 8 in def BROKEN : Long<10, (outs GPR:$d), (ins GPR:$a, count:$i), "broken\t$d, $a, $i">;
let isPseudo = 1 in def TWICE : Long<0, (outs GPR:$d), (ins simm16:$i), "twice\t$d, $i">;

def SADDI : Short<1, (outs Upper:$d), (ins Upper:$a, small:$i), "s.addi\t$d, $i"> {
  bits<3> d;
  bits<5> i;
  let Inst{7-0} = {d, i};
  let Constraints = "$d = $a";
}
def SJUMP : Short<2, (outs), (ins near:$i), "s.jump\t$i"> {
  bits<8> i;
  let Inst{7-0} = i;
}
let Predicates = [HasShort] in {
  def : CompressPat<(ADDI Upper:$d, Upper:$d, small:$i), (SADDI Upper:$d, small:$i)>;
  def : CompressPat<(JUMP near:$i), (SJUMP near:$i)>;
}

def : InstAlias<"zero $d", (ADDI GPR:$d, R0, 0)>;
def : InstAlias<"set $d, $i", (ADDI GPR:$d, R0, simm16:$i)>;
def : InstAlias<"nop", (ADDI R0, R0, 0)>;
def : InstAlias<"twin $d", (COPYM GPR:$d, GPR:$d, zero_reg)>;
def : InstAlias<"odd $i", (HIGH odd:$i)>;
def : InstAlias<"wrong $d", (ADDI GPR:$d)>;
def : MnemonicAlias<"goto", "jump">;

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
