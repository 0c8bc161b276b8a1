// The registers as avr-gdb knows them. It takes no description of them, so the feature has no name.

include "jtblgen/Debugging.td"

def : Debugger<"avr:6", [
  DebuggerFeature<"",
                  !foreach(n, !range(32), DebuggerRegister<"r" # n, 8, [!cast<Register>("R" # n)]>)
                  # [DebuggerRegister<"SREG", 8, [SREG]>, DebuggerRegister<"SP", 16, [SP]>,
                     DebuggerProgramCounter<"PC2", 32>]>
]>;

def : DwarfFormat { let ReturnAddressColumn = 36; }
