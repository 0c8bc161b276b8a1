// The A32 instructions of ARMv7-A, with an optional VFP, under the procedure call standard AAPCS.
// The costs in cycles are round figures for a simple in-order core, and not those of any one chip.
include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Addressing.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Conventions.td"
include "jtblgen/Dialect.td"
include "jtblgen/EncodedOperands.td"
include "jtblgen/Flags.td"
include "jtblgen/Frames.td"
include "jtblgen/InlineAssembly.td"
include "jtblgen/RunTime.td"
include "jtblgen/Triples.td"

// Apart from "vfp", the keys are those that clang writes into a module.
def FeatureVFP : SubtargetFeature<"vfp", "HasVFP", "true", "Floating point, with 16 double registers">;
def FeatureDivide : SubtargetFeature<"hwdiv-arm", "HasDivide", "true", "sdiv and udiv">;
def FeatureStrictAlign : SubtargetFeature<"strict-align", "IsStrict", "true", "No unaligned access">;
def FeatureNoMovt : SubtargetFeature<"no-movt", "AvoidsMovt", "true", "Wide constants come from pools">;
foreach key = ["vfp2", "vfp3", "vfp4"] in
  def Feature # !toupper(key) : SubtargetFeature<key, "Has" # !toupper(key), "true", "Implies vfp", [FeatureVFP]>;
def HasVFP : Predicate<"subtarget.hasVFP()">;
def HasDivide : Predicate<"subtarget.hasDivide()">;
def AllowsUnaligned : Predicate<"!subtarget.isStrict()">;
def UsesMovt : Predicate<"!subtarget.avoidsMovt()">;
def AvoidsMovt : Predicate<"subtarget.avoidsMovt()">;

foreach name = ["generic", "cortex-a8", "cortex-a9"] in def : Processor<name, NoItineraries, []>;
foreach name = ["cortex-a7", "cortex-a15"] in def : Processor<name, NoItineraries, [FeatureDivide]>;
def : Triple<"armv*">;
def : Triple<"arm*hf", [FeatureVFP]>;

include "ARMOperands.td"
include "ARMArithmetic.td"
include "ARMInstructions.td"
include "ARMUnselected.td"
include "ARMPatterns.td"
include "ARMVFP.td"

// The base standard passes everything in r0-r3 and then on the stack. A double or a long long starts
// at an even register, and a structure may begin in registers and end on the stack.
defvar core = [R0, R1, R2, R3];
def CC_Base : CallingConv<[
  CCAssignToConsecutiveRegs<i32, core, aligned = true, split = true>,
  CCIfByVal<CCPassByVal<4, 4>>,
  CCAssignToStack<0, 0>]>;
def RetCC_Base : CallingConv<[CCAssignToConsecutiveRegs<i32, core>]>;

