// What the instructions do, where a Pattern does not say all of it, and what they cost.

include "jtblgen/Behaviour.td"

// A shift reads only five bits of its amount.
class ShiftsBy5Bits<Instruction instruction, SDNode operator>
    : BehaviourOf<instruction, [(set $rd, (operator $rs1, (and $rs2, 31)))]>;
def : ShiftsBy5Bits<SLL, shl>;
def : ShiftsBy5Bits<SRL, srl>;
def : ShiftsBy5Bits<SRA, sra>;

def : BehaviourOf<MULHSU, [(set $rd, (slice (mul (i64 (sext $rs1)), (zext $rs2)), 63, 32))]>;
// A division by zero gives all ones whatever the sign. The other divisions already do as their nodes.
def : BehaviourOf<DIV, [(set $rd, (select $rs2, (sdiv $rs1, $rs2), -1))]>;

def : BehaviourOf<LUI, [(set $rd, (shl $imm, 12))]>;
def : BehaviourOf<AUIPC, [(set $rd, (add this_pc, (shl $imm, 12)))]>;

class LoadsBy<Instruction instruction, PatFrag access>
    : BehaviourOf<instruction, [(set $rd, (access (add $rs1, $imm)))]>;
def : LoadsBy<LB, sextloadi8>;
def : LoadsBy<LH, sextloadi16>;
def : LoadsBy<LW, load>;
def : LoadsBy<LBU, zextloadi8>;
def : LoadsBy<LHU, zextloadi16>;

class StoresBy<Instruction instruction, PatFrag access>
    : BehaviourOf<instruction, [(access $rs2, (add $rs1, $imm))]>;
def : StoresBy<SB, truncstorei8>;
def : StoresBy<SH, truncstorei16>;
def : StoresBy<SW, store>;

def : BehaviourOf<JAL, [(set $rd, next_pc), (br $target)]>;
def : BehaviourOf<JALR, [(set $rd, next_pc), (br (and (add $rs1, $imm), -2))]>;

// One processor sees its own accesses in order. SRET and MRET need the control registers, which
// this description lacks.
def : BehaviourOf<FENCE, []>;
def : BehaviourOf<FENCE_TSO, []>;
def : BehaviourOf<ECALL, [(system_call)]>;
def : BehaviourOf<EBREAK, [(trap)]>;
def : BehaviourOf<UNIMP, [(trap)]>;

// The architecture sets no costs. These are of a small in-order core with no branch predictor.
def : CyclesOf<[LB, LH, LW, LBU, LHU], 2>;
def : CyclesOf<[MUL, MULH, MULHSU, MULHU], 3>;
def : CyclesOf<[DIV, DIVU, REM, REMU], 34>;
def : CyclesOf<[BEQ, BNE, BLT, BGE, BLTU, BGEU], 1, taken = 3>;
def : CyclesOf<[JAL, JALR], 3>;
