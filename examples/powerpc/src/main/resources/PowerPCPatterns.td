// Patterns that only make the code shorter. Without this file, every program still compiles.

//
// Logic with a constant, one half at a time.
//

def upperHalf : SDNodeXForm<imm, "return Imm >> 16 & 0xFFFF;">;
def lowerHalf : SDNodeXForm<imm, "return Imm & 0xFFFF;">;
def : Pat<(and i32:$x, highHalf:$k), (ANDIS $x, (upperHalf $k))>;
def : Pat<(or i32:$x, highHalf:$k), (ORIS $x, (upperHalf $k))>;
def : Pat<(xor i32:$x, highHalf:$k), (XORIS $x, (upperHalf $k))>;
def : Pat<(or i32:$x, imm:$k), (ORI (ORIS $x, (upperHalf $k)), (lowerHalf $k))>;
def : Pat<(xor i32:$x, imm:$k), (XORI (XORIS $x, (upperHalf $k)), (lowerHalf $k))>;

//
// A shift and a mask are one rotation, if the bits that both keep are one run.
//

class Kept<string left, string operator, string right> {
  defvar value = "(" # left # operator # right # ")";
  string IsOneRun = "int kept = " # value # "; return Integer.bitCount(kept ^ Integer.rotateLeft(kept, 1)) == 2;";
  string First = "Integer.numberOfLeadingZeros(" # value # " & ~Integer.rotateRight(" # value # ", 1))";
  string Last = "Integer.numberOfLeadingZeros(" # value # " & ~Integer.rotateLeft(" # value # ", 1))";
}
defvar outer = "(int) N.operand(1).value()";
defvar inner = "(int) N.operand(0).operand(1).value()";

// `tree` shifts by $n and masks with $m.
multiclass Masked<dag tree, Kept kept, bit isLeft> {
  def _tree : PatFrag<(ops node:$x, node:$n, node:$m), tree, kept.IsOneRun>;
  def _first : ComputedImmediate<kept.First>;
  def _last : ComputedImmediate<kept.Last>;
  def : Pat<(!cast<PatFrag>(NAME # "_tree") i32:$x, uimm5:$n, imm:$m),
            !con(!if(isLeft, (RLWINM $x, $n), (RLWINM $x, (from32 $n))),
                 (RLWINM !cast<ComputedImmediate>(NAME # "_first"), !cast<ComputedImmediate>(NAME # "_last")))>;
}
defm leftThenMask : Masked<(and (shl node:$x, node:$n), node:$m), Kept<outer, " & -1 << ", inner>, true>;
defm rightThenMask : Masked<(and (srl node:$x, node:$n), node:$m), Kept<outer, " & -1 >>> ", inner>, false>;
defm maskThenLeft : Masked<(shl (and node:$x, node:$m), node:$n), Kept<inner, " << ", outer>, true>;
defm maskThenRight : Masked<(srl (and node:$x, node:$m), node:$n), Kept<inner, " >>> ", outer>, false>;
def : Pat<(and (rotl i32:$x, uimm5:$n), mask:$m), (RLWINM $x, $n, (firstOne $m), (lastOne $m))>;

//
// Choices with no branch.
//

def : Pat<(smax i32:$x, 0), (ANDC $x, (SRAWI $x, 31))>;
def : Pat<(smin i32:$x, 0), (AND $x, (SRAWI $x, 31))>;
def : Pat<(i32 (zext (i1 (seteq i32:$x, 0)))), (RLWINM (CNTLZW $x), 27, 5, 31)>;
def : Pat<(add i32:$x, (ineg i32:$y)), (SUBF $y, $x)>;
