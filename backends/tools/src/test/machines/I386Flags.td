// The i386 with SSE2, with flags and the carry as jtblgen/Flags.td describes them. I386.td is the
// same machine with a pseudo-instruction for each comparison and user.
//
// With -D HOSTILE it has no cmov and no setcc, and every copy, constant, load and store really
// destroys all the flags. With -D SCRATCH as well, an integer comparison destroys its left operand.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Flags.td"

def : Processor<"generic", NoItineraries, []>;

def low8 : SubRegIndex<8>;
foreach x = ["A", "B", "C", "D"] in {
  def x # L : Register<"%" # !tolower(x) # "l">;
  let SubRegIndices = [low8], SubRegs = [!cast<Register>(x # "L")] in
    def E # x # X : Register<"%e" # !tolower(x) # "x">;
}
foreach x = ["SI", "DI", "BP", "SP"] in
  def E # x : Register<"%e" # !tolower(x)>;
foreach n = 0...7 in
  def XMM # n : Register<"%xmm" # n>;

def GR32 : RegisterClass<"I386", [i32], 32, (add EAX, ECX, EDX, EBX, ESI, EDI, EBP, ESP)>;
def GR8 : RegisterClass<"I386", [i8], 8, (add AL, CL, DL, BL)>;
def OnlyEAX : RegisterClass<"I386", [i32], 32, (add EAX)>;
def OnlyECX : RegisterClass<"I386", [i32], 32, (add ECX)>;
def OnlyEDX : RegisterClass<"I386", [i32], 32, (add EDX)>;
def Bytes : RegisterClass<"I386", [i32], 32, (add EAX, ECX, EDX, EBX)>;
def Divisor : RegisterClass<"I386", [i32], 32, (sub GR32, EAX, EDX)>;
def FR32 : RegisterClass<"I386", [f32], 32, (sequence "XMM%u", 0, 7)>;
def FR64 : RegisterClass<"I386", [f64], 64, (sequence "XMM%u", 0, 7)>;

def EFLAGS : Register<"eflags">;
foreach flag = ["CF", "PF", "ZF", "SF", "OF"] in
  def flag : Flag<EFLAGS>;
defset list<ConditionCode> codes = {
  foreach name = ["B", "AE"] in def name : ConditionCode<[CF]>;
  foreach name = ["E", "NE"] in def name : ConditionCode<[ZF]>;
  foreach name = ["BE", "A"] in def name : ConditionCode<[CF, ZF]>;
  foreach name = ["S", "NS"] in def name : ConditionCode<[SF]>;
  foreach name = ["P", "NP"] in def name : ConditionCode<[PF]>;
  foreach name = ["L", "GE"] in def name : ConditionCode<[SF, OF]>;
  foreach name = ["LE", "G"] in def name : ConditionCode<[ZF, SF, OF]>;
}
defvar order = [When<SETULT, B>, When<SETUGE, AE>, When<SETLT, L>, When<SETGE, GE>];
defvar equality = [When<SETEQ, E>, When<SETNE, NE>];
def cmp : Comparison<equality # order # [When<SETULE, BE>, When<SETUGT, A>, When<SETLE, LE>, When<SETGT, G>]>;
def cmp_borrow : ChainedComparison<cmp, order>;
def cmp_result : Comparison<equality # [When<SETLT, S>, When<SETGE, NS>]>;
def cmp_sum : Comparison<[When<SETULT, B>, When<SETUGE, AE>]>;
def cmp_float : Comparison<[When<SETULT, B>, When<SETOGE, AE>, When<SETUEQ, E>, When<SETONE, NE>,
                            When<SETULE, BE>, When<SETOGT, A>, When<SETUO, P>, When<SETO, NP>]>;

def word : WordImmediate<i32>;
def label : Operand<OtherVT>;
def address : BaseOffsetAddress<-2147483648, 2147483647>;

// An instruction that says nothing of the flags is taken to destroy them all.
class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}
#ifdef HOSTILE
class Move<dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : I<outputs, inputs, assembly # "\ntestl %esp, %esp", pattern>;
#else
class Move<dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : I<outputs, inputs, assembly, pattern>, KeepsFlags;
#endif

multiclass Accesses<RegisterClass class_, ValueType type, string reads, string writes, PatFrag loads, PatFrag stores,
                    RegisterClass stored = class_> {
  def _LOAD : Move<(outs class_:$d), (ins GR32:$base, word:$offset), reads # " ${offset}(${base}), $d">;
  def _STORE : Move<(outs), (ins stored:$s, GR32:$base, word:$offset), writes # " $s, ${offset}(${base})">;
  def : Pat<(type (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores type:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
multiclass Moves<RegisterClass class_, ValueType type, string mnemonic>
    : Accesses<class_, type, mnemonic, mnemonic, load, store> {
  let isMoveReg = true, hasSideEffects = false in
    def _COPY : Move<(outs class_:$d), (ins class_:$s), mnemonic # " $s, $d"> {
#ifdef HOSTILE
      let Defs = [EFLAGS];  // The other moves leave it unsaid.
#endif
    }
}
defm MOVB : Moves<GR8, i8, "movb">;
defm MOVL : Moves<GR32, i32, "movl">;
defm MOVSS : Moves<FR32, f32, "movss">;
defm MOVSD : Moves<FR64, f64, "movsd">;

let isReMaterializable = true in {
  def MOVI : Move<(outs GR32:$d), (ins word:$s), "movl $$$s, $d", [(set i32:$d, imm:$s)]>;
  let Defs = [EFLAGS] in
    def ZERO : I<(outs GR32:$d), (ins), "xorl $d, $d", [(set i32:$d, 0)]>;
}
def : Pat<(i32 tglobaladdr:$symbol), (MOVI $symbol)>;

class Unary<RegisterClass to, RegisterClass from, string mnemonic, SDPatternOperator operator>
    : Move<(outs to:$d), (ins from:$s), mnemonic # " $s, $d", [(set to:$d, (operator from:$s))]>;
def MOVZB : Unary<GR32, GR8, "movzbl", zext>;
def : Pat<(i8 (trunc i32:$s)), (EXTRACT_SUBREG (COPY_TO_REGCLASS $s, Bytes), low8)>;

class Binary<RegisterClass class_, string mnemonic, SDNode operator, RegisterClass right = class_, string text = "$s">
    : I<(outs class_:$d), (ins class_:$old, right:$s), mnemonic # " " # text # ", $d",
        [(set class_:$d, (operator class_:$old, right:$s))]> {
  let Constraints = "$d = $old";
}
multiclass Arithmetic<string mnemonic, SDNode operator, list<dag> flags = [], RegisterClass right = GR32,
                      string text = "$s"> {
  def _RR : Binary<GR32, mnemonic, operator, right, text>, SetsFlags<flags>;
  let Constraints = "$d = $old" in
    def _RI : I<(outs GR32:$d), (ins GR32:$old, word:$s), mnemonic # " $$$s, $d",
                [(set i32:$d, (operator i32:$old, (i32 imm:$s)))]>, SetsFlags<flags>;
}
defm ADD : Arithmetic<"addl", add, [(cmp_result $d, 0), (cmp_sum $d, $old), (cmp_sum $d, $s)]>;
defm SUB : Arithmetic<"subl", sub, [(cmp_result $d, 0), (cmp $old, $s)]>;
defm AND : Arithmetic<"andl", and, [(cmp $d, 0)]>;
defm OR : Arithmetic<"orl", or, [(cmp $d, 0)]>;
defm XOR : Arithmetic<"xorl", xor, [(cmp $d, 0)]>;
defm IMUL : Arithmetic<"imull", mul>;
defm SHL : Arithmetic<"shll", shl, [], OnlyECX, "%cl">;
defm SHR : Arithmetic<"shrl", srl, [], OnlyECX, "%cl">;
defm SAR : Arithmetic<"sarl", sra, [], OnlyECX, "%cl">;
let Uses = [CF] in {
  defm ADC : Arithmetic<"adcl", adde>;
  defm SBB : Arithmetic<"sbbl", sube>;
  let Constraints = "$d = $old" in
    def RCR : I<(outs GR32:$d), (ins GR32:$old), "rcrl $d", [(set i32:$d, (srle i32:$old))]>;
}
def : Pat<(srlc i32:$a), (SHR_RI $a, 1)>;
def : Pat<(srac i32:$a), (SAR_RI $a, 1)>;
multiclass Word<SDNode operator, string name> {
  def : Pat<(operator i32:$a, i32:$b), (!cast<Instruction>(name # "_RR") $a, $b)>;
  def : Pat<(operator i32:$a, (i32 imm:$b)), (!cast<Instruction>(name # "_RI") $a, $b)>;
}
defm : Word<addc, "ADD">;
defm : Word<subc, "SUB">;
defm : Word<cmp_borrow, "SBB">;

// lea adds without the flags, and has a twin that sets them. inc leaves the carry as it is.
let Constraints = "$d = $old" in {
  def LEA_DOWN : I<(outs GR32:$d), (ins GR32:$old), "leal -1($d), $d", [(set i32:$d, (add i32:$old, -1))]>, KeepsFlags;
  let Defs = [PF, ZF, SF, OF] in {
    def DEC : I<(outs GR32:$d), (ins GR32:$old), "decl $d">, SetsFlags<[(cmp_result $d, 0)]>;
    def INC : I<(outs GR32:$d), (ins GR32:$old), "incl $d", [(set i32:$d, (add i32:$old, 1))]>,
              SetsFlags<[(cmp_result $d, 0)]>;
  }
}
def : FlagTwin<LEA_DOWN, DEC>;

let Defs = [EAX] in
  def MULHU : I<(outs OnlyEDX:$d), (ins OnlyEAX:$a, GR32:$b), "mull $b", [(set i32:$d, (mulhu i32:$a, i32:$b))]>;
let Defs = [EDX] in
  def DIV : I<(outs OnlyEAX:$d), (ins OnlyEAX:$a, Divisor:$b), "xorl %edx, %edx\ndivl $b",
              [(set i32:$d, (udiv i32:$a, i32:$b))]>;

#ifdef SCRATCH
defm : Word<cmp, "SUB">;
#else
def CMP_RR : I<(outs), (ins GR32:$a, GR32:$b), "cmpl $b, $a", [(cmp i32:$a, i32:$b)]>;
def CMP_RI : I<(outs), (ins GR32:$a, word:$b), "cmpl $$$b, $a", [(cmp i32:$a, imm:$b)]>;
def CMP_MI : I<(outs), (ins GR32:$base, word:$offset, word:$b), "cmpl $$$b, ${offset}(${base})">;
def : Pat<(cmp (i32 (load address:$place)), imm:$b), (CMP_MI $place, $b)>;
def TEST_RI : I<(outs), (ins GR32:$a, word:$b), "testl $$$b, $a", [(cmp (and i32:$a, imm:$b), 0)]>;
#endif

foreach test = codes in {
  defvar suffix = !tolower(test.Spelling);
  let Uses = test.Flags in {
    def J # test : I<(outs), (ins label:$target), "j" # suffix # " $target", [(brcond test, bb:$target)]>;
#ifndef HOSTILE
    def SET_ # test : Move<(outs GR8:$d), (ins), "set" # suffix # " $d">;
    let Constraints = "$d = $y" in
      def CMOV # test : Move<(outs GR32:$d), (ins GR32:$y, GR32:$x), "cmov" # suffix # "l $x, $d",
                             [(set i32:$d, (select test, i32:$x, i32:$y))]>;
#endif
  }
#ifndef HOSTILE
  def : Pat<(i32 (zext test)), (MOVZB (!cast<Instruction>("SET_" # test)))>;
#endif
}

def JMP : I<(outs), (ins label:$target), "jmp $target", [(br bb:$target)]>;
def CALL : I<(outs), (ins word:$target), "calll $target", [(call tglobaladdr:$target)]>;
def CALLR : I<(outs), (ins GR32:$target), "calll *$target", [(call i32:$target)]>;
def RET : I<(outs), (ins), "retl", [(return)]>;

multiclass Floats<RegisterClass class_, string s> {
  def _ADD : Binary<class_, "add" # s, fadd>;
  def _SUB : Binary<class_, "sub" # s, fsub>;
  def _MUL : Binary<class_, "mul" # s, fmul>;
  def _DIV : Binary<class_, "div" # s, fdiv>;
  def _FROM : Unary<class_, GR32, "cvtsi2" # s, sint_to_fp>;
  def _TO : Unary<GR32, class_, "cvtt" # s # "2si", fp_to_sint>;
  def _CMP : I<(outs), (ins class_:$a, class_:$b), "ucomi" # s # " $b, $a", [(cmp_float class_:$a, class_:$b)]>;
}
defm SS : Floats<FR32, "ss">;
defm SD : Floats<FR64, "sd">;
def WIDEN : Unary<FR64, FR32, "cvtss2sd", fpextend>;
def NARROW : Unary<FR32, FR64, "cvtsd2ss", fpround>;

def CC_I386 : CallingConv<[
  CCIfByVal<CCPassByVal<4, 4>>,
  CCIfType<[i8], CCPromoteToType<i32>>,
  CCIfType<[f64], CCAssignToStack<8, 4>>,
  CCAssignToStack<4, 4>
]>;
def RetCC_I386 : CallingConv<[
  CCIfType<[f32, f64], CCAssignToReg<[XMM0]>>,
  CCIfType<[i8], CCPromoteToType<i32>>,
  CCAssignToReg<[EAX, EDX]>
]>;
def Saved : CalleeSavedRegs<(add EBX, ESI, EDI, EBP)>;

def I386 : Target, Machine {
  let StackPointer = ESP;
  let StackAlignment = 16;
  let Arguments = CC_I386;
  let Results = RetCC_I386;
  let CalleeSaved = Saved;
}
