// A description with no Machine and no encodings, whose instructions have only their patterns.
// PlantedMachine.td explains the comments.

include "llvm/Target/Target.td"

def R0 : Register<"r0">;
def GPR : RegisterClass<"P", [i32], 32, (add R0)>;
def FPR : RegisterClass<"P", [f32], 32, (add R0)>;
def Vector : RegisterClass<"P", [v4i8], 32, (add R0)>;
def Info : InstrInfo;
def P : Target { let InstructionSet = Info; }

class I<dag outputs, dag inputs, dag pattern> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = "op";
  let Pattern = [pattern];
}
class Binary<SDNode node, RegisterClass C = GPR> : I<(outs C:$d), (ins C:$a, C:$b), (set C:$d, (node C:$a, C:$b))>;

def ADD : Binary<add>;  // => definition
def SUB : Binary<sub>;  // => definition
def AND : Binary<and>;  // => definition
def FSUB : Binary<fsub, FPR>;  // => definition
def VADD : Binary<add, Vector>;  // => definition
def LI : I<(outs GPR:$d), (ins i32imm:$k), (set GPR:$d, imm:$k)>;  // => definition
def LOAD : I<(outs GPR:$d), (ins GPR:$p), (set GPR:$d, (load GPR:$p))>;  // => definition

def : Pat<(or i32:$a, i32:$b), (SUB (ADD $a, $b), (AND $a, $b))>;  // => proved
def : Pat<(xor i32:$a, i32:$b), (SUB (ADD $a, $b), (AND $a, $b))>;  // => wrong
def : Pat<(i32 (zextloadi8 i32:$p)), (AND (LOAD $p), (LI 255))>;  // => proved
def : Pat<(i32 (zextloadi16 i32:$p)), (AND (LOAD $p), (LI 255))>;  // => wrong
def : Pat<(shl v4i8:$a, 1), (VADD $a, $a)>;  // => proved
def : Pat<(mul v4i8:$a, 3), (VADD $a, $a)>;  // => wrong
def : Pat<(fadd f32:$a, f32:$b), (FSUB $a, $b)>;  // => wrong
def secret : SDNode<"P::Secret", SDTIntUnaryOp>;
def : Pat<(secret i32:$a), (ADD $a, $a)>;  // => undecided: 'P::Secret'

class Pseudo<SDNode node, list<dag> steps> : Binary<node>, Steps<steps>;
def ANDN : I<(outs GPR:$d), (ins GPR:$a, GPR:$b), (set GPR:$d, (and GPR:$a, (not GPR:$b)))>;  // => definition
def SUBSAT : Pseudo<usubsat, [(SUB $d, $a, $b)]>;  // => wrong
def AND_LATE : Pseudo<and, [(ANDN $d, $a, $b), (SUB $d, $a, $d)]>;  // => undecided: reads $a after writing $d
let Constraints = "@earlyclobber $d" in
  def AND_EARLY : Pseudo<and, [(ANDN $d, $a, $b), (SUB $d, $a, $d)]>;  // => proved

// An expansion holds for every width, unless it names one.
def : Expansion<(bswap i16:$x), (rotl $x, 8)>;  // => proved
def : Expansion<(bswap $x), (rotl $x, 8)>;  // => wrong: $x = i32
def : Expansion<(abs $x), (smax $x, (ineg $x))>;  // => proved
def : Expansion<(mul $x, 7), (sub (shl $x, 3), $x)>;  // => proved
def : Expansion<(mulhs $x, $y), (sub (mulhu $x, $y), (and (sra $x, _top_bit_index), $y))>;  // => wrong

// The source is free where it is undefined, but the result may not rely on what is.
def : Expansion<(shl i32:$x, $n), (shl $x, (and $n, 31))>;  // => proved
def : Expansion<(udiv i32:$x, $y), (select (seteq $y, 0), 7, (udiv $x, $y))>;  // => proved
def : Expansion<(i32 (anyext i8:$x)), (sext $x)>;  // => proved
def : Expansion<(i32 (zext i8:$x)), (anyext $x)>;  // => wrong
def : Expansion<(rotl i32:$x, $n), (or (shl $x, (and $n, 31)), (srl $x, (sub 32, (and $n, 31))))>;  // => wrong

// Each is wrong for one input. Only the first names that input.
def : Expansion<(ctpop i32:$x), (select (seteq $x, 0x12345678), 0, (ctpop $x))>;  // => wrong: $x = i32 0x12345678
def : Expansion<(cttz i32:$x), (select (seteq (mul $x, 0x1E3779B1), 0x5A5A5A5B), 1, (cttz $x))>;  // => hidden

def : Expansion<(f32 (fneg $x)), (fsub (bitconvert (i32 0)), $x)>;  // => wrong
def : Expansion<(f32 (fmaximum $x, $y)), (fmaxnum $x, $y)>;  // => wrong
def : Expansion<(atomic_load_xor $p, i32:$x), (atomic_load_add $p, $x)>;  // => wrong: the byte
