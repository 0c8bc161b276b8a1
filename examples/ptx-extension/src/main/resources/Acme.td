// Adds an instruction, an intrinsic and a processor to PTX.

include "PTX/PTX.td"

// Finds the highest bit that is set, or gives -1 if there is none.
def BFIND_U32 : PTXInstruction<(outs Int32Regs:$d), (ins Int32Regs:$a), "bfind.u32 $d, $a;",
                               [(set i32:$d, (sub 31, (ctlz i32:$a)))]>,
                Requires<[HasSM20]>;

// Adds the absolute difference of two numbers to a third.
def int_acme_distance : Intrinsic<[llvm_i32_ty], [llvm_i32_ty, llvm_i32_ty, llvm_i32_ty], [IntrNoMem]>;
def ACME_DISTANCE
    : PTXInstruction<(outs Int32Regs:$d), (ins Int32Source:$a, Int32Source:$b, Int32Source:$c),
                     "sad.u32 $d, $a, $b, $c;",
                     [(set i32:$d, (int_acme_distance i32:$a, i32:$b, i32:$c))]>;

// A processor that is newer than the back end: sm_130, which PTX is to know from version 9.1 on.
def : PTXProcessor<130, 91>;
