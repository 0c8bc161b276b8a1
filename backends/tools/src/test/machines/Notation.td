// One instruction for each part of the notation of Behaviour.td.

include "Bare.td"
include "jtblgen/Addressing.td"
include "jtblgen/Behaviour.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"

foreach number = 0...3 in
  def Q # number : Register<"q" # number> { let HWEncoding = number; }
def ZERO : Register<"zero"> { let HWEncoding = 4; }
def PC : Register<"pc"> { let HWEncoding = 5; }
def Q : RegisterClass<"Bare", [i32], 32, (add (sequence "Q%u", 0, 3), ZERO, PC)> { let isAllocatable = false; }
def : ConstantRegister<ZERO, 0>;
def : ProgramCounter<PC, 8>;

def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def Q01 : RegisterWithSubRegs<"q01", [Q0, Q1]> { let SubRegIndices = [low, high]; }
def WIDE : Register<"wide">;
def : RegisterWidth<[WIDE], 128>;
def F0 : Register<"f0">;
def Floats : RegisterClass<"Bare", [f64, f32], 64, (add F0)> { let isAllocatable = false; }
def : WidensFloats<Floats>;

def STATUS : Register<"status">;
foreach name = ["CF", "VF", "ZF"] in
  def name : Flag<STATUS>;
def : RegisterLayout<STATUS, [CF, VF, ZF], [29, 28, 30]>;
def : RegistersInMemory<0x40, [Q0, STATUS]>;

def EQ : ConditionCode<[ZF], 0>, Means<(i1 ZF)>;
def NE : ConditionCode<[ZF], 1>, Means<(not ZF)>;
def AL : EnumCase<"AL", 2>;
def Tests : OperandEnum<[EQ, NE, AL]>;
def test : EnumOperand<Tests>;

def LEFT : EnumCase<"LEFT", 0>;
def RIGHT : EnumCase<"RIGHT", 1>;
def Ways : OperandEnum<[LEFT, RIGHT]>;
def way : EnumOperand<Ways>;
def upper : Operand<i32>, Means<(shl $value, 16)>;
def listed : WrittenRegisters<Q, 6>;
def place : Operand<i32> { let MIOperandInfo = (ops Q:$base, word:$offset); }
def scaled : Operand<i32>, Means<(add $base, (shl $index, 2))> { let MIOperandInfo = (ops Q:$base, Q:$index); }
def predicate : EnumOperand<Tests> { dag DefaultOps = (ops AL); }
def : Predication<predicate, AL>;

class Does<list<dag> steps, dag inputs = (ins Q:$a, Q:$b)> : I<(outs Q:$d), inputs, NAME>, Behaviour<steps>;
class Acts<list<dag> steps, dag inputs> : I<(outs), inputs, NAME>, Behaviour<steps>;

def ADC : Does<[(set $in, CF), (set $d, (add (add $a, $b), (zext $in))), (set CF, (add_carry $a, $b, $in)),
                (set VF, (add_overflow $a, $b, $in)), (set ZF, (seteq $d, 0))]>, Cycles<2>;
def SBB : Does<[(set $in, CF), (set $d, (sub (sub $a, $b), (zext $in))), (set CF, (sub_borrow $a, $b, $in)),
                (set VF, (sub_overflow $a, $b, $in))]>;
