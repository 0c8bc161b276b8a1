// The .ftz forms of the instructions on floats, for functions whose denormal mode is preserve-sign.

defvar flushes = "return N.flushesSubnormals();";
class Flushing1<SDPatternOperator operator> : PatFrag<(ops node:$a), (operator node:$a), flushes>;
class Flushing2<SDPatternOperator operator>
    : PatFrag<(ops node:$a, node:$b), (operator node:$a, node:$b), flushes>;
class Flushing3<SDPatternOperator operator>
    : PatFrag<(ops node:$a, node:$b, node:$c), (operator node:$a, node:$b, node:$c), flushes>;

// A product and a sum are fused only if both flush, or neither does.
def flushing_mul_add
    : PatFrag<(ops node:$a, node:$b, node:$c),
              (Contractible<fadd> (Flushing2<fusable_mul> node:$a, node:$b), node:$c), flushes>;

// Each must win over every pattern that does not flush.
let AddedComplexity = 100 in {
  let isCommutable = true in {
    def ADD_FTZ_F32 : Binary<"add.rn.ftz.f32", Flushing2<fadd>, F32>;
    def MUL_FTZ_F32 : Binary<"mul.rn.ftz.f32", Flushing2<fmul>, F32>;
    def MIN_FTZ_F32 : Binary<"min.ftz.f32", Flushing2<fminnum>, F32>;
    def MAX_FTZ_F32 : Binary<"max.ftz.f32", Flushing2<fmaxnum>, F32>;
  }
  def SUB_FTZ_F32 : Binary<"sub.rn.ftz.f32", Flushing2<fsub>, F32>;
  def CVT_RMI_FTZ_F32 : Convert<Cvt_RMI, ".ftz.f32.f32", Flushing1<ffloor>, F32>;
  def CVT_RPI_FTZ_F32 : Convert<Cvt_RPI, ".ftz.f32.f32", Flushing1<fceil>, F32>;
  def CVT_FTZ_F64_F32 : Unary<"cvt.ftz.f64.f32", Flushing1<fpextend>, F64, F32>;
  def CVT_FTZ_F32_F64 : Convert<Cvt_RN, ".ftz.f32.f64", Flushing1<fpround>, F32, F64>;

  let Predicates = [HasSM20] in {
    def DIV_FTZ_F32 : Binary<"div.rn.ftz.f32", Flushing2<fdiv>, F32>;
    def RCP_FTZ_F32 : Unary<"rcp.rn.ftz.f32", Flushing1<reciprocal>, F32>;
    def SQRT_FTZ_F32 : Unary<"sqrt.rn.ftz.f32", Flushing1<fsqrt>, F32>;
    def FMA_FTZ_F32 : Ternary<"fma.rn.ftz.f32", Flushing3<fma>, F32>;
  }

  foreach relation = PTXCondCode.Cases in {
    defvar mode = "Cmp_" # relation.Name;
    def SETP_ # relation.Name # _FTZ_F32
        : Compare<!cast<EnumCase>(mode), "ftz.f", Flushing2<!cast<PatFrag>("seto" # relation.Spelling)>, F32>;
    def SETP_ # relation.Name # U_FTZ_F32
        : Compare<!cast<EnumCase>(mode # "U"), "ftz.f", Flushing2<!cast<PatFrag>("setu" # relation.Spelling)>, F32>;
  }
}

let Predicates = [HasSM20, MayFuse], AddedComplexity = 101 in {
  let isCommutable = true in {
    def ADD_FUSABLE_FTZ_F32 : Binary<"add.ftz.f32", Flushing2<Contractible<fadd>>, F32>;
    def MUL_FUSABLE_FTZ_F32 : Binary<"mul.ftz.f32", Flushing2<Contractible<fmul>>, F32>;
  }
  def SUB_FUSABLE_FTZ_F32 : Binary<"sub.ftz.f32", Flushing2<Contractible<fsub>>, F32>;
  def : Pat<(flushing_mul_add f32:$a, f32:$b, f32:$c), (FMA_FTZ_F32 $a, $b, $c)>;
}
