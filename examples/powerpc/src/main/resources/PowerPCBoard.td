// Programs run as those of Linux do, so qemu-ppc runs them too.

include "jtblgen/Board.td"

def : SystemCalls<SC, R0, [R3, R4, R5], R3> {
  let Exit = [1, 234];
  let Write = 4;
  let Read = 3;
}

// With this flag a long double is a double, and not the pair of doubles that no routine computes with.
def : ClangTarget<"powerpc-unknown-linux-gnu", ["-mlong-double-64"]>;
