// RV32 with clang's preserve_most, and with long copies as calls.

include "RV32.td"

def CSR_Most : CalleeSavedRegs<(add X5, (sequence "X%u", 8, 27), X29, X30, X31)>;
def : Convention<["preserve_mostcc"]> { let CalleeSaved = CSR_Most; }

def : LibraryProperties { let LongestInlineCopy = 16; }
