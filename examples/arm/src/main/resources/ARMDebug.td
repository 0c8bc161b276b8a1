// The registers as GDB knows them.

include "jtblgen/Debugging.td"

def : Debugger<"arm", [
  DebuggerFeature<"org.gnu.gdb.arm.core",
                  !foreach(n, !range(13), DebuggerRegister<"r" # n, 32, [!cast<Register>("R" # n)]>)
                  # [DebuggerRegister<"sp", 32, [SP], "data_ptr">, DebuggerRegister<"lr", 32, [LR]>,
                     DebuggerProgramCounter<"pc", 32>, DebuggerRegister<"cpsr", 32, [CPSR]>]>,
  DebuggerFeature<"org.gnu.gdb.arm.vfp",
                  !foreach(n, !range(16), DebuggerRegister<"d" # n, 64, [!cast<Register>("D" # n)], "ieee_double">)
                  # [DebuggerRegister<"fpscr", 32, [FPSCR]>]>
]>;
