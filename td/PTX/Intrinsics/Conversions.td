// Intrinsics that convert between types.

// How the name of a conversion, such as f2ull, and its instruction spell a type.
class Converted<string letters, string suffix, Slot slot> {
  string Letters = letters;
  string Suffix = suffix;
  Slot Type = slot;
}

defvar cSingle = Converted<"f", ".f32", Single>;
defvar cDouble = Converted<"d", ".f64", Double>;

multiclass Convert<Converted from, Converted to, string mode, string ptxMode = mode> {
  defm "" : Plain<from.Letters # "2" # to.Letters # mode, [to.Type], [from.Type],
                  "cvt" # ptxMode # to.Suffix # from.Suffix>;
}

foreach rounding = roundingSuffixes in {
  foreach ftz = flushing in
    defm "" : Convert<cDouble, cSingle, rounding # ftz>;

  foreach integer = [Converted<"i", ".s32", Word>, Converted<"ui", ".u32", Word>,
                     Converted<"ll", ".s64", Long>, Converted<"ull", ".u64", Long>] in {
    defm "" : Convert<integer, cSingle, rounding>;
    defm "" : Convert<integer, cDouble, rounding>;
    defm "" : Convert<cDouble, integer, rounding, rounding # "i">;
    foreach ftz = flushing in
      defm "" : Convert<cSingle, integer, rounding # ftz, rounding # "i" # ftz>;
  }
}

//
// The bits of a float.
//

def : Means<"bitcast.f2i", [Word], [Single], (bitconvert $a0)>;
def : Means<"bitcast.i2f", [Single], [Word], (bitconvert $a0)>;
def : Means<"bitcast.d2ll", [Long], [Double], (bitconvert $a0)>;
def : Means<"bitcast.ll2d", [Double], [Long], (bitconvert $a0)>;
def : Means<"d2i.lo", [Word], [Double], (trunc (i64 (bitconvert $a0)))>;
def : Means<"d2i.hi", [Word], [Double], (trunc (srl (i64 (bitconvert $a0)), 32))>;
defm "" : Spelled<"lohi.i2d", [Double], [Bits32, Bits32], "mov.b64 $d0, \\{$a0, $a1\\};", Since<10>, pure>;

//
// Narrow formats.
//

foreach ftz = flushing in
  defm "" : Plain<"f2h.rn" # ftz, [Bits16], [Single], "cvt.rn" # ftz # ".f16.f32">;
defm "" : Plain<"h2f", [Single], [Bits16], "cvt.f32.f16">;

foreach rounding = [".rn", ".rz"] in
  foreach relu = ["", ".relu"] in
    foreach finite = ["", ".satfinite"] in {
      defvar mode = rounding # relu # finite;
      defvar since = Since<80, !if(!empty(finite), 70, 81)>;
      foreach format = ["f16", "bf16"] in {
        defm "" : Plain<"f2" # format # mode, [Bits16], [Single], "cvt" # mode # "." # format # ".f32", since>;
        defm "" : Plain<"ff2" # format # "x2" # mode, [Bits32], [Single, Single],
                        "cvt" # mode # "." # format # "x2.f32", since>;
      }
      defm "" : Plain<"f2tf32" # mode, [Word], [Single], "cvt" # mode # ".tf32.f32",
                      Since<!if(!empty(finite), 90, 100)>>;
    }
defm "" : Plain<"f2tf32.rna", [Word], [Single], "cvt.rna.tf32.f32", Since<80>>;
defm "" : Plain<"f2tf32.rna.satfinite", [Word], [Single], "cvt.rna.satfinite.tf32.f32", Since<80, 81>>;

// Pairs of 8-bit floats.
foreach format = ["e4m3x2", "e5m2x2"] in
  foreach relu = ["", ".relu"] in {
    defvar narrowing = "cvt.rn.satfinite" # relu # "." # format;
    defvar since = Since<89, 81>;
    defm "" : Plain<"ff.to." # format # ".rn" # relu, [Bits16], [Single, Single], narrowing # ".f32", since>;
    defm "" : Plain<"f16x2.to." # format # ".rn" # relu, [Bits16], [Bits32], narrowing # ".f16x2", since>;
    defm "" : Plain<format # ".to.f16x2.rn" # relu, [Bits32], [Bits16],
                    "cvt.rn" # relu # ".f16x2." # format, since>;
  }

//
// The formats of sm_100: floats of 6 and 4 bits, and scales that are only an exponent.
//

defvar _hasMicroFormats = OnlyOn<f = [100, 110, 120]>;

foreach relu = ["", ".relu"] in {
  foreach format = ["e2m3x2", "e3m2x2"] in {
    defm "" : Plain<"ff.to." # format # ".rn" # relu # ".satfinite", [Bits16], [Single, Single],
                    "cvt.rn.satfinite" # relu # "." # format # ".f32", _hasMicroFormats>;
    defm "" : Plain<format # ".to.f16x2.rn" # relu, [Bits32], [Bits16], "cvt.rn" # relu # ".f16x2." # format,
                    _hasMicroFormats>;
  }

  // A pair of 4-bit floats must be in a register of 8 bits, and the intrinsics keep it in 16.
  defm "" : Spelled<"ff.to.e2m1x2.rn" # relu # ".satfinite", [Bits16], [Single, Single],
                    "\\{ .reg .b8 %pair; cvt.rn.satfinite" # relu # ".e2m1x2.f32 %pair, $a0, $a1; "
                        # "cvt.u16.u8 $d0, %pair; \\}",
                    _hasMicroFormats, pure>;
  defm "" : Spelled<"e2m1x2.to.f16x2.rn" # relu, [Bits32], [Bits16],
                    "\\{ .reg .b8 %pair; cvt.u8.u16 %pair, $a0; cvt.rn" # relu # ".f16x2.e2m1x2 $d0, %pair; \\}",
                    _hasMicroFormats, pure>;
}

foreach rounding = [".rz", ".rp"] in
  foreach finite = ["", ".satfinite"] in {
    defvar mode = rounding # finite;
    defm "" : Plain<"ff.to.ue8m0x2" # mode, [Bits16], [Single, Single], "cvt" # mode # ".ue8m0x2.f32",
                    _hasMicroFormats>;
    defm "" : Plain<"bf16x2.to.ue8m0x2" # mode, [Bits16], [Bits32], "cvt" # mode # ".ue8m0x2.bf16x2",
                    _hasMicroFormats>;
  }
defm "" : Plain<"ue8m0x2.to.bf16x2", [Bits32], [Bits16], "cvt.rn.bf16x2.ue8m0x2", _hasMicroFormats>;

// Stochastic rounding. The last operand gives the random bits.
foreach relu = ["", ".relu"] in {
  defvar since = OnlyOn<a = [100, 103], version = 87>;
  foreach finite = ["", ".satfinite"] in
    foreach format = ["f16x2", "bf16x2"] in
      defm "" : Plain<"ff2" # format # ".rs" # relu # finite, [Bits32], [Single, Single, Bits32],
                      "cvt.rs" # relu # finite # "." # format # ".f32", since>;

  defvar mode = ".rs" # relu # ".satfinite";
  foreach format = ["e4m3x4", "e5m2x4", "e2m3x4", "e3m2x4", "e2m1x4"] in
    defm "" : Spelled<"f32x4.to." # format # mode, [!if(!eq(format, "e2m1x4"), Bits16, Bits32)],
                      !listsplat(Single, 4) # [Bits32],
                      "cvt" # mode # "." # format # ".f32 $d0, " # Names<"a", 4>.Vector # ", $a4;", since, pure>;
}
