// The i386 with SSE2, in AT&T syntax: two addresses, flags, calls that push, parts of registers,
// and operands in fixed registers. Floats have only three comparisons. The ABI is System V's, with
// stdcall and fastcall. There is no x87, so as with -mno-x87 floats are returned in eax and edx.

include "llvm/Target/Target.td"
include "jtblgen/Conventions.td"

def : Processor<"generic", NoItineraries, []>;

def low8 : SubRegIndex<8>;
def low16 : SubRegIndex<16>;
foreach x = ["A", "B", "C", "D"] in {
  def x # L : Register<"%" # !tolower(x) # "l">;
  let SubRegIndices = [low8], SubRegs = [!cast<Register>(x # "L")] in
    def x # X : Register<"%" # !tolower(x) # "x">;
}
foreach x = ["SI", "DI", "BP", "SP"] in
  def x # "" : Register<"%" # !tolower(x)>;
foreach x = ["AX", "BX", "CX", "DX", "SI", "DI", "BP", "SP"] in
  let SubRegIndices = [low16], SubRegs = [!cast<Register>(x)] in
    def E # x : Register<"%e" # !tolower(x)>;
foreach n = 0...7 in
  def XMM # n : Register<"%xmm" # n>;

def GR32 : RegisterClass<"I386", [i32], 32, (add EAX, ECX, EDX, EBX, ESI, EDI, EBP, ESP)>;
def GR16 : RegisterClass<"I386", [i16], 16, (add AX, CX, DX, BX, SI, DI, BP)>;
def GR8 : RegisterClass<"I386", [i8], 8, (add AL, CL, DL, BL)>;
def OnlyEAX : RegisterClass<"I386", [i32], 32, (add EAX)>;
def OnlyECX : RegisterClass<"I386", [i32], 32, (add ECX)>;
def OnlyEDX : RegisterClass<"I386", [i32], 32, (add EDX)>;
def Divisor : RegisterClass<"I386", [i32], 32, (sub GR32, EAX, EDX)>;
def FR32 : RegisterClass<"I386", [f32], 32, (sequence "XMM%u", 0, 7)>;
def FR64 : RegisterClass<"I386", [f64], 64, (sequence "XMM%u", 0, 7)>;

def word : WordImmediate<i32>;
def label : Operand<OtherVT>;
def address : BaseOffsetAddress<-2147483648, 2147483647>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []>
    : I<outputs, inputs, "", pattern>, Steps<steps>;

multiclass Moves<RegisterClass class_, ValueType type, string mnemonic> {
  let isMoveReg = true, hasSideEffects = false in
    def _COPY : I<(outs class_:$d), (ins class_:$s), mnemonic # " $s, $d">;
  def _LOAD : I<(outs class_:$d), (ins GR32:$base, word:$offset), mnemonic # " ${offset}(${base}), $d">;
  def _STORE : I<(outs), (ins class_:$s, GR32:$base, word:$offset), mnemonic # " $s, ${offset}(${base})">;
  def : Pat<(type (load address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(store type:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm MOVB : Moves<GR8, i8, "movb">;
defm MOVW : Moves<GR16, i16, "movw">;
defm MOVL : Moves<GR32, i32, "movl">;
defm MOVSS : Moves<FR32, f32, "movss">;
defm MOVSD : Moves<FR64, f64, "movsd">;

let isReMaterializable = true in
  def MOVI : I<(outs GR32:$d), (ins word:$s), "movl $$$s, $d", [(set i32:$d, imm:$s)]>;
def : Pat<(i32 tglobaladdr:$symbol), (MOVI $symbol)>;

class Unary<RegisterClass to, RegisterClass from, string mnemonic, SDPatternOperator operator>
    : I<(outs to:$d), (ins from:$s), mnemonic # " $s, $d", [(set to:$d, (operator from:$s))]>;
// Each width lacks one of its two extensions.
def MOVZB : Unary<GR32, GR8, "movzbl", zext>;
def MOVSW : Unary<GR32, GR16, "movswl", sext>;
def : Pat<(i8 (trunc i32:$s)), (EXTRACT_SUBREG $s, low8)>;
def : Pat<(i16 (trunc i32:$s)), (EXTRACT_SUBREG $s, low16)>;

class Binary<RegisterClass class_, string mnemonic, SDNode operator, RegisterClass right = class_, string text = "$s">
    : I<(outs class_:$d), (ins class_:$old, right:$s), mnemonic # " " # text # ", $d",
        [(set class_:$d, (operator class_:$old, right:$s))]> {
  let Constraints = "$d = $old";
}
multiclass Arithmetic<string mnemonic, SDNode operator, RegisterClass right = GR32, string text = "$s"> {
  def _RR : Binary<GR32, mnemonic, operator, right, text>;
  let Constraints = "$d = $old" in
    def _RI : I<(outs GR32:$d), (ins GR32:$old, word:$s), mnemonic # " $$$s, $d",
                [(set i32:$d, (operator i32:$old, (i32 imm:$s)))]>;
}
defm ADD : Arithmetic<"addl", add>;
defm SUB : Arithmetic<"subl", sub>;
defm AND : Arithmetic<"andl", and>;
defm OR : Arithmetic<"orl", or>;
defm XOR : Arithmetic<"xorl", xor>;
defm IMUL : Arithmetic<"imull", mul>;
defm SHL : Arithmetic<"shll", shl, OnlyECX, "%cl">;
defm SHR : Arithmetic<"shrl", srl, OnlyECX, "%cl">;
defm SAR : Arithmetic<"sarl", sra, OnlyECX, "%cl">;

let Defs = [EAX] in
  def MULHU : I<(outs OnlyEDX:$d), (ins OnlyEAX:$a, GR32:$b), "mull $b", [(set i32:$d, (mulhu i32:$a, i32:$b))]>;
multiclass Division<string text, SDNode quotient, SDNode remainder> {
  let Defs = [EDX] in
    def _QUOTIENT : I<(outs OnlyEAX:$d), (ins OnlyEAX:$a, Divisor:$b), text, [(set i32:$d, (quotient i32:$a, i32:$b))]>;
  let Defs = [EAX] in
    def _REMAINDER : I<(outs OnlyEDX:$d), (ins OnlyEAX:$a, Divisor:$b), text, [(set i32:$d, (remainder i32:$a, i32:$b))]>;
}
defm DIV : Division<"xorl %edx, %edx\ndivl $b", udiv, urem>;
defm IDIV : Division<"cltd\nidivl $b", sdiv, srem>;

def CMP : I<(outs), (ins GR32:$a, GR32:$b), "cmpl $b, $a">;
multiclass Condition<string suffix, PatFrag test> {
  def _J : I<(outs), (ins label:$target), "j" # suffix # " $target">;
  def _BRANCH : Pseudo<(outs), (ins GR32:$a, GR32:$b, label:$target),
                       [(CMP $a, $b), (!cast<Instruction>(NAME # "_J") $target)],
                       [(brcond (i32 (test i32:$a, i32:$b)), bb:$target)]>;
  def _S : I<(outs GR8:$d), (ins), "set" # suffix # " $d">;
  let hasSideEffects = false in
    def _SET : Pseudo<(outs GR8:$d), (ins GR32:$a, GR32:$b), [(CMP $a, $b), (!cast<Instruction>(NAME # "_S") $d)]>;
  def : Pat<(i32 (test i32:$a, i32:$b)), (MOVZB (!cast<Instruction>(NAME # "_SET") $a, $b))>;
  def _CMOV : I<(outs GR32:$d), (ins GR32:$s), "cmov" # suffix # "l $s, $d">;
  let Constraints = "$d = $y" in
    def _SELECT : Pseudo<(outs GR32:$d), (ins GR32:$a, GR32:$b, GR32:$x, GR32:$y),
                         [(CMP $a, $b), (!cast<Instruction>(NAME # "_CMOV") $d, $x)],
                         [(set i32:$d, (select (i32 (test i32:$a, i32:$b)), i32:$x, i32:$y))]>;
}
defm EQUAL : Condition<"e", seteq>;
defm LESS : Condition<"l", setlt>;
defm BELOW : Condition<"b", setult>;

def JMP : I<(outs), (ins label:$target), "jmp $target", [(br bb:$target)]>;
def CALL : I<(outs), (ins word:$target), "calll $target", [(call tglobaladdr:$target)]>;
def CALLR : I<(outs), (ins GR32:$target), "calll *$target", [(call i32:$target)]>;
def RET : I<(outs), (ins), "retl", [(return)]>;
def RETI : I<(outs), (ins word:$bytes), "retl $$$bytes", [(return_and_pop imm:$bytes)]>;
def TAIL : I<(outs), (ins word:$target), "jmp $target", [(tailcall tglobaladdr:$target)]>;
def TAILR : I<(outs), (ins GR32:$target), "jmpl *$target", [(tailcall i32:$target)]>;

// A double reaches the integer registers only through memory, and floats have no constants.
multiclass Floats<RegisterClass class_, string s> {
  def _ADD : Binary<class_, "add" # s, fadd>;
  def _SUB : Binary<class_, "sub" # s, fsub>;
  def _MUL : Binary<class_, "mul" # s, fmul>;
  def _DIV : Binary<class_, "div" # s, fdiv>;
  def _FROM : Unary<class_, GR32, "cvtsi2" # s, sint_to_fp>;
  def _TO : Unary<GR32, class_, "cvtt" # s # "2si", fp_to_sint>;
  def _CMP : I<(outs), (ins class_:$a, class_:$b), "ucomi" # s # " $b, $a">;
  foreach pair = [["setult", "BELOW_J"], ["setueq", "EQUAL_J"], ["setuo", "JP"]] in
    def pair[0] : Pseudo<(outs), (ins class_:$a, class_:$b, label:$target),
                         [(!cast<Instruction>(NAME # "_CMP") $a, $b), (!cast<Instruction>(pair[1]) $target)],
                         [(brcond (i32 (!cast<PatFrag>(pair[0]) class_:$a, class_:$b)), bb:$target)]>;
}
def JP : I<(outs), (ins label:$target), "jp $target">;
defm SS : Floats<FR32, "ss">;
defm SD : Floats<FR64, "sd">;
def WIDEN : Unary<FR64, FR32, "cvtss2sd", fpextend>;
def NARROW : Unary<FR32, FR64, "cvtsd2ss", fpround>;

class Arguments<list<Register> marked> : CallingConv<[
  CCIfByVal<CCPassByVal<4, 4>>,
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIfInReg<CCAssignToReg<marked>>,
  CCAssignToStack<0, 4>
]>;
def CC_I386 : Arguments<[EAX, EDX, ECX]>;
def CC_Fastcall : Arguments<[ECX, EDX]>;
def RetCC_I386 : CallingConv<[CCAssignToConsecutiveRegs<i32, [EAX, EDX]>]>;
def : Convention<["ccc"]> {
  let CalleePopsResultPointer = true;
  let ResultPointer = EAX;
}
let CalleePops = true in {
  def : Convention<["x86_stdcallcc"]>;
  def : Convention<["x86_fastcallcc"]> { let Arguments = CC_Fastcall; }
}
def Saved : CalleeSavedRegs<(add EBX, ESI, EDI, EBP)>;

def I386 : Target, Machine {
  let StackPointer = ESP;
  let StackAlignment = 16;
  let Arguments = CC_I386;
  let Results = RetCC_I386;
  let CalleeSaved = Saved;
}
