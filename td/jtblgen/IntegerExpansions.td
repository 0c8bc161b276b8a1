// Expansions of integer operations. Included by Expansions.td.

// Truth values.
def : Expansion<(zext i1:$x), (select $x, 1, 0)>;
def : Expansion<(sext i1:$x), (select $x, -1, 0)>;
def : Expansion<(i1 (trunc $x)), (setne (and $x, 1), 0)>;
def : Expansion<(anyext $x), (zext $x)>;

// Comparisons. The unsigned names are also the unordered ones of floats, which swap the same way.
foreach pair = [[SETGT, SETLT], [SETLE, SETGE], [SETUGT, SETULT], [SETULE, SETUGE],
                [SETOGT, SETOLT], [SETOLE, SETOGE]] in
  def : Expansion<(setcc $x, $y, pair[0]), (setcc $y, $x, pair[1])>;

// These are for machines that give the value of only some comparisons.
class _IntegerCompare<CondCode condition>
    : PatFrag<(ops node:$x, node:$y), (setcc node:$x, node:$y, condition),
              "return N.operand(0).type().isInteger() && N.operand(0).type().bits() > 1;">;
let AddedComplexity = 2 in {
  def : Expansion<(_IntegerCompare<SETEQ> $x, $y), (setult (xor $x, $y), 1)>;
  def : Expansion<(_IntegerCompare<SETNE> $x, $y), (setult 0, (xor $x, $y))>;
}
let AddedComplexity = 1 in
  foreach pair = [[SETEQ, SETNE], [SETNE, SETEQ], [SETGE, SETLT], [SETLT, SETGE], [SETUGE, SETULT],
                  [SETULT, SETUGE]] in
    def : Expansion<(_IntegerCompare<pair[0]> $x, $y), (not (setcc $x, $y, pair[1]))>;
foreach pair = [[SETLT, SETULT], [SETULT, SETLT]] in
  def : Expansion<(_IntegerCompare<pair[0]> $x, $y), (setcc (xor $x, _sign_bit), (xor $y, _sign_bit), pair[1])>;

// And these for machines that lack one of the basic operations.
def : Expansion<(sub $x, $y), (add $x, (add (not $y), 1))>;
def : Expansion<(xor $x, $y), (sub (or $x, $y), (and $x, $y))>;
def : Expansion<(or $x, $y), (sub (add $x, $y), (and $x, $y))>;
def : Expansion<(and $x, $y), (sub (add $x, $y), (or $x, $y))>;
def : Expansion<(sra $x, $n), (sub (xor (srl $x, $n), (srl _sign_bit, $n)), (srl _sign_bit, $n))>;
def : Expansion<(srl $x, $n), (and (sra $x, $n), (not (shl (sra _sign_bit, $n), 1)))>;

def : Expansion<(smin $x, $y), (select (setlt $x, $y), $x, $y)>;
def : Expansion<(smax $x, $y), (select (setlt $x, $y), $y, $x)>;
def : Expansion<(umin $x, $y), (select (setult $x, $y), $x, $y)>;
def : Expansion<(umax $x, $y), (select (setult $x, $y), $y, $x)>;
def : Expansion<(abs $x), (_negate_if $x, (_sign_mask $x))>;

// Division.
def : Expansion<(sdiv $x, $y), (_negate_if (udiv (abs $x), (abs $y)), (_sign_mask (xor $x, $y)))>;
def : Expansion<(srem $x, $y), (_negate_if (urem (abs $x), (abs $y)), (_sign_mask $x))>;
def : Expansion<(urem $x, $y), (sub $x, (mul (udiv $x, $y), $y))>;

// The high half of a product, by long multiplication of half words.
def _low_half : OutPatFrag<(ops node:$x), (and $x, (srl -1, _half_width))>;
def _high_half : OutPatFrag<(ops node:$x), (srl $x, _half_width)>;
def _first_column : OutPatFrag<(ops node:$x, node:$y),
  (add (mul (_high_half $x), (_low_half $y)), (_high_half (mul (_low_half $x), (_low_half $y))))>;
def : Expansion<(mulhu $x, $y),
  (add (add (mul (_high_half $x), (_high_half $y)), (_high_half (_first_column $x, $y))),
       (_high_half (add (mul (_low_half $x), (_high_half $y)), (_low_half (_first_column $x, $y)))))>;
def : Expansion<(mulhs $x, $y),
  (sub (sub (mulhu $x, $y), (and (_sign_mask $x), $y)), (and (_sign_mask $y), $x))>;

// Saturation. After a signed overflow the result's sign is the opposite of the true one.
def _saturate_if_negative : OutPatFrag<(ops node:$test, node:$result),
  (select (setlt $test, 0), (xor (_sign_mask $result), _sign_bit), $result)>;
def : Expansion<(uaddsat $x, $y), (add (umin $x, (not $y)), $y)>;
def : Expansion<(usubsat $x, $y), (sub (umax $x, $y), $y)>;
def : Expansion<(saddsat $x, $y),
  (_saturate_if_negative (and (xor $x, (add $x, $y)), (xor $y, (add $x, $y))), (add $x, $y))>;
def : Expansion<(ssubsat $x, $y),
  (_saturate_if_negative (and (xor $x, $y), (xor $x, (sub $x, $y))), (sub $x, $y))>;

// Funnel shifts. The far word moves in two steps, because one step could be the whole width.
def _wrapped : OutPatFrag<(ops node:$n), (urem $n, _bit_width)>;
def : Expansion<(rotl $x, $n), (fshl $x, $x, $n)>;
def : Expansion<(rotr $x, $n), (fshr $x, $x, $n)>;
def : Expansion<(fshl $high, $low, $n),
  (or (shl $high, (_wrapped $n)), (srl (srl $low, 1), (sub _top_bit_index, (_wrapped $n))))>;
def : Expansion<(fshr $high, $low, $n),
  (or (srl $low, (_wrapped $n)), (shl (shl $high, 1), (sub _top_bit_index, (_wrapped $n))))>;

// Bit counts. All ones divided by 3, 5, 17 and 255 is 0x55.., 0x33.., 0x0f.. and 0x01.. at any width.
def _count_pairs : OutPatFrag<(ops node:$x), (sub $x, (and (srl $x, 1), (udiv -1, 3)))>;
def _count_nibbles : OutPatFrag<(ops node:$x),
  (add (and $x, (udiv -1, 5)), (and (srl $x, 2), (udiv -1, 5)))>;
def _count_bytes : OutPatFrag<(ops node:$x), (and (add $x, (srl $x, 4)), (udiv -1, 17))>;
def : Expansion<(ctpop $x),
  (srl (mul (_count_bytes (_count_nibbles (_count_pairs $x))), (udiv -1, 255)), (sub _bit_width, 8))>;
def : Expansion<(cttz $x), (ctpop (and (not $x), (add $x, -1)))>;
