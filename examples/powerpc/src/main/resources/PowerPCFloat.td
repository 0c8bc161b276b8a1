// The floating-point unit.

let c = 0 in
  class FloatBinary<bits<6> opcode, bits<5> extended, string mnemonic, SDNode operator, ValueType type>
      : AForm<opcode, extended, (ins FPR:$a, FPR:$b), mnemonic # "\t$t, $a, $b",
              [(set type:$t, (operator type:$a, type:$b))]>;

foreach type = [f64, f32] in {
  defvar opcode = !if(!eq(type, f64), 63, 59);
  defvar s = !if(!eq(type, f64), "", "s");
  def FDIV # !toupper(s) : FloatBinary<opcode, 18, "fdiv" # s, fdiv, type>;
  def FSUB # !toupper(s) : FloatBinary<opcode, 20, "fsub" # s, fsub, type>;
  def FADD # !toupper(s) : FloatBinary<opcode, 21, "fadd" # s, fadd, type>;
  let b = 0 in
    def FMUL # !toupper(s) : AForm<opcode, 25, (ins FPR:$a, FPR:$c), "fmul" # s # "\t$t, $a, $c",
                                   [(set type:$t, (fmul type:$a, type:$c))]>;
  def FMADD # !toupper(s) : AForm<opcode, 29, (ins FPR:$a, FPR:$c, FPR:$b), "fmadd" # s # "\t$t, $a, $c, $b",
                                  [(set type:$t, (fma type:$a, type:$c, type:$b))]>;
}
def : CyclesOf<[FDIV], 30>;
def : CyclesOf<[FDIVS], 18>;

// Rounds toward zero, and leaves the integer in the low word of the register.
def to_integer_word : SDNode<"PowerPC::ToIntegerWord", SDTypeProfile<1, 1, [SDTCisVT<0, f64>, SDTCisVT<1, f64>]>>;

let a = 0 in
  class FloatUnary<bits<10> extended, string mnemonic, list<dag> pattern = []>
      : XForm<63, extended, (outs FPR:$t), (ins FPR:$b), mnemonic # "\t$t, $b", pattern>;
let isMoveReg = true in
  def FMR : FloatUnary<72, "fmr">, Behaviour<[(set f64:$t, $b)]>;
def FNEG : FloatUnary<40, "fneg">, Behaviour<[(set f64:$t, (fneg $b))]>;
def FABS : FloatUnary<264, "fabs">, Behaviour<[(set f64:$t, (fabs $b))]>;
def FRSP : FloatUnary<12, "frsp", [(set f32:$t, (fpround f64:$b))]>;
def FCTIWZ : FloatUnary<15, "fctiwz", [(set f64:$t, (to_integer_word f64:$b))]>, Behaviour<[
  (set $least, (i64 -2147483648)), (set $most, (i64 0x7FFFFFFF)),
  (set f64:$t, (bitconvert (select (setuo f64:$b, $b), (i64 0x80000000),
                           (select (setole $b, (sint_to_fp $least)), $least,
                           (select (setoge $b, (sint_to_fp $most)), $most, (fp_to_sint $b))))))]>;

foreach type = [f64, f32] in {
  def : Pat<(fneg type:$x), (FNEG $x)>;
  def : Pat<(fabs type:$x), (FABS $x)>;
}
def : Pat<(f64 (fpextend f32:$x)), (FMR $x)>;

// No instruction moves bits between the two kinds of register, so each bitconvert goes through the
// frame. The standard expansions make a double from an integer in that way too. They also convert
// back with integer arithmetic, so these must count for more.
let AddedComplexity = 1 in {
  def : Expansion<(i32 (fp_to_sint f64:$x)), (trunc (i64 (bitconvert (to_integer_word $x))))>;
  def : Expansion<(i32 (fp_to_sint f32:$x)), (fp_to_sint (f64 (fpextend $x)))>;
  def : Expansion<(f32 (sint_to_fp i32:$x)), (fpround (f64 (sint_to_fp $x)))>;
  defvar twoTo31 = (f64 (bitconvert (i64 0x41E0000000000000)));
  def : Expansion<(i32 (fp_to_uint f64:$x)),
                  (select (setolt $x, twoTo31), (fp_to_sint $x), (xor (fp_to_sint (fsub $x, twoTo31)), 0x80000000))>;
}
