// Expansions of floating-point operations. Included by Expansions.td.

class _FloatCompare<CondCode condition>
    : PatFrag<(ops node:$x, node:$y), (setcc node:$x, node:$y, condition),
              "return N.operand(0).type().isFloat();">;

foreach pair = [[SETULT, SETOGE], [SETUGE, SETOLT], [SETUEQ, SETONE], [SETUNE, SETOEQ],
                [SETUO, SETO]] in
  def : Expansion<(_FloatCompare<pair[0]> $x, $y), (not (setcc $x, $y, pair[1]))>;
def : Expansion<(setone $x, $y), (or (setolt $x, $y), (setolt $y, $x))>;
def : Expansion<(seto $x, $y), (and (setoeq $x, $x), (setoeq $y, $y))>;

def : Expansion<(fsub $x, $y), (fadd $x, (fneg $y))>;
def : Expansion<(fminnum $x, $y), (select (or (setolt $x, $y), (setune $y, $y)), $x, $y)>;
def : Expansion<(fmaxnum $x, $y), (select (or (setolt $y, $x), (setune $y, $y)), $x, $y)>;

multiclass _SignExpansions<ValueType float, ValueType integer> {
  defvar x = (integer (bitconvert $x));
  defvar y = (integer (bitconvert $y));
  def : Expansion<(float (fneg $x)), (bitconvert (xor x, _sign_bit))>;
  def : Expansion<(float (fabs $x)), (bitconvert (and x, (not _sign_bit)))>;
  def : Expansion<(float (fcopysign $x, $y)),
                  (bitconvert (or (and x, (not _sign_bit)), (and y, _sign_bit)))>;
}

// The constants are given by their bits. `integral` is the least number with no fraction bits.
multiclass _FloatExpansions<ValueType float, ValueType integer, int one, int belowHalf, int integral>
    : _SignExpansions<float, integer> {
  // Adding and taking away `integral` drops the fraction, with ties to even.
  defvar big = (float (bitconvert (integer integral)));
  def : Expansion<(float (frint $x)),
                  (select (setolt (fabs $x), big), (fcopysign (fsub (fadd (fabs $x), big), big), $x), $x)>;

  defvar unit = (float (bitconvert (integer one)));
  def : Expansion<(float (ffloor $x)),
                  (select (setolt $x, (frint $x)), (fsub (frint $x), unit), (frint $x))>;
  def : Expansion<(float (fceil $x)), (fneg (ffloor (fneg $x)))>;
  def : Expansion<(float (ftrunc $x)), (fcopysign (ffloor (fabs $x)), $x)>;

  // Adding a whole half would round the greatest number below one half up to 1.
  def : Expansion<(float (fround $x)),
                  (ftrunc (fadd $x, (fcopysign (float (bitconvert (integer belowHalf))), $x)))>;
}

defm : _FloatExpansions<f32, i32, 0x3F800000, 0x3EFFFFFF, 0x4B000000>;
defm : _FloatExpansions<f64, i64, 0x3FF0000000000000, 0x3FDFFFFFFFFFFFFF, 0x4330000000000000>;
defm : _SignExpansions<f128, i128>;

def : Expansion<(sint_to_fp i1:$x), (sint_to_fp (i32 (sext $x)))>;
def : Expansion<(uint_to_fp i1:$x), (sint_to_fp (i32 (zext $x)))>;
def : Expansion<(i1 (fp_to_sint $x)), (trunc (i32 (fp_to_sint $x)))>;
def : Expansion<(i1 (fp_to_uint $x)), (trunc (i32 (fp_to_sint $x)))>;

// No library has routines for 16 bits.
def : Expansion<(sint_to_fp i16:$x), (sint_to_fp (i32 (sext $x)))>;
def : Expansion<(uint_to_fp i16:$x), (sint_to_fp (i32 (zext $x)))>;
foreach convert = [fp_to_sint, fp_to_uint] in
  def : Expansion<(i16 (convert $x)), (trunc (i32 (fp_to_sint $x)))>;

// Integers to doubles. Under the exponent of 2^52, a word is that much above 2^52.
def _double_bits : OutPatFrag<(ops node:$bits), (f64 (bitconvert (i64 $bits)))>;
def : Expansion<(f64 (uint_to_fp i32:$x)),
  (fsub (_double_bits (or (i64 (zext $x)), 0x4330000000000000)), (_double_bits 0x4330000000000000))>;
def : Expansion<(f64 (sint_to_fp i32:$x)),
  (fsub (uint_to_fp (xor $x, _sign_bit)), (_double_bits 0x41E0000000000000))>;

// Both words convert exactly, so only the sum is rounded.
foreach convert = [uint_to_fp, sint_to_fp] in
  def : Expansion<(f64 (convert i64:$x)),
    (fadd (fmul (convert (i32 (trunc (srl $x, 32)))), (_double_bits 0x41F0000000000000)),
          (uint_to_fp (i32 (trunc $x))))>;

