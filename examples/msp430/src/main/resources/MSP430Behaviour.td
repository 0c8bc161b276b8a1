// What the instructions do beyond their patterns, and their cycles on the MSP430x1xx family.

include "jtblgen/Behaviour.td"

def : ProgramCounter<R0, ahead = 2>;
def : RegisterLayout<R2, [CF, ZF, NF, VF], [0, 1, 2, 8]>;
def : ConstantRegister<R3, 0>;

def : CaseMeaning<NE, (not ZF)>;
def : CaseMeaning<EQ, (i1 ZF)>;
def : CaseMeaning<LO, (not CF)>;
def : CaseMeaning<HS, (i1 CF)>;
def : CaseMeaning<NEGATIVE, (i1 NF)>;
def : CaseMeaning<GE, (seteq NF, VF)>;
def : CaseMeaning<LT, (setne NF, VF)>;

//
// Arithmetic. Each of these fragments sets all four flags, and is its result.
//

def flagged : BehaviourFrag<(ops node:$result, node:$carry, node:$overflow), [
  (set CF, $carry), (set ZF, (seteq $result, 0)), (set NF, (sign_of $result)), (set VF, $overflow),
  (i16 $result)]>;
def sum : BehaviourFrag<(ops node:$a, node:$b, node:$carry), [
  (flagged (add (add $a, $b), (zext i1:$carry)), (add_carry $a, $b, $carry), (add_overflow $a, $b, $carry))]>;
// The carry is set where there is no borrow.
def difference : BehaviourFrag<(ops node:$a, node:$b, node:$carry), [(sum $a, (not $b), $carry)]>;
def logical : BehaviourFrag<(ops node:$result, node:$overflow), [(flagged $result, (setne $result, 0), $overflow)]>;

multiclass Computes<string name, dag value> {
  foreach form = ["_RR", "_RI"] in
    def : BehaviourOf<!cast<Instruction>(name # form), [(set $d, value)]>;
}
defm : Computes<"ADD", (sum $old, $s, 0)>;
defm : Computes<"ADDC", (sum $old, $s, CF)>;
defm : Computes<"SUB", (difference $old, $s, 1)>;
defm : Computes<"SUBC", (difference $old, $s, CF)>;
defm : Computes<"AND", (logical (and $old, $s), 0)>;
defm : Computes<"XOR", (logical (xor $old, $s), (sign_of (and $old, $s)))>;

foreach instruction = [CMP_RR, CMP_RI] in
  def : BehaviourOf<instruction, [(set $unused, (difference $d, $s, 1))]>;
def : BehaviourOf<BIT_RI, [(set $unused, (logical (and $d, $s), 0))]>;

def : BehaviourOf<RRC, [(set $d, (flagged (concat CF, (slice $old, 15, 1)), (bit_at $old, 0), 0))]>;
def : BehaviourOf<RRA, [(set $d, (flagged (sra $old, 1), (bit_at $old, 0), 0))]>;
def : BehaviourOf<SXT, [(set $d, (logical (sext_inreg $old, i8), 0))]>;
def : BehaviourOf<CLRC, [(set CF, 0)]>;

//
// Memory and jumps.
//

def : BehaviourOf<MOV_LOAD, [(set $d, (load (add $base, $offset)))]>;
def : BehaviourOf<MOV_STORE, [(store $s, (add $base, $offset))]>;
def : BehaviourOf<MOV_B_LOAD, [(set $d, (zextloadi8 (add $base, $offset)))]>;
def : BehaviourOf<MOV_B_STORE, [(truncstorei8 $s, (add $base, $offset))]>;

def popped : BehaviourFrag<(ops), [(set $top, (i16 (load R1))), (set R1, (add R1, 2)), (i16 $top)]>;
def : BehaviourOf<PUSH, [(set R1, (sub R1, 2)), (store $d, R1)]>;
def : BehaviourOf<POP, [(set $d, popped)]>;
def : BehaviourOf<RETI, [(set R2, popped), (br popped)]>;
def : BehaviourOf<BR, [(br $target)]>;

//
// Cycles. An instruction on registers takes one, also with a generated constant.
//

def : CyclesOf<[ADD_RI, ADDC_RI, SUB_RI, SUBC_RI, AND_RI, XOR_RI, BIS_RI, CMP_RI, BIT_RI, MOV_RI, POP], 2>;
def : CyclesOf<[JMP, JNE, JEQ, JLO, JHS, JN, JGE, JL, BR_REGISTER], 2>;
def : CyclesOf<[MOV_LOAD, MOV_B_LOAD, PUSH, BR, RET], 3>;
def : CyclesOf<[MOV_STORE, MOV_B_STORE, CALL_REGISTER], 4>;
def : CyclesOf<[CALL, RETI], 5>;
