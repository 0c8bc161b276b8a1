// States no relocation types, and has every way in which an operand can hold a symbol. Each macro
// edits the description as a user might between assembling and linking.

include "llvm/Target/Target.td"
include "jtblgen/Dialect.td"
include "jtblgen/EncodedOperands.td"

def : Processor<"generic", NoItineraries, []>;
def R0 : Register<"r0">;
def GPR : RegisterClass<"Relocated", [i32], 32, (add R0)>;

def byte : UnsignedImmediate<i32, 8>;
def word : WordImmediate<i32>;
def page : UnsignedImmediate<i32, 16, zeros = 8>;
def plain : Operand<i32>;
def rotated : EncodedImmediate<i32, 12, "rotr(Field{7-0}, 2 * Field{11-8})">;
def near : BranchTarget<9, zeros = 1, origin = 2>;
def pooled : SignMagnitudeLabel<7, zeros = 2, origin = 4, alignment = 4>;
#ifdef NARROWED
def far : BranchTarget<23, zeros = 1>;
#else
def far : BranchTarget<25, zeros = 1>;
#endif

def low : Relocation<"low(", ")", "Imm & 255">;
def high : Relocation<"", "@high", "Imm >> 8 & 255">;
def minus : Relocation<"minus(", ")", "-Imm">;
let IsRelative = true in {
  def away_high : Relocation<"away_high(", ")", "Imm >> 8 & 255">;
  def away_low : Relocation<"away_low(", ")", "Imm & 255">;
}
def third : Relocation<"", "", "Imm >> 16 & 255">;
def halved : Relocation<"", "", "Imm >> 1 & 255">;
def entry : PoolEntry<4, "=">;

class Op<string mnemonic, Operand type> : Instruction {
  let Namespace = "Relocated";
  let OutOperandList = (outs);
  let InOperandList = (ins type:$x);
  let AsmString = mnemonic # " $x";
}
class Short<bits<8> opcode, string mnemonic, Operand type> : Op<mnemonic, type> {
  bits<8> x;
  bits<16> Inst = {opcode, x{3-0}, x{7-4}};
}

#ifdef EXTENDED
def ADDED : Op<"added", word> { bits<32> x; bits<48> Inst = {0b0000100100000000, x}; }
#endif
def LOAD : Short<1, "load", byte>;
def PUT : Short<2, "put", plain>;
def POOL : Short<3, "pool", pooled>;
def LOAD_WORD : Op<"load", word> { bits<32> x; bits<48> Inst = {0b0000010000000000, x}; }
def MASK : Op<"mask", rotated> { bits<12> x; bits<16> Inst = {0b1111, x}; }
def GO : Op<"go", near> { bits<9> x; bits<16> Inst = {0b00000101, x{8-1}}; }
def GO_FAR : Op<"go", far> {
#ifdef NARROWED
  bits<23> x;
  bits<32> Inst = {0b0000011000, x{22-1}};
#else
  bits<25> x;
  bits<32> Inst = {0b00000110, x{24-1}};
#endif
}
def PAIR : Op<"pair", word>, Steps<[(LOAD (low (minus $x))), (LOAD (high (add $x, 1)))]>;
def SPLIT : Op<"split", word>, Steps<[(LOAD (third $x)), (LOAD (halved $x))]>;
def PAGE : Op<"page", page>, Steps<[(LOAD (high $x))]>;
def REACH : Op<"reach", word>, Steps<[(LOAD (away_high $x)), (LOAD (away_low $x))]>;
def SKIP : Op<"skip", far>, Steps<[(GO 4), (GO_FAR $x)]>;

def : AssemblerDialect { let FunctionAddressBits = 1; }
def RelocatedInstructions : InstrInfo {
  let isBigEndian = true;
  let hasBigEndianData = true;
}
#ifdef RENAMED
def Other : Target { let InstructionSet = RelocatedInstructions; }
#else
def Relocated : Target { let InstructionSet = RelocatedInstructions; }
#endif