// Long integers to floats: shift into one word, keep in its lowest bit whether ones were lost,
// convert, and scale back.
def _excess_bits : OutPatFrag<(ops node:$x), (sub 32, (ctlz (i32 (trunc (srl $x, 32)))))>;
def _shift_right_sticky : OutPatFrag<(ops node:$x, node:$n),
  (or (i32 (trunc (srl $x, $n))), (zext (setne (and $x, (add (shl 1, $n), -1)), 0)))>;
def : Expansion<(f32 (uint_to_fp i64:$x)),
  (fmul (uint_to_fp (_shift_right_sticky $x, (zext (_excess_bits $x)))),
        (bitconvert (shl (add (_excess_bits $x), 127), 23)))>;
def : Expansion<(f32 (sint_to_fp i64:$x)),
  (select (setlt $x, 0), (fneg (uint_to_fp (abs $x))), (uint_to_fp (abs $x)))>;

// Floats to integers: move the significand to the top of a long integer, and shift it down by what
// the exponent lacks of 63. Magnitudes below 1 would need a shift of 64 or more.
def _significand_down : OutPatFrag<(ops node:$significand, node:$shift),
  (select (setult (i32 $shift), 64), (srl (or (i64 $significand), _sign_bit), (zext $shift)), 0)>;
def : Expansion<(i64 (fp_to_uint f32:$x)),
  (_significand_down (shl (zext (i32 (bitconvert $x))), 40),
                    (sub 190, (and (srl (bitconvert $x), 23), 0xFF)))>;
def : Expansion<(i64 (fp_to_uint f64:$x)),
  (_significand_down (shl (bitconvert $x), 11),
                    (sub 1086, (and (trunc (srl (i64 (bitconvert $x)), 52)), 0x7FF)))>;
foreach types = [[f32, i32], [f64, i64]] in
  def : Expansion<(i64 (fp_to_sint types[0]:$x)),
    (_negate_if (fp_to_uint (fabs $x)), (sext (setlt (types[1] (bitconvert $x)), 0)))>;
foreach convert = [fp_to_uint, fp_to_sint] in
  def : Expansion<(i32 (convert f64:$x)), (trunc (i64 (convert $x)))>;

// Equal operands may still be the two zeros, whose sign bits then decide.
foreach types = [[f16, i16], [bf16, i16], [f32, i32], [f64, i64], [f128, i128]] in {
  defvar x = (types[1] (bitconvert $x));
  defvar y = (types[1] (bitconvert $y));
  def : Expansion<(types[0] (fminimum $x, $y)),
    (select (setuo $x, $y), (fadd $x, $y), (select (setoeq $x, $y), (bitconvert (or x, y)), (fminnum $x, $y)))>;
  def : Expansion<(types[0] (fmaximum $x, $y)),
    (select (setuo $x, $y), (fadd $x, $y), (select (setoeq $x, $y), (bitconvert (and x, y)), (fmaxnum $x, $y)))>;
}

// The same for 128 bits. Wider integers are not converted.
def _wide_excess : OutPatFrag<(ops node:$x), (sub 64, (ctlz (i64 (trunc (srl $x, 64)))))>;
def _wide_sticky : OutPatFrag<(ops node:$x, node:$n),
  (or (i64 (trunc (srl $x, $n))), (zext (setne (and $x, (add (shl 1, $n), -1)), 0)))>;
def : Expansion<(f32 (uint_to_fp i128:$x)),
  (fmul (uint_to_fp (_wide_sticky $x, (zext (_wide_excess $x)))),
        (bitconvert (i32 (trunc (shl (add (_wide_excess $x), 127), 23)))))>;
def : Expansion<(f64 (uint_to_fp i128:$x)),
  (fmul (uint_to_fp (_wide_sticky $x, (zext (_wide_excess $x)))),
        (bitconvert (shl (add (_wide_excess $x), 1023), 52)))>;

def _wide_significand_down : OutPatFrag<(ops node:$significand, node:$shift),
  (select (setult (i32 $shift), 128), (srl (or (i128 $significand), _sign_bit), (zext $shift)), 0)>;
def : Expansion<(i128 (fp_to_uint f32:$x)),
  (_wide_significand_down (shl (zext (i32 (bitconvert $x))), 104),
                          (sub 254, (and (srl (bitconvert $x), 23), 0xFF)))>;
def : Expansion<(i128 (fp_to_uint f64:$x)),
  (_wide_significand_down (shl (zext (i64 (bitconvert $x))), 75),
                         (sub 1150, (and (trunc (srl (i64 (bitconvert $x)), 52)), 0x7FF)))>;

foreach types = [[f32, i32], [f64, i64]] in {
  def : Expansion<(types[0] (sint_to_fp i128:$x)),
    (select (setlt $x, 0), (fneg (uint_to_fp (abs $x))), (uint_to_fp (abs $x)))>;
  def : Expansion<(i128 (fp_to_sint types[0]:$x)),
    (_negate_if (fp_to_uint (fabs $x)), (sext (setlt (types[1] (bitconvert $x)), 0)))>;
}
