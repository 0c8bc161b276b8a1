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
