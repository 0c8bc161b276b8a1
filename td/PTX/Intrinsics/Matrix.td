// Products of matrices that a warp holds in its registers: d = a * b + c.

// A thread has `a` and `b` registers of the factors, and `c` of the sum.
multiclass MultiplyAccumulate<string shape, string name, string types, Slot factor, int a, int b,
                              Slot sum, int c, Since since> {
  defvar sums = !listsplat(sum, c);
  defvar operands = [Names<"d", c>.Vector, Names<"a", a>.Vector, Names<"a", b, a>.Vector,
                     Names<"a", c, !add(a, b)>.Vector];
  defm "" : Spelled<"mma." # shape # ".row.col." # name, sums, !listsplat(factor, !add(a, b)) # sums,
                    "mma.sync.aligned." # shape # ".row.col." # types # " " # !interleave(operands, ", ") # ";",
                    since, convergent>;
}

// `depth` counts the registers of b.
foreach depth = [1, 2] in {
  defvar wide = !mul(2, depth);
  defvar narrowShape = "m16n8k" # !mul(8, depth);
  defm "" : MultiplyAccumulate<"m16n8k" # !mul(4, depth), "tf32", "f32.tf32.tf32.f32", Bits32, wide, depth,
                               Single, 4, Since<80>>;
  defm "" : MultiplyAccumulate<narrowShape, "bf16", "f32.bf16.bf16.f32", Bits32, wide, depth,
                               Single, 4, Since<80>>;
  defm "" : MultiplyAccumulate<narrowShape, "f32.f32", "f32.f16.f16.f32", Bits32, wide, depth,
                               Single, 4, !if(!eq(depth, 1), Since<75, 65>, Since<80>)>;
  foreach type = ["s8", "u8"] in
    defm "" : MultiplyAccumulate<"m16n8k" # !mul(16, depth), type, "s32." # type # "." # type # ".s32",
                                 Bits32, wide, depth, Word, 4, Since<80>>;
}
defm "" : MultiplyAccumulate<"m8n8k4", "f64", "f64.f64.f64.f64", Double, 1, 1, Double, 2, Since<80>>;
