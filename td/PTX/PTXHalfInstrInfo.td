// The 16-bit floats. They live in .b16 registers, and what is not here is done in floats.

def bits_of : SDNodeXForm<fpimm, "return N.value();">;

foreach half = [f16, bf16] in {
  def : Pat<(half fpimm:$value), (MOV_I16 (bits_of $value))>;
  def : Pat<(half (bitconvert i16:$a)), (MOV_I16 $a)>;
  def : Pat<(i16 (bitconvert half:$a)), (MOV_I16 $a)>;
}

def CVT_F32_F16 : Unary<"cvt.f32.f16", fpextend, F32, F16>;
def CVT_F16_F32 : Unary<"cvt.rn.f16.f32", fpround, F16, F32>;
def CVT_F16_F64 : Unary<"cvt.rn.f16.f64", fpround, F16, F64>;

multiclass HalfArithmetic<PTXType type> {
  defvar suffix = ".rn." # !tolower(NAME);
  let isCommutable = true in {
    def ADD_ # NAME : Binary<"add" # suffix, fadd, type>;
    def MUL_ # NAME : Binary<"mul" # suffix, fmul, type>;
  }
  def SUB_ # NAME : Binary<"sub" # suffix, fsub, type>;
  def FMA_ # NAME : Ternary<"fma" # suffix, fma, type>;
}

let Predicates = [HasSM<53>] in
  defm F16 : HalfArithmetic<F16>;

let Predicates = [HasSM<90>] in {
  defm BF16 : HalfArithmetic<BF16>;
  def CVT_BF16_F64 : Unary<"cvt.rn.bf16.f64", fpround, BF16, F64>;
  foreach type = integerTypes in {
    def CVT_BF16_S # type.Bits : Unary<"cvt.rn.bf16.s" # type.Bits, sint_to_fp, BF16, type>;
    def CVT_BF16_U # type.Bits : Unary<"cvt.rn.bf16.u" # type.Bits, uint_to_fp, BF16, type>;
  }
}

foreach type = [F16, BF16] in {
  defvar fused = !cast<Instruction>("FMA_" # type);
  def : Pat<(fusable_mul_add type.VT:$a, type.VT:$b, type.VT:$c), (fused $a, $b, $c)>,
        Requires<fused.Predicates # [MayFuse]>;
}

// The conversions of IR that keeps its halves in integers.
def int_convert_from_fp16 : Intrinsic<[llvm_anyfloat_ty], [llvm_i16_ty], [IntrNoMem]>;
def int_convert_to_fp16 : Intrinsic<[llvm_i16_ty], [llvm_anyfloat_ty], [IntrNoMem]>;
def : Expansion<(int_convert_from_fp16 $a), (fpextend (f16 (bitconvert $a)))>;
def : Expansion<(int_convert_to_fp16 $a), (bitconvert (f16 (fpround $a)))>;
