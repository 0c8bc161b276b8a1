// The A32 instructions of ARMv7-A, with an optional VFP, under the procedure call standard AAPCS.
include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Addressing.td"
include "jtblgen/EncodedOperands.td"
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
include "ARMInstructions.td"
include "ARMVFP.td"

def CC_Base : CallingConv<[
  CCIfByVal<CCPassByVal<4, 4>>,
  CCIfType<[f32], CCAssignToReg<!foreach(n, !range(16), !cast<Register>("S" # n))>>,
  CCIfType<[f64], CCAssignToReg<[D0, D1, D2, D3, D4, D5, D6, D7]>>,
  CCIfSplit<CCAssignToRegWithShadow<[R0, R2], [R0, R1]>>,
  CCIfSplit<CCAssignToStackWithShadow<4, 8, [R0, R1, R2, R3]>>,
  CCIfType<[i32], CCAssignToReg<[R0, R1, R2, R3]>>,
  CCAssignToStack<0, 0>]>;
def RetCC_Base : CallingConv<[
  CCIfType<[f32], CCAssignToReg<[S0]>>, CCIfType<[f64], CCAssignToReg<[D0]>>, CCAssignToReg<[R0, R1, R2, R3]>]>;
def CSR : CalleeSavedRegs<(add (sequence "R%u", 4, 11), (sequence "D%u", 8, 15))>;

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
}
