// Arithmetic, logic, shifts and constants.

class Reversed<SDNode operator> : PatFrag<(ops node:$x, node:$y), (operator node:$y, node:$x)>;
class Inverted<SDNode operator> : PatFrag<(ops node:$x, node:$y), (not (operator node:$x, node:$y))>;
class WithInverse<SDNode operator> : PatFrag<(ops node:$x, node:$y), (operator node:$x, (not node:$y))>;

// With a dot after its mnemonic, an instruction also compares its result with 0. The compiler takes
// that form where it saves a comparison. `steps` are needed where the pattern does not say it all.
multiclass WithDot<bits<10> extended, string mnemonic, dag outputs, dag inputs, string operands, dag pattern, dag test,
                   list<dag> steps, list<Register> changes, list<Register> reads = []> {
  defvar does = !if(!empty(steps), [pattern], steps);
  defvar second = !if(!eq(!size(inputs), 1), 0, ?);
  let Defs = changes, Uses = reads, b = second in
    def "" : XForm<31, extended, outputs, inputs, mnemonic # "\t" # operands, [pattern]>, Behaviour<does>;
  let Defs = !listconcat(changes, [CR0]), Uses = reads, b = second, Records = true in
    def _DOT : XForm<31, extended, outputs, inputs, mnemonic # ".\t" # operands>, SetsFlags<[test]>,
               Behaviour<does # [(set CR0, !setdagop(test, signed_order))]>;
  def : FlagTwin<!cast<Instruction>(NAME), !cast<Instruction>(NAME # "_DOT")>;
}

multiclass Arithmetic<bits<10> extended, string mnemonic, SDPatternOperator operator, list<dag> steps = [],
                      list<Register> changes = [], list<Register> reads = []>
    : WithDot<extended, mnemonic, (outs GPR:$t), (ins GPR:$a, GPR:$b), "$t, $a, $b",
              (set i32:$t, (operator i32:$a, i32:$b)), (cmp_signed $t, 0), steps, changes, reads>;
defm ADD : Arithmetic<266, "add", add>;
defm SUBF : Arithmetic<40, "subf", Reversed<sub>>; // Subtracts a from b.
defm MULLW : Arithmetic<235, "mullw", mul>;
defm MULHW : Arithmetic<75, "mulhw", mulhs>;
defm MULHWU : Arithmetic<11, "mulhwu", mulhu>;
// The architecture leaves a division by zero undefined. As in qemu, it gives the dividend.
defm DIVW : Arithmetic<491, "divw", sdiv, [(set $t, (select (seteq $b, 0), $a, (sdiv $a, $b)))]>;
defm DIVWU : Arithmetic<459, "divwu", udiv, [(set $t, (select (seteq $b, 0), $a, (udiv $a, $b)))]>;
def : CyclesOf<[MULLW, MULLW_DOT, MULHW, MULHW_DOT, MULHWU, MULHWU_DOT], 4>;
def : CyclesOf<[DIVW, DIVW_DOT, DIVWU, DIVWU_DOT], 20>;

multiclass OfOne<bits<10> extended, string mnemonic, dag value, list<dag> steps = [], list<Register> carry = []>
    : WithDot<extended, mnemonic, (outs GPR:$t), (ins GPR:$a), "$t, $a", (set i32:$t, value), (cmp_signed $t, 0), steps, carry, carry>;
defm NEG : OfOne<104, "neg", (ineg i32:$a)>;

class ArithmeticConstant<bits<6> opcode, string mnemonic, SDPatternOperator operator, RegisterClass source = GPR>
    : DForm<opcode, (outs GPR:$t), (ins source:$a, simm16:$imm), mnemonic # "\t$t, $a, $imm",
            [(set i32:$t, (operator i32:$a, simm16:$imm))]>;
def ADDI : ArithmeticConstant<14, "addi", add, Base>;
def ADDIS : ArithmeticConstant<15, "addis", null_frag, Base>, Behaviour<[(set $t, (add $a, (shl $imm, 16)))]>;
def MULLI : ArithmeticConstant<7, "mulli", mul>, Cycles<3>;

// A long long is added in two steps. The first gives a carry, and the second takes it. A subtraction
// adds the inverse and 1.
def carried : BehaviourFrag<(ops node:$sum, node:$x, node:$y, node:$carry), [
  (set $sum, (add (add $x, $y), (zext i1:$carry))), (set CARRY, (add_carry $x, $y, $carry))]>;
defm ADDC : Arithmetic<10, "addc", addc, [(carried $t, $a, $b, 0)], [CARRY]>;
defm SUBFC : Arithmetic<8, "subfc", Reversed<subc>, [(carried $t, (not $a), $b, 1)], [CARRY]>;
defm ADDE : Arithmetic<138, "adde", adde, [(carried $t, $a, $b, CARRY)], [CARRY], [CARRY]>;
defm SUBFE : Arithmetic<136, "subfe", Reversed<sube>, [(carried $t, (not $a), $b, CARRY)], [CARRY], [CARRY]>;
defm ADDZE : OfOne<202, "addze", (adde i32:$a, 0), [(carried $t, $a, 0, CARRY)], [CARRY]>;
defm ADDME : OfOne<234, "addme", (adde i32:$a, -1), [(carried $t, $a, -1, CARRY)], [CARRY]>;
defm SUBFZE : OfOne<200, "subfze", (sube 0, i32:$a), [(carried $t, (not $a), 0, CARRY)], [CARRY]>;
defm SUBFME : OfOne<232, "subfme", (sube -1, i32:$a), [(carried $t, (not $a), -1, CARRY)], [CARRY]>;
let Defs = [CARRY] in {
  def ADDIC : ArithmeticConstant<12, "addic", addc>, Behaviour<[(carried $t, $a, $imm, 0)]>;
  def SUBFIC : ArithmeticConstant<8, "subfic", Reversed<subc>>, Behaviour<[(carried $t, (not $a), $imm, 1)]>;
}
def : Pat<(sub simm16:$imm, i32:$a), (SUBFIC $a, $imm)>;

multiclass Logic<bits<10> extended, string mnemonic, SDPatternOperator operator, list<dag> steps = [],
                 list<Register> changes = []>
    : WithDot<extended, mnemonic, (outs GPR:$a), (ins GPR:$t, GPR:$b), "$a, $t, $b",
              (set i32:$a, (operator i32:$t, i32:$b)), (cmp_signed $a, 0), steps, changes>;
defm AND : Logic<28, "and", and>;
defm OR : Logic<444, "or", or>;
defm XOR : Logic<316, "xor", xor>;
defm NAND : Logic<476, "nand", Inverted<and>>;
defm NOR : Logic<124, "nor", Inverted<or>>;
defm EQV : Logic<284, "eqv", Inverted<xor>>;
defm ANDC : Logic<60, "andc", WithInverse<and>>;
defm ORC : Logic<412, "orc", WithInverse<or>>;
def : Pat<(not i32:$x), (NOR $x, $x)>;

// A shift takes six bits of its amount. The signed one gives a carry if a negative number loses a 1.
def shift_signed : BehaviourFrag<(ops node:$result, node:$x, node:$amount), [
  (set $result, (sra $x, $amount)), (set CARRY, (and (sign_of $x), (setne (shl (sra $x, $amount), $amount), $x)))]>;
defm SLW : Logic<24, "slw", shl, [(set $a, (shl $t, (and $b, 63)))]>;
defm SRW : Logic<536, "srw", srl, [(set $a, (srl $t, (and $b, 63)))]>;
defm SRAW : Logic<792, "sraw", sra, [(shift_signed $a, $t, (and $b, 63))], [CARRY]>;
defm SRAWI : WithDot<824, "srawi", (outs GPR:$a), (ins GPR:$t, uimm5:$b), "$a, $t, $b",
                     (set i32:$a, (sra i32:$t, uimm5:$b)), (cmp_signed $a, 0), [(shift_signed $a, $t, $b)], [CARRY]>;

class LogicConstant<bits<6> opcode, string mnemonic, SDPatternOperator operator>
    : DForm<opcode, (outs GPR:$a), (ins GPR:$t, uimm16:$imm), mnemonic # "\t$a, $t, $imm",
            [(set i32:$a, (operator i32:$t, uimm16:$imm))]>;
def ORI : LogicConstant<24, "ori", or>;
def XORI : LogicConstant<26, "xori", xor>;
let Defs = [CR0] in
  def ANDI : LogicConstant<28, "andi.", and>, SetsFlags<[(cmp_signed $a, 0)]>, Behaviour<[(as_pattern), (record $a)]>;

multiclass Unary<bits<10> extended, string mnemonic, dag value>
    : WithDot<extended, mnemonic, (outs GPR:$a), (ins GPR:$t), "$a, $t", (set i32:$a, value), (cmp_signed $a, 0), [], []>;
defm CNTLZW : Unary<26, "cntlzw", (ctlz i32:$t)>;
defm EXTSB : Unary<954, "extsb", (sext_inreg i32:$t, i8)>;
defm EXTSH : Unary<922, "extsh", (sext_inreg i32:$t, i16)>;

let isMoveReg = true in
  def MR : Pseudo<(outs GPR:$to), (ins GPR:$from), [(OR $to, $from, $from)], [], "mr\t$to, $from">;
def : InstAlias<"nop", (ORI R0, R0, 0)>;

//
// Rotations. One instruction rotates left and masks, so it also shifts and takes a field.
//

def ones : BehaviourFrag<(ops node:$first, node:$last), [(rotr (shl (i32 -1), (and (sub (sub $first, $last), 1), 31)), $first)]>;
def merged : BehaviourFrag<(ops node:$old, node:$new, node:$mask), [(or (and $old, (not $mask)), (and $new, $mask))]>;

multiclass Rotation<bits<6> opcode, DAGOperand amount, string mnemonic, dag more = (ins), dag outside = (i32 0)> {
  defvar does = (set $a, (merged outside, (rotl $t, $b), (ones $first, $last)));
  def "" : MForm<opcode, false, amount, mnemonic, more>, Behaviour<[does]>;
  let Defs = [CR0] in
    def _DOT : MForm<opcode, true, amount, mnemonic, more>, SetsFlags<[(cmp_signed $a, 0)]>, Behaviour<[does, (record $a)]>;
}
defm RLWINM : Rotation<21, uimm5, "rlwinm">;
defm RLWNM : Rotation<23, GPR, "rlwnm">;
let Constraints = "$a = $old" in
  defm RLWIMI : Rotation<20, uimm5, "rlwimi", (ins GPR:$old), (i32 $old)>; // Keeps the old bits outside the mask.
def : FlagTwin<RLWINM, RLWINM_DOT>;

def from31 : SDNodeXForm<imm, "return 31 - Imm;">;
def from32 : SDNodeXForm<imm, "return -Imm & 31;">;
def firstOne : SDNodeXForm<imm, "return Integer.numberOfLeadingZeros((int) Imm & ~Integer.rotateRight((int) Imm, 1));">;
def lastOne : SDNodeXForm<imm, "return Integer.numberOfLeadingZeros((int) Imm & ~Integer.rotateLeft((int) Imm, 1));">;
// One run of ones, which may wrap around.
def mask : ImmLeaf<i32, "return Integer.bitCount((int) Imm ^ Integer.rotateLeft((int) Imm, 1)) == 2;">;

def : Pat<(rotl i32:$x, i32:$n), (RLWNM $x, $n, 0, 31)>;
def : Pat<(rotl i32:$x, uimm5:$n), (RLWINM $x, $n, 0, 31)>;
def : Pat<(shl i32:$x, uimm5:$n), (RLWINM $x, $n, 0, (from31 $n))>;
def : Pat<(srl i32:$x, uimm5:$n), (RLWINM $x, (from32 $n), $n, 31)>;
let AddedComplexity = 1 in
  def : Pat<(and i32:$x, mask:$m), (RLWINM $x, 0, (firstOne $m), (lastOne $m))>;
def : Pat<(bswap i32:$x), (RLWIMI (RLWIMI (RLWINM $x, 8, 0, 31), $x, 24, 0, 7), $x, 24, 16, 23)>;

// A condition becomes a number when its bit of the condition register is rotated to the lowest place.
foreach test = conditions in {
  defvar asNumber = (RLWINM (MFCR), !add(!and(test.Value, 3), 1), 31, 31);
  def : Pat<(i32 (zext test)), !if(!ge(test.Value, 4), asNumber, (XORI asNumber, 1))>;
}

//
// Constants and addresses. The allocator computes these again where that is cheaper than keeping them.
//

let isReMaterializable = true in {
  let a = 0 in {
    def LI : DForm<14, (outs GPR:$t), (ins simm16:$imm), "li\t$t, $imm", [(set i32:$t, simm16:$imm)]>;
    def LIS : DForm<15, (outs GPR:$t), (ins simm16:$imm), "lis\t$t, $imm">, Behaviour<[(set $t, (shl $imm, 16))]>;
  }
  def LOAD_WORD : Pseudo<(outs Base:$t), (ins word:$value), [(LIS $t, (ha $value)), (ADDI $t, $t, (lo $value))],
                         [(set i32:$t, imm:$value)]>;
}
def highHalf : ImmLeaf<i32, "return Imm != 0 && (Imm & 0xFFFF) == 0;">;
def : Pat<(i32 highHalf:$value), (LIS (ha $value))>;
def : Pat<(add i32:$x, highHalf:$value), (ADDIS $x, (ha $value))>;
def : Pat<(add i32:$x, imm:$value), (ADDI (ADDIS $x, (ha $value)), (lo $value))>;
def : Pat<(i32 tglobaladdr:$symbol), (LOAD_WORD $symbol)>;

// A thread-local variable lies at a distance from r2 that the linker knows.
def tprel_ha : Relocation<"", "@tprel@ha", ha.Value>;
def tprel_lo : Relocation<"", "@tprel@l", lo.Value>;
def : Pat<(i32 (thread_address tglobaladdr:$symbol)), (ADDI (ADDIS R2, (tprel_ha $symbol)), (tprel_lo $symbol))>;
