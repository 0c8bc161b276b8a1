// The registers as GDB knows them.

include "jtblgen/Debugging.td"

def : Debugger<"riscv:rv32", [
  DebuggerFeature<"org.gnu.gdb.riscv.cpu",
                  !foreach(n, !range(32), DebuggerRegister<"x" # n, 32, [!cast<Register>("X" # n)]>)
                  # [DebuggerProgramCounter<"pc", 32>]>
]>;
