// Programs run as those of Linux do, so qemu-arm runs them too.

include "jtblgen/Board.td"

def SYSTEM_CALL : Pseudo<(outs), (ins), [(SVC 0, AL)]>;

def : SystemCalls<SYSTEM_CALL, R7, [R0, R1, R2], R0> {
  let Exit = [1, 248];
  let Write = 4;
  let Read = 3;
  let SetThreadPointer = 0xF0005;
}

def : StartUp { let ThreadPointer = TPIDRURO; }

def : ClangTarget<"armv7a-none-eabi", ["-mfloat-abi=soft"]>;
def : ClangTarget<"armv7a-none-eabihf", ["-mfpu=vfpv3-d16"], [FeatureVFP]>;
