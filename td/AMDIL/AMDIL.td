// AMD's intermediate language, for the Radeon HD 4000 to HD 7000.

include "llvm/Target/Target.td"
include "jtblgen/BackEnd.td"

// Records that a capability was asked for. The device decides what follows from it.
class Override<string key, string capability, string description>
    : SubtargetFeature<key, "CapsOverride[AMDILDeviceInfo::" # capability # "]", "true", description>;

def FeatureFP64 : Override<"fp64", "DoubleOps", "Use doubles, on a device that has them">;
def FeatureByteAddress : Override<"byte_addressable_store", "ByteStores",
                                  "Store bytes and shorts to global memory">;
def FeatureBarrierDetect : Override<"barrier_detect", "BarrierDetect",
                                    "Look for barriers that were duplicated">;
def FeatureImages : Override<"images", "Images", "Read and write images">;
def FeatureMultiUAV : Override<"multi_uav", "MultiUAV",
                               "Give pointers that never meet UAVs of their own">;
def FeatureMacroDB : Override<"macrodb", "MacroDB", "Put the text of helper macros in the output">;
def FeatureNoAlias : Override<"noalias", "NoAlias", "Assume that a kernel's pointers do not overlap">;
def FeatureNoInline : Override<"no-inline", "NoInline", "Keep functions and calls">;
def FeatureDebug : Override<"debug", "Debug", "Keep every address space in global memory">;

// These keys have capitals in the original.
let NoWarn = ["feature-case"] in {
  def Feature64BitPtr : SubtargetFeature<"64BitPtr", "mIs64bit", "true", "Use 64-bit pointers">;
  def Feature32on64BitPtr : SubtargetFeature<"64on32BitPtr", "mIs32on64bit", "true",
                                             "Use 64-bit pointers that hold 32-bit addresses">;
  def FeatureDumpCode : SubtargetFeature<"DumpCode", "mDumpCode", "true",
                                         "Show the machine instructions">;
}

// These three bring in the rest, so that AMD's own AMDIL.td also works as the root.
include "AMDILRegisterInfo.td"
include "AMDILCallingConv.td"
include "AMDILInstrInfo.td"

def AMDILInstrInfo : InstrInfo;

def AMDIL : Target {
  let InstructionSet = AMDILInstrInfo;
}

let _Root = "AMDIL/AMDIL.td", _Package = "dev.jtblgen.amdil.generated" in
  def AMDILBackEnd : BackEnd<"dev.jtblgen.amdil.internal.AmdilTargets",
                             ["printDestination", "printPair", "printQuad", "printSwizzled", "printWord",
                              "selectSwizzled", "selectUnswizzled"]>;
