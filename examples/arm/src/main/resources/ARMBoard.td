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

// Other compilers call these in place of C's functions. The last two arguments of memset change places.
class MemoryRoutine<string name, list<string> lines> {
  list<string> Names = !foreach(alignment, ["", "4", "8"], "__aeabi_" # name # alignment);
  string Text = !interleave(!foreach(symbol, Names, symbol # ":") # lines, "\n");
}
foreach routine = [MemoryRoutine<"memcpy", ["b memcpy"]>, MemoryRoutine<"memmove", ["b memmove"]>,
                   MemoryRoutine<"memset", ["mov r3, r1", "mov r1, r2", "mov r2, r3", "b memset"]>,
                   MemoryRoutine<"memclr", ["mov r2, r1", "mov r1, #0", "b memset"]>] in
  def : AssemblyRoutines<routine.Names, routine.Text>;

include "ARMAtomics.td"

def : ClangTarget<"armv7a-none-eabi", ["-mfloat-abi=soft"]>;
def : ClangTarget<"armv7a-none-eabihf", ["-mfpu=vfpv3-d16"], [FeatureVFP]>;
