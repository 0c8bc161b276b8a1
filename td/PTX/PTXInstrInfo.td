// Moves, and instructions on integers and predicates.

//
// Moves and selects.
//

foreach type = [I1] # integerTypes # floatTypes in
  let isMoveReg = true, IsSimpleMove = true, isAsCheapAsAMove = true, hasSideEffects = false in
    def MOV_ # type : PTXInstruction<(outs type.Registers:$d), (ins type.Source:$a),
                                     "mov." # Untyped<type>.Suffix # " $d, $a;">;

foreach type = integerTypes # floatTypes in {
  defvar constant = !if(type.VT.isFP, fpimm, imm);
  def : Pat<(type.VT constant:$value), (!cast<Instruction>("MOV_" # type) $value)>,
        Requires<type.Needs>;

  let isSelect = true, Predicates = type.Needs in
    def SELP_ # type
        : PTXInstruction<(outs type.Registers:$d), (ins type.Source:$a, type.Source:$b, PredRegs:$p),
                         "selp." # Untyped<type>.Suffix # " $d, $a, $b, $p;",
                         [(set type.VT:$d, (select i1:$p, type.VT:$a, type.VT:$b))]>;
}

let isMoveImm = true in {
  def MOV_FALSE : PTXInstruction<(outs PredRegs:$d), (ins), "mov.pred $d, 0;", [(set i1:$d, 0)]>;
  def MOV_TRUE : PTXInstruction<(outs PredRegs:$d), (ins), "mov.pred $d, 1;", [(set i1:$d, -1)]>;
}

//
// Arithmetic.
//

multiclass IntegerBinary<string mnemonic, SDPatternOperator operator> {
  foreach type = integerTypes in
    def "" # type.Bits : Binary<mnemonic # type.Bits, operator, type>;
}

let isCommutable = true in {
  defm ADD_S : IntegerBinary<"add.s", add>;
  defm MUL_LO_S : IntegerBinary<"mul.lo.s", mul>;
  defm MUL_HI_S : IntegerBinary<"mul.hi.s", mulhs>;
  defm MUL_HI_U : IntegerBinary<"mul.hi.u", mulhu>;
  defm MIN_S : IntegerBinary<"min.s", smin>;
  defm MIN_U : IntegerBinary<"min.u", umin>;
  defm MAX_S : IntegerBinary<"max.s", smax>;
  defm MAX_U : IntegerBinary<"max.u", umax>;
}
defm SUB_S : IntegerBinary<"sub.s", sub>;

// A divisor that is known is left to the legalizer, which multiplies. ptxas does so only for some.
class ByUnknown<SDNode divide>
    : PatFrag<(ops node:$a, node:$b), (divide node:$a, node:$b),
              "return !N.operand(1).is(Operation.CONSTANT) || N.operand(1).value() == 0;">;

defm DIV_S : IntegerBinary<"div.s", ByUnknown<sdiv>>;
defm DIV_U : IntegerBinary<"div.u", ByUnknown<udiv>>;
defm REM_S : IntegerBinary<"rem.s", ByUnknown<srem>>;
defm REM_U : IntegerBinary<"rem.u", ByUnknown<urem>>;

foreach type = integerTypes in {
  def NEG_S # type.Bits : Unary<"neg.s" # type.Bits, ineg, type>;
  def ABS_S # type.Bits : Unary<"abs.s" # type.Bits, abs, type>;
  def MAD_LO_S # type.Bits : Ternary<"mad.lo.s" # type.Bits, mad, type>;
}

// Indexing an array multiplies an extended word by the size of an element.
def small_positive : ImmLeaf<i64, "return Imm >= 0 && Imm <= Integer.MAX_VALUE;">;
def small_shift : ImmLeaf<i64, "return Imm >= 0 && Imm < 31;">;
def power_of_two : SDNodeXForm<imm, "return 1L << Imm;">;
def plus_one : SDNodeXForm<imm, "return (int) Imm + 1;">;
def as_word : SDNodeXForm<imm, "return (int) Imm;">;

multiclass WideMultiply<string suffix, SDNode extend> {
  def "" : PTXInstruction<(outs Int64Regs:$d), (ins Int32Source:$a, Int32Source:$b),
                          "mul.wide." # suffix # " $d, $a, $b;",
                          [(set i64:$d, (mul (extend i32:$a), (extend i32:$b)))]>;
  def : Pat<(mul (extend i32:$a), small_positive:$b), (!cast<Instruction>(NAME) $a, (as_word $b))>;
  def : Pat<(shl (extend i32:$a), small_shift:$b), (!cast<Instruction>(NAME) $a, (power_of_two $b))>;
}
defm MUL_WIDE_S32 : WideMultiply<"s32", sext>;
defm MUL_WIDE_U32 : WideMultiply<"u32", zext>;

//
// Conversions between widths.
//

foreach wide = integerTypes in
  foreach narrow = !filter(type, integerTypes, !lt(type.Bits, wide.Bits)) in {
    def CVT_S # wide.Bits # _S # narrow.Bits
        : Unary<"cvt.s" # wide.Bits # ".s" # narrow.Bits, sext, wide, narrow>;
    def CVT_U # wide.Bits # _U # narrow.Bits
        : Unary<"cvt.u" # wide.Bits # ".u" # narrow.Bits, zext, wide, narrow>;
    def CVT_U # narrow.Bits # _U # wide.Bits
        : Unary<"cvt.u" # narrow.Bits # ".u" # wide.Bits, trunc, narrow, wide>;
  }

// An index of 16 bits is scaled as a word, which ptxas does not find by itself.
def : Pat<(shl (sext i16:$a), small_shift:$b), (MUL_WIDE_S32 (CVT_S32_S16 $a), (power_of_two $b))>;
def : Pat<(shl (zext i16:$a), small_shift:$b), (MUL_WIDE_U32 (CVT_U32_U16 $a), (power_of_two $b))>;

def sext_from_byte : PatFrag<(ops node:$a), (sext_inreg node:$a, i8)>;
def CVT_S16_S8 : Unary<"cvt.s16.s8", sext_from_byte, I16>;

//
// Logic and bits.
//

foreach type = [I1] # integerTypes in {
  defvar suffix = Untyped<type>.Suffix;
  let isCommutable = true in {
    def AND_ # !toupper(suffix) : Binary<"and." # suffix, and, type>;
    def OR_ # !toupper(suffix) : Binary<"or." # suffix, or, type>;
    def XOR_ # !toupper(suffix) : Binary<"xor." # suffix, xor, type>;
  }
  def NOT_ # !toupper(suffix) : Unary<"not." # suffix, not, type>;
}

