// The registers as GDB knows them. The description has no msr or fpscr, which read as 0.

include "jtblgen/Debugging.td"

def : Debugger<"powerpc:common", [
  DebuggerFeature<"org.gnu.gdb.power.core",
                  !foreach(n, !range(32), DebuggerRegister<"r" # n, 32, [!cast<Register>("R" # n)], "uint32">)
                  # [DebuggerProgramCounter<"pc", 32>, DebuggerRegister<"msr", 32>, DebuggerRegister<"cr", 32, [CR]>,
                     DebuggerRegister<"lr", 32, [LR], "code_ptr">, DebuggerRegister<"ctr", 32, [CTR]>,
                     DebuggerRegister<"xer", 32, [XER]>]>,
  DebuggerFeature<"org.gnu.gdb.power.fpu",
                  !foreach(n, !range(32), DebuggerRegister<"f" # n, 64, [!cast<Register>("F" # n)], "ieee_double">)
                  # [DebuggerRegister<"fpscr", 32>]>
]>;