def SHIFT : Does<[(set $d, (shl $a, $b))]>;
def SHIFT_BYTE : Does<[(set $d, (zext (srl (slice $a, 7, 0), $b)))]>;
def QUOTIENT : Does<[(set $d, (sdiv $a, $b))]>;
def MIX : Does<[(set $d, (concat (slice $a, 7, 0), (slice $b, 31, 8)))]>;
def INSERT : Does<[(set $d, $a), (set (slice $d, 11, 8), 5), (set (bit_at $d, $b), 1)]>;
def PRODUCT : Acts<[(set (concat Q3, Q2), (mul (i64 (zext $a)), (zext $b)))], (ins Q:$a, Q:$b)>;
def SWAP_HALVES : Acts<[(set Q01, (rotl Q01, 32))], (ins)>;
def SPREAD : Does<[(set WIDE, (shl (zext $a), $b)), (set $d, (slice WIDE, 79, 48))]>;
def NEXT : Does<[(set $d, (register_at Q, (add (number_of $a), 1)))], (ins Q:$a)>;
def PUT : Acts<[(set (register_at Q, $n), $a)], (ins Q:$a, word:$n)>;
def READ_STATUS : Does<[(set $d, STATUS)], (ins)>;
def WRITE_STATUS : Acts<[(set STATUS, $a)], (ins Q:$a)>;
def LINK : Does<[(set $d, next_pc), (br $a)], (ins Q:$a)>;
def UPPER : Does<[(set $d, $k)], (ins upper:$k)>;
def INDEXED : Does<[(set $d, (load $p))], (ins scaled:$p)>;
def PEEK : Does<[(set $d, (zextloadi16 0x43))], (ins)>;
def POKE : Acts<[(truncstorei8 $a, 0x41)], (ins Q:$a)>;
def WIDEN : I<(outs Floats:$d), (ins Q:$a), "widen">, Behaviour<[(set f32:$d, (sint_to_fp $a))]>;
def HOLDS : Does<[(set $d, (zext $c))], (ins test:$c)>;
def MOVE_IF : Does<[(set $d, $a)], (ins Q:$a, predicate:$p)>;
def POP : Acts<[(for_each $l, $r, $n, (set $r, (load (add $a, (shl $n, 2)))))], (ins Q:$a, listed:$l)>;
def SERVE : Acts<[(choose $n, 0, (system_call), 1, (halt), 2, (skip_next), (trap))], (ins word:$n)>;

def shifted : BehaviourFrag<(ops node:$x, node:$way), [
  (choose $way, LEFT, (BehaviourFrag<(ops node:$v), [(set CF, (sign_of $v)), (shl $v, 1)]> $x), RIGHT, (srl $x, 1))]>;
def ADD_SHIFTED : Does<[(set $d, (add (zext CF), (shifted $a, $w)))], (ins Q:$a, way:$w)>;
def twice : BehaviourFrag<(ops node:$to, node:$by), [(set $to, (add $to, $by)), (set $to, (add $to, $by))]>;
def TRIPLE : Does<[(set $d, $a), (twice $d, $d)], (ins Q:$a)>;
def ADD_UPPER : Does<[(UPPER Q3, $k), (ADC $d, $a, Q3)], (ins Q:$a, word:$k)>;

// These do what their patterns say.
def LOAD_AT : I<(outs Q:$d), (ins place:$p), "load_at", [(set i32:$d, (sextloadi8 address:$p))]>;
def FETCH_ADD : I<(outs Q:$d), (ins Q:$p, Q:$a), "fetch_add", [(set i32:$d, (atomic_load_add i32:$p, i32:$a))]>;
let Constraints = "$moved = $p" in
  def PUSH : I<(outs Q:$moved), (ins Q:$a, Q:$p), "push", [(store i32:$a, (pre_inc i32:$p, -4))]>;

// These have patterns that do not say enough.
let Defs = [ZF] in
  def FLAGGED : I<(outs Q:$d), (ins Q:$a), "flagged", [(set i32:$d, (ctpop i32:$a))]>;
def PAIRED : I<(outs Q:$d, Q:$e), (ins Q:$a, Q:$b), "paired", [(set i32:$d, (mulhu i32:$a, i32:$b))]>;
def int_bare_secret : Intrinsic<[llvm_i32_ty], [llvm_i32_ty], [IntrNoMem]>;
def SECRET : I<(outs Q:$d), (ins Q:$a), "secret", [(set i32:$d, (int_bare_secret i32:$a))]>;

def : CyclesOf<[BNEZ], 1, taken = 3>;
