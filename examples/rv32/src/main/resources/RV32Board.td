// Programs run as those of Linux do, so qemu-riscv32 runs them too.

include "jtblgen/Board.td"

def : SystemCalls<ECALL, X17, [X10, X11, X12], X10> {
  let Exit = [93, 94];
  let Write = 64;
  let Read = 63;
}

def : ClangTarget<"riscv32-unknown-elf", ["-march=rv32i", "-mabi=ilp32"]>;
def : ClangTarget<"riscv32-unknown-elf", ["-march=rv32im", "-mabi=ilp32"], [FeatureM]>;
