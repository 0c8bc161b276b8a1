// Programs run as those of Linux do, so qemu-ppc runs them too.

include "jtblgen/Board.td"

// Linux marks a failure in the last bit of cr0. These steps then make the result -1.
def SYSTEM_CALL : Pseudo<(outs), (ins), [(SC), (MFCR R0), (RLWINM R0, R0, 3, 0, 0), (SRAWI R0, R0, 31), (OR R3, R3, R0)]>;

def : SystemCalls<SYSTEM_CALL, R0, [R3, R4, R5], R3> {
  let Exit = [1, 234];
  let Write = 4;
  let Read = 3;
}

// With this flag a long double is a double, and not the pair of doubles that no routine computes with.
def : ClangTarget<"powerpc-unknown-linux-gnu", ["-mlong-double-64"]>;
