// Expansions for the 16-bit floats. Included by Expansions.td.
//
// A float has more than twice their precision, so computing in floats and rounding again gives the
// correctly rounded sum, difference, product, quotient and square root.

def _widened : OutPatFrag<(ops node:$x), (f32 (fpextend $x))>;

foreach half = [f16, bf16] in {
  defm : _SignExpansions<half, i16>;

  foreach operator = [fsqrt, ffloor, fceil, ftrunc, frint, fround] in
    def : Expansion<(half (operator $x)), (fpround (operator (_widened $x)))>;
  foreach operator = [fadd, fsub, fmul, fdiv, fminnum, fmaxnum] in
    def : Expansion<(half (operator $x, $y)), (fpround (operator (_widened $x), (_widened $y)))>;
  foreach operator = [fp_to_sint, fp_to_uint] in
    def : Expansion<(operator half:$x), (operator (_widened $x))>;

  def : Expansion<(f64 (fpextend half:$x)), (fpextend (_widened $x))>;
  def : Expansion<(setcc half:$x, half:$y, $condition), (setcc (_widened $x), (_widened $y), $condition)>;
  def : Expansion<(half (select $p, $x, $y)),
                  (bitconvert (select $p, (i16 (bitconvert $x)), (bitconvert $y)))>;
}

// An integer that a float must round is far beyond the largest half.
foreach operator = [sint_to_fp, uint_to_fp] in
  def : Expansion<(f16 (operator $x)), (fpround (f32 (operator $x)))>;

// A double holds the product exactly, and enough of the sum for the second rounding to be harmless.
def : Expansion<(f16 (fma $x, $y, $z)),
                (fpround (fadd (fmul (f64 (fpextend $x)), (fpextend $y)), (fpextend $z)))>;

// Between halves and floats, the fraction moves by 13 bits and the exponent's bias by 112. A
// subnormal half is a multiple of 2^-24, which is the last place of a float next to one half.
def _float_bits : OutPatFrag<(ops node:$bits), (f32 (bitconvert (i32 $bits)))>;
defvar _biasDifference = !shl(112, 23);
defvar _oneHalf = 0x3F000000;

def _widen_magnitude : OutPatFrag<(ops node:$bits),
  (select (setult $bits, 0x400),
          (i32 (bitconvert (fsub (_float_bits (or $bits, _oneHalf)), (_float_bits _oneHalf)))),
          (add (shl $bits, 13), (select (setult $bits, 0x7C00), _biasDifference, !mul(2, _biasDifference))))>;
defvar _halfBits = (i32 (zext (i16 (bitconvert $x))));
def : Expansion<(f32 (fpextend f16:$x)),
  (_float_bits (or (_widen_magnitude (and _halfBits, 0x7FFF)), (shl (and _halfBits, 0x8000), 16)))>;

def _narrow_magnitude : OutPatFrag<(ops node:$bits),
  (select (setult $bits, !shl(113, 23)),
          (sub (i32 (bitconvert (fadd (_float_bits $bits), (_float_bits _oneHalf)))), _oneHalf),
          (select (setult 0x7F800000, $bits), 0x7E00,
                  (umin (srl (add (add $bits, !sub(0xFFF, _biasDifference)), (and (srl $bits, 13), 1)), 13),
                        0x7C00)))>;
defvar _singleBits = (i32 (bitconvert $x));
def : Expansion<(f16 (fpround f32:$x)),
  (bitconvert (i16 (trunc (or (_narrow_magnitude (and _singleBits, 0x7FFFFFFF)),
                              (and (srl _singleBits, 16), 0x8000)))))>;

// A bfloat is the upper half of a float.
def : Expansion<(f32 (fpextend bf16:$x)), (bitconvert (shl (i32 (zext (i16 (bitconvert $x)))), 16))>;
def _round_upper_half : OutPatFrag<(ops node:$bits),
  (srl (add (add $bits, 0x7FFF), (and (srl $bits, 16), 1)), 16)>;
def : Expansion<(bf16 (fpround f32:$x)),
  (bitconvert (i16 (trunc (select (setuo $x, $x), 0x7FFF, (_round_upper_half (i32 (bitconvert $x)))))))>;
