// What firmware needs besides calls: inline assembly, thread-local variables and computed jumps.

include "jtblgen/InlineAssembly.td"
include "jtblgen/RunTime.td"

def : OperandConstraint<"I", simm12>;
def : RangeConstraint<"J", 0, 0>;
def : RangeConstraint<"K", 0, 31>;
def : MemoryConstraint<"m", "$offset($base)">;
def : MemoryConstraint<"A", "($base)">;

// With these two, "add%i2 %0, %1, %z2" takes a register, a constant or zero.
def : OperandModifier<"z"> { let Zero = "zero"; }
def : OperandModifier<"i"> {
  let Register = "";
  let Constant = "i";
}

// A thread-local variable lies at a distance from tp that the linker works out.
def thread_hi : High<"%tprel_hi(">;
def thread_lo : Low<"%tprel_lo(">;
def : Pat<(i32 (thread_pointer)), (MV X4)>;
def : Pat<(i32 (thread_address tglobaladdr:$symbol)),
          (ADDI (ADD (LUI (thread_hi $symbol)), X4), (thread_lo $symbol))>;

// Jumps to the address in a register.
def JUMP_REGISTER : Pseudo<(outs), (ins GPR:$target), [(JALR X0, $target, 0)], [(brind i32:$target)]>;
