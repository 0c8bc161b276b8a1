// NVIDIA's virtual instruction set.

include "llvm/Target/Target.td"
include "jtblgen/BackEnd.td"
include "jtblgen/MultiplyAdd.td"
include "jtblgen/WrappingAtomics.td"

include "PTXSubtarget.td"
include "PTXEnums.td"
include "PTXRegisterInfo.td"
include "PTXCallingConv.td"
include "PTXInstrFormats.td"
include "PTXInstrInfo.td"
include "PTXFloatInstrInfo.td"
include "PTXFlushingInstrInfo.td"
include "PTXHalfInstrInfo.td"
include "PTXMemoryInstrInfo.td"
include "PTXWideAtomics.td"
include "PTXControlInstrInfo.td"
include "PTXIntrinsics.td"

def PTXInstrInfo : InstrInfo {
  let hasLazyOpcodes = true;
}

def PTX : Target {
  let InstructionSet = PTXInstrInfo;
}

let _Root = "PTX/PTX.td", _Package = "dev.jtblgen.ptx.generated" in
  def PTXBackEnd : BackEnd<"dev.jtblgen.ptx.internal.PtxTargets",
                           ["printAddress", "printArguments", "printChoice", "printFloat",
                            "printInlineAssembly"]>;
