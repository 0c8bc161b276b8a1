// RV64 with M, F and D: registers of 64 bits only, and one file for floats of both widths.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"

def : Processor<"generic", NoItineraries, []>;

foreach n = 0...31 in {
  def X # n : Register<"x" # n>;
  def F # n : Register<"f" # n>;
}
def GPR : RegisterClass<"RV64", [i64], 64, (sequence "X%u", 0, 31)>;
def FPR : RegisterClass<"RV64", [f64, f32], 64, (sequence "F%u", 0, 31)>;

def simm12 : SignedImmediate<i64, 12>;
def uimm6 : UnsignedImmediate<i64, 6>;
def word : WordImmediate<i64>;
def label : Operand<OtherVT>;
def address : BaseOffsetAddress<-2048, 2047>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}
class Binary<string mnemonic, SDPatternOperator operator, DAGOperand right = GPR>
    : I<(outs GPR:$d), (ins GPR:$a, right:$b), mnemonic # " $d, $a, $b", [(set i64:$d, (operator i64:$a, right:$b))]>;

foreach pair = [["add", "add"], ["sub", "sub"], ["and", "and"], ["or", "or"], ["xor", "xor"], ["sll", "shl"],
                ["srl", "srl"], ["sra", "sra"], ["slt", "setlt"], ["sltu", "setult"], ["mul", "mul"],
                ["mulhu", "mulhu"], ["div", "sdiv"], ["divu", "udiv"], ["rem", "srem"], ["remu", "urem"]] in
  def !toupper(pair[0]) : Binary<pair[0], !cast<SDPatternOperator>(pair[1])>;
def ADDI : Binary<"addi", add, simm12>;
def SLLI : Binary<"slli", shl, uimm6>;
def SRLI : Binary<"srli", srl, uimm6>;

let isMoveReg = true, hasSideEffects = false in {
  def MV : I<(outs GPR:$d), (ins GPR:$s), "mv $d, $s">;
  def FMV : I<(outs FPR:$d), (ins FPR:$s), "fmv.d $d, $s">;
}
let isReMaterializable = true in {
  def LI : I<(outs GPR:$d), (ins word:$value), "li $d, $value", [(set i64:$d, imm:$value)]>;
  def LA : I<(outs GPR:$d), (ins word:$value), "lla $d, $value", [(set i64:$d, tglobaladdr:$value)]>;
}

multiclass Accesses<string read, string write, PatFrag loads, PatFrag stores, RegisterClass class_ = GPR, ValueType type = i64> {
  def _LOAD : I<(outs class_:$d), (ins GPR:$base, simm12:$offset), read # " $d, ${offset}(${base})">;
  def _STORE : I<(outs), (ins class_:$s, GPR:$base, simm12:$offset), write # " $s, ${offset}(${base})">;
  def : Pat<(type (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores type:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm BYTE : Accesses<"lbu", "sb", zextloadi8, truncstorei8>;
defm WORD : Accesses<"lw", "sw", sextloadi32, truncstorei32>;
defm LONG : Accesses<"ld", "sd", load, store>;
defm SINGLE : Accesses<"flw", "fsw", load, store, FPR, f32>;
defm DOUBLE : Accesses<"fld", "fsd", load, store, FPR, f64>;

foreach pair = [["beq", "seteq"], ["blt", "setlt"], ["bltu", "setult"]] in
  def !toupper(pair[0]) : I<(outs), (ins GPR:$a, GPR:$b, label:$target), pair[0] # " $a, $b, $target",
                            [(brcond (i64 (!cast<PatFrag>(pair[1]) i64:$a, i64:$b)), bb:$target)]>;
def J : I<(outs), (ins label:$target), "j $target", [(br bb:$target)]>;
def CALL : I<(outs), (ins word:$target), "call $target", [(call tglobaladdr:$target)]>;
def JALR : I<(outs), (ins GPR:$target), "jalr $target", [(call i64:$target)]>;
def RET : I<(outs), (ins), "ret", [(return)]>;

class Convert<string text, RegisterClass to, ValueType result, SDPatternOperator operator, RegisterClass from,
              ValueType type, string rounding = "">
    : I<(outs to:$d), (ins from:$s), text # " $d, $s" # rounding, [(set result:$d, (operator type:$s))]>;
multiclass Floats<ValueType type, string s> {
  foreach name = ["fadd", "fsub", "fmul", "fdiv"] in
    def name : I<(outs FPR:$d), (ins FPR:$a, FPR:$b), name # s # " $d, $a, $b",
                 [(set type:$d, (!cast<SDNode>(name) type:$a, type:$b))]>;
  foreach name = ["eq", "lt", "le"] in
    def name : I<(outs GPR:$d), (ins FPR:$a, FPR:$b), "f" # name # s # " $d, $a, $b",
                 [(set i64:$d, (!cast<PatFrag>("seto" # name) type:$a, type:$b))]>;
  def _FROM : Convert<"fcvt" # s # ".l", FPR, type, sint_to_fp, GPR, i64>;
  def _TO : Convert<"fcvt.l" # s, GPR, i64, fp_to_sint, FPR, type, ", rtz">;
}
defm S : Floats<f32, ".s">;
defm D : Floats<f64, ".d">;
def WIDEN : Convert<"fcvt.d.s", FPR, f64, fpextend, FPR, f32>;
def NARROW : Convert<"fcvt.s.d", FPR, f32, fpround, FPR, f64>;
def FMV_D_X : Convert<"fmv.d.x", FPR, f64, bitconvert, GPR, i64>;
def FMV_X_D : Convert<"fmv.x.d", GPR, i64, bitconvert, FPR, f64>;

defvar integers = [X10, X11, X12, X13, X14, X15, X16, X17];
def CC_RV64 : CallingConv<[
  CCIfNotVarArg<CCIfType<[f32, f64], CCAssignToReg<[F10, F11, F12, F13, F14, F15, F16, F17]>>>,
  CCIfType<[f32, f64], CCBitConvertToType<i64>>,
  CCAssignToReg<integers>,
  CCAssignToStack<8, 0>
]>;
def RetCC_RV64 : CallingConv<[
  CCIfType<[f32, f64], CCAssignToReg<[F10, F11]>>,
  CCIfType<[i64], CCAssignToReg<[X10, X11]>>
]>;
def Saved : CalleeSavedRegs<(add X8, X9, (sequence "X%u", 18, 27), F8, F9, (sequence "F%u", 18, 27))>;

def RV64 : Target, Machine {
  let ZeroRegister = X0;
  let LinkRegister = X1;
  let StackPointer = X2;
  let StackAlignment = 16;
  let Reserved = [X3, X4];
  let Arguments = CC_RV64;
  let Results = RetCC_RV64;
  let CalleeSaved = Saved;
}
