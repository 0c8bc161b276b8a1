// Patterns that only make the code shorter. Without this file, every program still compiles.

//
// Fields of bits.
//

def ones_in : SDNodeXForm<imm, "return Integer.bitCount((int) Imm);">;
def zeros_in : SDNodeXForm<imm, "return Integer.bitCount(~(int) Imm);">;
def low_mask : ImmLeaf<i32, "return Imm > 0 && (Imm & Imm + 1) == 0;">;

// A field that would reach beyond the word has no encoding.
def low_field : PatFrag<(ops node:$m, node:$l, node:$mask), (and (srl node:$m, node:$l), node:$mask),
                        "return Integer.numberOfLeadingZeros((int) N.operand(1).value()) >= N.operand(0).operand(1).value();">;
def : Pat<(low_field i32:$m, amount:$l, low_mask:$w), (UBFX $m, $l, (ones_in $w))>;

// A shift left, and then at least as far right.
def lowest_bit : ComputedImmediate<"N.operand(1).value() - N.operand(0).operand(1).value()">;
def bits_kept : ComputedImmediate<"32 - N.operand(1).value()">;
class BetweenShifts<SDNode right> : PatFrag<(ops node:$m, node:$up, node:$down), (right (shl node:$m, node:$up), node:$down),
                                            "return N.operand(1).value() >= N.operand(0).operand(1).value();">;
def : Pat<(BetweenShifts<srl> i32:$m, amount:$up, amount:$down), (UBFX $m, lowest_bit, bits_kept)>;
def : Pat<(BetweenShifts<sra> i32:$m, amount:$up, amount:$down), (SBFX $m, lowest_bit, bits_kept)>;
def : Pat<(sext_inreg i32:$m, i1), (SBFX $m, 0, 1)>;

// For the masks that neither `and` nor `bic` takes.
def high_mask : ImmLeaf<i32, "return Imm < -1 && (Imm | Imm - 1) == -1;">;
let AddedComplexity = -2 in {
  def : Pat<(and i32:$m, low_mask:$w), (UBFX $m, 0, (ones_in $w))>;
  def : Pat<(and i32:$m, high_mask:$w), (BFC0 $m, (zeros_in $w))>;
}

//
// Operands that are extended, shifted or subtracted on the way.
//

def : Pat<(add i32:$n, (and i32:$m, 0xFF)), (UXTBA $n, $m)>;
def : Pat<(add i32:$n, (and i32:$m, 0xFFFF)), (UXTHA $n, $m)>;
// A load extends its own result.
class Extended<ValueType type> : PatFrag<(ops node:$m), (sext_inreg node:$m, type), "return !N.operand(0).is(Operation.LOAD);">;
def : Pat<(add i32:$n, (Extended<i8> i32:$m)), (SXTBA $n, $m)>;
def : Pat<(add i32:$n, (Extended<i16> i32:$m)), (SXTHA $n, $m)>;
def : Pat<(mul (sext_inreg i32:$n, i16), (sext_inreg i32:$m, i16)), (SMULBB $n, $m)>;
def : Pat<(add i32:$n, (ineg i32:$m)), (SUBr $n, $m)>;
def : Pat<(sra (bswap i32:$m), 16), (REVSH $m)>;
foreach k = shifts in {
  def : Pat<(not (k[0] i32:$m, amount:$a)), (MVNsi $m, k[1], $a)>;
  def : Pat<(not (k[0] i32:$m, i32:$a)), (MVNsr $m, k[1], $a)>;
  def : Pat<(cmp_result (and i32:$n, (k[0] i32:$m, amount:$a)), 0), (TSTsi $n, $m, k[1], $a)>;
  def : Pat<(cmp_result (and i32:$n, (k[0] i32:$m, i32:$a)), 0), (TSTsr $n, $m, k[1], $a)>;
}

//
// Limits.
//

def : Pat<(smax i32:$m, 0), (BICsi $m, $m, ASR, 31)>;
def : Pat<(smin i32:$m, 0), (ANDsi $m, $m, ASR, 31)>;
foreach least = [smin, umin] in {
  def : Pat<(least (smax i32:$m, 0), low_mask:$w), (USAT (ones_in $w), $m)>;
  def : Pat<(least (smax (sra i32:$m, amount:$a), 0), low_mask:$w), (USATasr (ones_in $w), $m, $a)>;
}
