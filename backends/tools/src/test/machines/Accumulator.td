// A machine whose assembly is unlike that of GNU's assembler, in the ways of the 8-bit ones.
include "llvm/Target/Target.td"
include "jtblgen/Dialect.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Machine.td"

foreach n = 0...3 in def R#n : Register<"r"#n, ["p"#n]> { let HWEncoding = n; }
def GPR : RegisterClass<"A", [i16], 16, (sequence "R%u", 0, 3)>;
def pointer : AltNameOperand<GPR>;
def word : WordImmediate<i16>;
def near : BranchTarget<16, origin = 4>;
def address : BaseOffsetAddress<-128, 127>;
def Carry : EnumCase<"CARRY", 0, "cs">;
def Always : EnumCase<"ALWAYS", 1, "ra">;
def Conditions : OperandEnum<[Carry, Always]>;
def condition : EnumOperand<Conditions>;
def : CaseAlias<Carry, "hs">;

class I<bits<8> opcode, string text, dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
  bits<4> a;
  bits<4> b;
  bits<16> x;
  bits<32> Inst = {x, b, a, opcode};
}
let b = 0 in {
  def LDI : I<1, "ld $a, $x", (outs GPR:$a), (ins word:$x), [(set i16:$a, imm:$x)]>;
  def LDM : I<2, "ld $a, ($x)", (outs GPR:$a), (ins word:$x), [(set i16:$a, (load tglobaladdr:$x))]>;
  def B : I<3, "b$a $x", (outs), (ins condition:$a, near:$x)>;
}
let mayLoad = true in def LD : I<4, "ld $a, ($b+$x)", (outs GPR:$a), (ins pointer:$b, word:$x)>;
let mayStore = true in def ST : I<5, "st $a, ($b+$x)", (outs), (ins GPR:$a, pointer:$b, word:$x)>;
def ADD : I<6, "add $a, $b, $x", (outs GPR:$a), (ins GPR:$b, word:$x), [(set i16:$a, (add i16:$b, imm:$x))]>;
let x = 0, isMoveReg = true, hasSideEffects = false in def MOV : I<7, "mov $a, $b", (outs GPR:$a), (ins GPR:$b)>;
let a = 0, b = 0, x = 0 in def RET : I<8, "ret", (outs), (ins), [(return)]>;
def odd : EncodedImmediate<i64, 6, [{
  (1 << Field + 20) - - Field / 3 % 5 * !Field{0} ^ ~rotl(Field, 3, 7) >>> 50 ^ reverse(Field, 9) << 3 ^
  (Field > 9 && Field <= 40 || Field == 2 ? popcount(Field) : ctz(Field) + abs(sext(Field, 4))) ^
  (Field != 5) + (Field >= 7) + (Field < 3) + pick(Field & 3, 11, 0x12, 0b1) << 40 | -Field >> 62 & 4
}]>;
let a = 0, b = 0 in def ODD : I<9, "odd $x", (outs), (ins odd:$x)>;
def : Pat<(i16 (load address:$p)), (LD $p)>;
def : Pat<(store i16:$a, address:$p), (ST $a, $p)>;
def : Pat<(i16 tglobaladdr:$x), (LDI $x)>;
def : Pat<(br bb:$x), (B Always, $x)>;

def Registers : CallingConv<[CCAssignToReg<[R0, R1]>]>;
def Spelling : AssemblySyntax {
  let CommentString = ";";
  let PrivatePrefix = "@";
  let Preamble = ".setcpu \"tiny\"\n.set noreorder\nanswer = 42";
  let TextSection = ".segment \"CODE\"";
  let DataSection = "dseg";
  let ReadOnlySection = ".text";
  let ZeroSection = "dseg";
  let Global = ".export $x: absolute";
  let FunctionType = "$x proc";
  let ObjectType = "";
  let Size = "$x endp";
  let Data16 = "dw $x";
  let Zeros = ".res $x, 0";
}
def : AssemblerDialect {
  let FunctionAddressBits = 1;
  let DotFollowsInstruction = true;
  let HexPrefix = "$";
  let HexSuffix = "h";
  let BinaryPrefix = "%";
}
def A : Target, Machine {
  let Syntax = Spelling;
  let StackPointer = R3;
  let Arguments = Registers;
  let Results = Registers;
}