// The hard-float variant passes up to four floats of one type, alone or as a structure, in
// consecutive VFP registers. A float may take a register that an earlier double skipped.
defvar inVFP = [
  CCIfAllOfType<[f32], CCAssignToConsecutiveRegs<f32, !foreach(n, !range(16), !cast<Register>("S" # n)), backFill = true>>,
  CCIfAllOfType<[f64], CCAssignToConsecutiveRegs<f64, [D0, D1, D2, D3, D4, D5, D6, D7], backFill = true>>];
def CC_VFP : CallingConv<!listconcat([CCIfVariadicCall<CCDelegateTo<CC_Base>>], inVFP, [
  CCIfAllOfType<[f32, f64], CCAssignToStack<0, 0>>,
  CCDelegateTo<CC_Base>])>;
def RetCC_VFP : CallingConv<!listconcat([CCIfVariadicCall<CCDelegateTo<RetCC_Base>>], inVFP, [CCDelegateTo<RetCC_Base>])>;

def : Convention<["arm_aapcscc"]> { let Routines = ["__aeabi_*"]; }
let Arguments = CC_VFP, Results = RetCC_VFP, Predicates = [HasVFP] in {
  def : Convention<["arm_aapcs_vfpcc"]>;
  def : Convention<["ccc"]> { let ABIs = ["hf"]; }
}
def CSR : CalleeSavedRegs<(add (sequence "R%u", 4, 11), (sequence "D%u", 8, 15))>;

// The routines of the run-time ABI. A division gives its remainder after its quotient.
class Routine<string name, GenericNode node, ValueType result, list<ValueType> operands = [result, result]>
    : LibraryCall<"__aeabi_" # name, node, result, operands>;
class Divisions<string u, GenericNode quotient, GenericNode remainder> {
  list<LibraryCall> Calls = [
    RegisterLibraryCall<"__aeabi_" # u # "idivmod", quotient, i32, [i32, i32], [R0, R1], [R0]>,
    RegisterLibraryCall<"__aeabi_" # u # "idivmod", remainder, i32, [i32, i32], [R0, R1], [R1]>,
    Routine<u # "idiv", quotient, i32>,
    RegisterLibraryCall<"__aeabi_" # u # "ldivmod", quotient, i64, [i64, i64], core, [R0, R1]>,
    RegisterLibraryCall<"__aeabi_" # u # "ldivmod", remainder, i64, [i64, i64], core, [R2, R3]>];
}
class FloatRoutines<string f, ValueType T> {
  defvar cmp = "__aeabi_" # f # "cmp";
  list<LibraryCall> Calls = [
    Routine<f # "add", fadd, T>, Routine<f # "sub", fsub, T>, Routine<f # "mul", fmul, T>, Routine<f # "div", fdiv, T>,
    Routine<f # "2iz", fp_to_sint, i32, [T]>, Routine<f # "2uiz", fp_to_uint, i32, [T]>,
    Routine<f # "2lz", fp_to_sint, i64, [T]>, Routine<f # "2ulz", fp_to_uint, i64, [T]>,
    Routine<"i2" # f, sint_to_fp, T, [i32]>, Routine<"ui2" # f, uint_to_fp, T, [i32]>,
    Routine<"l2" # f, sint_to_fp, T, [i64]>, Routine<"ul2" # f, uint_to_fp, T, [i64]>,
    LibraryComparison<cmp # "eq", SETOEQ, T, SETNE>, LibraryComparison<cmp # "eq", SETUNE, T, SETEQ>,
    LibraryComparison<cmp # "lt", SETOLT, T, SETNE>, LibraryComparison<cmp # "le", SETOLE, T, SETNE>,
    LibraryComparison<cmp # "gt", SETOGT, T, SETNE>, LibraryComparison<cmp # "ge", SETOGE, T, SETNE>,
    LibraryComparison<cmp # "un", SETUO, T, SETNE>];
}

def : FrameLayout {
  let Pushes = [Pushing, PushAndPop<VPUSH_ALWAYS, VPOP_ALWAYS>];
  let FramePointer = R11;
  let FrameRecordOffset = 0;
}

// An exception leaves in lr the address of the next instruction, plus 4 unless an instruction asked for it.
let Kept = [CPSR] in {
  def : InterruptHandler { let Kinds = ["", "IRQ", "FIQ", "ABORT"]; let Return = RETURN_FROM_4; }
  def : InterruptHandler { let Kinds = ["SWI", "UNDEF"]; let Return = RETURN_FROM_0; }
}

// Routines do the atomic updates: those of libgcc, or those of ARMAtomics.td.
def : RunTime { let UsesSyncRoutines = true; }

// GCC's letters for inline assembly.
def : RegisterConstraint<"r", [GPR, Pairs]>;
def : RegisterConstraint<"l", [GPR]>;
def : RegisterConstraint<"t", [SPR, DPR]>;
def : RegisterConstraint<"w", [SPR, DPR]>;
def : OperandConstraint<"I", rotated>;
def : RangeConstraint<"J", -4095, 4095>;
def : RangeConstraint<"j", 0, 65535>;
def : MemoryConstraint<"m", "[$base]">;
def : MemoryConstraint<"Q", "[$base]">;
def : OperandModifier<""> { let Constant = "#$x"; }
def : OperandModifier<"P">;
def : PartModifier<"Q", 0, 32>;
def : PartModifier<"R", 32, 32>;
def : PartModifier<"H", 32, 32>;

def : DirectiveAlias<".word $x", ".4byte $x">;
foreach directive = [".syntax unified", ".arm", ".code 32", ".eabi_attribute $x", ".cpu $x", ".arch $x", ".fpu $x"] in
  def : HarmlessDirective<directive, "the flags of jmc choose the instructions">;
def ARMSyntax : AssemblySyntax { let CommentString = "@"; }

def ARM : Target, Machine {
  let Syntax = ARMSyntax;
  let StackPointer = SP;
  let StackAlignment = 8;
  let LinkRegister = LR;
  let Reserved = [PC];
  let Arguments = CC_Base;
  let Results = RetCC_Base;
  let CalleeSaved = CSR;
  let LibraryCalls = !listconcat(
      StandardLibrary.Calls, Divisions<"", sdiv, srem>.Calls, Divisions<"u", udiv, urem>.Calls,
      FloatRoutines<"f", f32>.Calls, FloatRoutines<"d", f64>.Calls,
      [Routine<"llsl", shl, i64>, Routine<"llsr", srl, i64>, Routine<"lasr", sra, i64>,
       Routine<"f2d", fpextend, f64, [f32]>, Routine<"d2f", fpround, f32, [f64]>]);
}

include "ARMBoard.td"
include "ARMDebug.td"
include "ARMObjects.td"