// There is no selp for predicates. The forms with a constant are C's && and ||.
def : Pat<(select i1:$p, i1:$a, i1:$b), (OR_PRED (AND_PRED $p, $a), (AND_PRED (NOT_PRED $p), $b))>;
def : Pat<(select i1:$p, i1:$a, 0), (AND_PRED $p, $a)>;
def : Pat<(select i1:$p, -1, i1:$b), (OR_PRED $p, $b)>;

// The amount of a shift always has 32 bits.
class ShiftInstruction<string mnemonic, PTXType type>
    : PTXInstruction<(outs type.Registers:$d), (ins type.Source:$a, Int32Source:$n),
                     mnemonic # type.Bits # " $d, $a, $n;"> {
  let hasSideEffects = false;
}

multiclass Shift<string mnemonic, SDNode operator> {
  foreach type = integerTypes in
    def "" # type.Bits : ShiftInstruction<mnemonic, type>;

  defvar short = !cast<Instruction>(NAME # "16");
  defvar word = !cast<Instruction>(NAME # "32");
  defvar long = !cast<Instruction>(NAME # "64");
  def : Pat<(operator i16:$a, i16:$n), (short $a, (CVT_U32_U16 $n))>;
  def : Pat<(operator i16:$a, imm:$n), (short $a, (as_word $n))>;
  def : Pat<(operator i32:$a, i32:$n), (word $a, $n)>;
  def : Pat<(operator i64:$a, i64:$n), (long $a, (CVT_U32_U64 $n))>;
  def : Pat<(operator i64:$a, imm:$n), (long $a, (as_word $n))>;

  // A funnel shift is expanded to two steps. Here an amount of 64 is allowed, so one will do.
  def : Pat<(operator (operator i64:$a, (i64 1)), imm:$n), (long $a, (plus_one $n))>;
}
defm SHL_B : Shift<"shl.b", shl>;
defm SHR_S : Shift<"shr.s", sra>;
defm SHR_U : Shift<"shr.u", srl>;

// shf takes the low word first.
def low_first_fshl : PatFrag<(ops node:$low, node:$high, node:$n), (fshl node:$high, node:$low, node:$n)>;
def low_first_fshr : PatFrag<(ops node:$low, node:$high, node:$n), (fshr node:$high, node:$low, node:$n)>;
let Predicates = [HasSM32] in {
  def SHF_L_WRAP_B32 : Ternary<"shf.l.wrap.b32", low_first_fshl, I32>;
  def SHF_R_WRAP_B32 : Ternary<"shf.r.wrap.b32", low_first_fshr, I32>;
}

let Predicates = [HasSM20] in {
  def BREV_B32 : Unary<"brev.b32", bitreverse, I32>;
  def BREV_B64 : Unary<"brev.b64", bitreverse, I64>;
  def CLZ_B32 : Unary<"clz.b32", ctlz, I32>;
  def POPC_B32 : Unary<"popc.b32", ctpop, I32>;

  let hasSideEffects = false in {
    def CLZ_B64 : Unary<"clz.b64", null_frag, I32, I64>;
    def POPC_B64 : Unary<"popc.b64", null_frag, I32, I64>;
    def PRMT_B32 : Ternary<"prmt.b32", null_frag, I32>;
  }
  def : Pat<(ctlz i64:$a), (CVT_U64_U32 (CLZ_B64 $a))>;
  def : Pat<(ctpop i64:$a), (CVT_U64_U32 (POPC_B64 $a))>;
  def : Pat<(bswap i32:$a), (PRMT_B32 $a, 0, 0x0123)>;
}

//
// Comparisons.
//

foreach type = integerTypes in
  foreach relation = PTXCondCode.Cases in {
    defvar mode = !cast<EnumCase>("Cmp_" # relation.Name);
    def SETP_ # relation.Name # _S # type.Bits
        : Compare<mode, "s", !cast<PatFrag>("set" # relation.Spelling), type>;
    if !not(!or(!eq(relation, Cond_EQ), !eq(relation, Cond_NE))) then
      def SETP_ # relation.Name # _U # type.Bits
          : Compare<mode, "u", !cast<PatFrag>("setu" # relation.Spelling), type>;
  }
