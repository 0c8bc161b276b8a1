// Floating-point intrinsics. Each fixes its rounding, and whether it flushes subnormal numbers.

defvar roundingSuffixes = [".rn", ".rz", ".rm", ".rp"];
defvar flushing = ["", ".ftz"];

// `name`.f and `name`.ftz.f.
multiclass OnSingles<string name, int operands, string mnemonic = name, Since since = Since<10>,
                     string saturation = ""> {
  foreach ftz = flushing in
    defm "" : Plain<name # ftz # saturation # ".f", [Single], !listsplat(Single, operands),
                    mnemonic # ftz # saturation # ".f32", since>;
}

multiclass OnDoubles<string name, int operands, string mnemonic = name, Since since = Since<10>> {
  defm "" : Plain<name # ".d", [Double], !listsplat(Double, operands), mnemonic # ".f64", since>;
}

foreach rounding = roundingSuffixes in {
  defvar isDirected = !or(!eq(rounding, ".rm"), !eq(rounding, ".rp"));
  defvar basic = Since<!if(isDirected, 20, 10)>;
  foreach operation = ["add", "mul"] in {
    defm "" : OnSingles<operation # rounding, 2, since = basic>;
    defm "" : OnDoubles<operation # rounding, 2>;
  }
  defm "" : OnSingles<"add" # rounding, 2, since = basic, saturation = ".sat">;

  foreach saturation = ["", ".sat"] in
    defm "" : OnSingles<"fma" # rounding, 3, since = Since<20>, saturation = saturation>;
  defm "" : OnDoubles<"fma" # rounding, 3>;

  foreach operation = ["div", "rcp", "sqrt"] in {
    defvar operands = !if(!eq(operation, "div"), 2, 1);
    defm "" : OnSingles<operation # rounding, operands, since = Since<20>>;
    defm "" : OnDoubles<operation # rounding, operands, since = Since<!if(!eq(rounding, ".rn"), 10, 20)>>;
  }
}
defm : Renamed<"sqrt.f", "sqrt.rn.f">;

foreach operation = ["min", "max"] in {
  defm "" : OnSingles<"f" # operation, 2, operation>;
  defm "" : OnDoubles<"f" # operation, 2, operation>;
}

// LLVM 21 gave fabs the suffixes of an overloaded intrinsic, and LLVM 22 gave them to ex2.
defm "" : OnSingles<"fabs", 1, "abs">;
defm "" : OnDoubles<"fabs", 1, "abs">;
defm : Renamed<"fabs.f64", "fabs.d">;

// `round` takes ties to even, unlike C's.
foreach pair = [["floor", "rmi"], ["ceil", "rpi"], ["trunc", "rzi"], ["round", "rni"]] in {
  foreach ftz = flushing in
    defm "" : Plain<pair[0] # ftz # ".f", [Single], [Single], "cvt." # pair[1] # ftz # ".f32.f32">;
  defm "" : Plain<pair[0] # ".d", [Double], [Double], "cvt." # pair[1] # ".f64.f64">;
}

foreach ftz = flushing in
  defm "" : Plain<"saturate" # ftz # ".f", [Single], [Single], "cvt" # ftz # ".sat.f32.f32">;
defm "" : Plain<"saturate.d", [Double], [Double], "cvt.sat.f64.f64">;

defm "" : Plain<"move.float", [Single], [Single], "mov.f32">;
defm "" : Plain<"move.double", [Double], [Double], "mov.f64">;

//
// Approximations.
//

foreach operation = ["sin", "cos", "ex2", "lg2", "sqrt", "rsqrt"] in
  defm "" : OnSingles<operation # ".approx", 1>;
defm "" : OnSingles<"div.approx", 2>;
defm "" : Plain<"rcp.approx.f", [Single], [Single], "rcp.approx.f32">;
defm "" : Plain<"rcp.approx.ftz.f", [Single], [Single], "rcp.approx.ftz.f32">;
defm "" : OnDoubles<"rsqrt.approx", 1>;
defm "" : OnDoubles<"rsqrt.approx.ftz", 1, since = Since<20, 40>>;
defm "" : OnDoubles<"rcp.approx.ftz", 1, since = Since<20, 21>>;
defm "" : Plain<"tanh.approx.f32", [Single], [Single], "tanh.approx.f32", Since<75, 70>>;

foreach ftz = flushing in {
  defm "" : Plain<"div.full" # ftz, [Single], [Single, Single], "div.full" # ftz # ".f32">;
  foreach name = ["fabs", "ex2.approx"] in
    defm : Renamed<name # ftz # ".f32", name # ftz # ".f">;
}

//
// Halves and bfloats, alone and in pairs.
//

class Narrow<string suffix, string overload, Slot slot> {
  string Suffix = suffix;
  string Overload = overload;
  Slot Type = slot;
}

defvar halves = [Narrow<".f16", ".f16", Bits16>, Narrow<".f16x2", ".v2f16", Bits32>];
defvar bfloats = [Narrow<".bf16", ".bf16", Bits16>, Narrow<".bf16x2", ".v2bf16", Bits32>];

multiclass OnNarrow<Narrow narrow, string name, int operands, Since since, string mnemonic = name> {
  defm "" : Plain<name # narrow.Suffix, [narrow.Type], !listsplat(narrow.Type, operands),
                  mnemonic # narrow.Suffix, since>;
}

foreach half = halves in {
  foreach ftz = flushing in {
    foreach clamp = ["", ".sat", ".relu"] in
      defm "" : OnNarrow<half, "fma.rn" # ftz # clamp, 3, Since<!if(!eq(clamp, ".relu"), 80, 53)>>;
    defm "" : Plain<"fabs" # ftz # half.Overload, [half.Type], [half.Type], "abs" # ftz # half.Suffix,
                    Since<53, 65>>;
  }
  defm "" : OnNarrow<half, "ex2.approx", 1, Since<75, 70>>;
}
defm : Renamed<"ex2.approx.v2f16", "ex2.approx.f16x2">;

foreach bfloat = bfloats in {
  foreach clamp = ["", ".relu"] in
    defm "" : OnNarrow<bfloat, "fma.rn" # clamp, 3, Since<80>>;
  defm "" : OnNarrow<bfloat, "neg", 1, Since<80>>;
  defm "" : OnNarrow<bfloat, "abs", 1, Since<80>>;
  defm : Renamed<"fabs" # bfloat.Overload, "abs" # bfloat.Suffix>;
  defm "" : Plain<"ex2.approx.ftz" # bfloat.Overload, [bfloat.Type], [bfloat.Type],
                  "ex2.approx.ftz" # bfloat.Suffix, Since<90>>;
}

// With .nan, a NaN wins. With .xorsign.abs, magnitudes are compared and the signs are multiplied.
foreach operation = ["min", "max"] in
  foreach ftz = flushing in
    foreach nan = ["", ".NaN"] in
      foreach sign = ["", ".xorsign.abs"] in {
        defvar mnemonic = operation # ftz # nan # sign;
        defvar name = "f" # !tolower(mnemonic);
        defvar since = !if(!empty(sign), Since<80>, Since<86, 72>);
        foreach narrow = !if(!empty(ftz), halves # bfloats, halves) in
          defm "" : OnNarrow<narrow, name, 2, since, mnemonic>;
        if !not(!empty(nan # sign)) then
          defm "" : Plain<name # ".f", [Single], [Single, Single], mnemonic # ".f32", since>;
      }
