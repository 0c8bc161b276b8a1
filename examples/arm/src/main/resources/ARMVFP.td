// The floating-point unit. Its classes require the feature, and so does all that names them.

def ssub0 : SubRegIndex<32>;
def ssub1 : SubRegIndex<32, 32>;
foreach n = 0...31 in def S # n : Register<"s" # n> { let HWEncoding = n; }
foreach n = 0...15 in def D # n : Register<"d" # n>, DwarfRegNum<[!add(256, n)]> {
  let HWEncoding = n;
  let SubRegs = !foreach(half, [0, 1], !cast<Register>("S" # !add(n, n, half)));
  let SubRegIndices = [ssub0, ssub1];
  let CoveredBySubRegs = true;
}
def SPR : RegisterClass<"ARM", [f32], 32, (sequence "S%u", 0, 31)>, Requires<[HasVFP]>;
def DPR : RegisterClass<"ARM", [f64], 64, (sequence "D%u", 0, 15)>, Requires<[HasVFP]>;

// A comparison leaves its result in the top four bits, from where vmrs takes it to the flags. The
// rest of the register is not described, so every result is rounded to the nearest.
def FPSCR : Register<"fpscr">;
def compare_floats : BehaviourFrag<(ops node:$a, node:$b), [
  (set (slice FPSCR, 31, 28), (concat (setolt $a, $b), (setoeq $a, $b), (setuge $a, $b), (setuo $a, $b)))]>;

// A float that is out of range gives the nearest integer, and a NaN gives 0.
def saturated : BehaviourFrag<(ops node:$x, node:$least, node:$most), [
  (i32 (trunc (select (setuo $x, $x), (i64 0),
              (select (setole $x, (sint_to_fp i64:$least)), $least, (select (setoge $x, (sint_to_fp i64:$most)), $most, (fp_to_sint $x))))))]>;

def word_offset : SignMagnitudeImmediate<i32, 8, zeros = 2>;
def base_word_offset : BasePlusOffset<word_offset>;
def word_label : SignMagnitudeLabel<8, zeros = 2, origin = 8>;
// A sign, three bits of exponent and four of fraction.
def short_single : EncodedFloat<f32, 8, "Field{7} << 31 | (Field{6} ? 0x1F : 0x20) << 25 | Field{5-0} << 19">;
def short_double : EncodedFloat<f64, 8, "Field{7} << 63 | (Field{6} ? 0xFF : 0x100) << 54 | Field{5-0} << 48">;
def double_literal : PoolEntry<8>;
def fcmp : Comparison<[When<SETOEQ, EQ>, When<SETUNE, NE>, When<SETOLT, MI>, When<SETUGE, PL>, When<SETOLE, LS>, When<SETUGT, HI>,
                       When<SETOGT, GT>, When<SETULE, LE>, When<SETOGE, GE>, When<SETULT, LT>, When<SETUO, VS>, When<SETO, VC>]>;

// A register's number is four bits and one more: the highest for a double, the lowest for a single.
class Float<RegisterClass D, bit double, dag outs_, dag ins_, string name, string operands, list<dag> pattern = []>
    : Inst<outs_, ins_, name, operands, pattern>, Cycles<2> {
  bits<5> d;
  let Inst{22} = !if(!eq(D, DPR), d{4}, d{0}); let Inst{15-12} = !if(!eq(D, DPR), d{3-0}, d{4-1});
  let Inst{11-8} = {0b101, double};
}
class FloatData<bits<3> op, bit op6, RegisterClass D, RegisterClass M, bit double, dag outs_, dag ins_, string name, string operands, list<dag> pattern>
    : Float<D, double, outs_, !con(ins_, (ins M:$m)), name, operands, pattern> {
  bits<5> m;
  let Inst{27-23} = {0b1110, op{2}}; let Inst{21-20} = op{1-0}; let Inst{6} = op6; let Inst{4} = 0;
  let Inst{5} = !if(!eq(M, DPR), m{4}, m{0}); let Inst{3-0} = !if(!eq(M, DPR), m{3-0}, m{4-1});
}
class FloatBinary<bits<3> op, bit op6, RegisterClass C, string name, string types, SDPatternOperator node = null_frag, dag more = (ins)>
    : FloatData<op, op6, C, C, !eq(C, DPR), (outs C:$d), !con(more, (ins C:$n)), name, types # "\t$d, $n, $m",
                [(set C:$d, (node C:$n, C:$m))]> {
  let Cycles = 4;
  bits<5> n; let Inst{7} = !if(!eq(C, DPR), n{4}, n{0}); let Inst{19-16} = !if(!eq(C, DPR), n{3-0}, n{4-1});
}
class FloatUnary<bits<5> op, RegisterClass D, RegisterClass M, bit double, string name, string types, SDPatternOperator node = null_frag>
    : FloatData<7, 1, D, M, double, (outs D:$d), (ins), name, types # "\t$d, $m", [(set D:$d, (node M:$m))]> {
  let Inst{19-16} = op{4-1}; let Inst{7} = op{0};
}
// The product is rounded before the sum is.
class FloatAccumulate<bits<3> op, bit op6, RegisterClass C, string name, string types, dag value>
    : FloatBinary<op, op6, C, name, types, null_frag, (ins C:$old)>, Behaviour<[(set $d, value)]> {
  let Constraints = "$d = $old"; let Cycles = 8;
}
class FloatCompare<RegisterClass C, bit signals, string types>
    : FloatData<7, 1, C, C, !eq(C, DPR), (outs), (ins C:$d), "vcmp" # !if(signals, "e", ""), types # "\t$d, $m", []>,
      Behaviour<[(compare_floats $d, $m)]> { let Inst{19-16} = 4; let Inst{7} = signals; }
class FloatCompareZero<RegisterClass C, bit signals, string types>
    : Float<C, !eq(C, DPR), (outs), (ins C:$d), "vcmp" # !if(signals, "e", ""), types # "\t$d, #0">,
      Behaviour<[(compare_floats $d, (sint_to_fp (i32 0)))]> {
  let Inst{27-23} = 0b11101; let Inst{21-16} = 0b110101; let Inst{7-0} = {signals, 0b1000000};
}
class FloatAccess<bit isLoad, RegisterClass C, dag address, string text, dag place = (add $n, $i)>
    : Float<C, !eq(C, DPR), !if(isLoad, (outs C:$d), (outs)), !con(!if(isLoad, (ins), (ins C:$d)), address),
            !if(isLoad, "vldr", "vstr"), "\t$d, " # text>, Behaviour<[!if(isLoad, (set $d, (load place)), (store $d, place))]> {
  bits<4> n; bits<9> i; let Inst{27-23} = {0b1101, i{8}}; let Inst{21-16} = {0, isLoad, n}; let Inst{7-0} = i{7-0};
}

// Moves between the two kinds of register, and of the VFP's flags to the processor's.
class MoveOne<bit toCore, dag outs_, dag ins_, string text, dag pattern> : Inst<outs_, ins_, "vmov", text, [pattern]> {
  bits<5> n; bits<4> t; let Inst{27-0} = {0b1110000, toCore, n{4-1}, t, 0b1010, n{0}, 0b0010000};
}
class MoveTwo<bit toCore, dag outs_, dag ins_, string text> : Inst<outs_, ins_, "vmov", text> {
  bits<5> m; bits<4> t; bits<4> u; let Inst{27-0} = {0b1100010, toCore, u, t, 0b101100, m{4}, 1, m{3-0}};
}
def VMOVSR : MoveOne<0, (outs SPR:$n), (ins GPR:$t), "\t$n, $t", (set f32:$n, (bitconvert i32:$t))>;
def VMOVRS : MoveOne<1, (outs GPR:$t), (ins SPR:$n), "\t$t, $n", (set i32:$t, (bitconvert f32:$n))>;
def VMOVDRR : MoveTwo<0, (outs DPR:$m), (ins GPR:$t, GPR:$u), "\t$m, $t, $u">, Behaviour<[(set $m, (bitconvert (concat $u, $t)))]>;
def VMOVRRD : MoveTwo<1, (outs GPR:$t, GPR:$u), (ins DPR:$m), "\t$t, $u, $m">, Behaviour<[(set (concat $u, $t), (i64 (bitconvert $m)))]>;
def : Pat<(f64 (build_pair i32:$t, i32:$u)), (VMOVDRR $t, $u)>;
def : Pat<(i32 (extract_element f64:$m, 0)), (VMOVRS (EXTRACT_SUBREG $m, ssub0))>;
def : Pat<(i32 (extract_element f64:$m, 1)), (VMOVRS (EXTRACT_SUBREG $m, ssub1))>;
def VMRS : Inst<(outs), (ins), "vmrs", "\tAPSR_nzcv, fpscr">, Requires<[HasVFP]>,
           Behaviour<[(set (concat NF, ZF, CF, VF), (slice FPSCR, 31, 28))]> { let Inst{27-0} = 0xEF1FA10; let Defs = [CPSR]; }

multiclass Precision<RegisterClass C, ValueType T> {
  defvar double = !eq(C, DPR);
  defvar type = "." # !cast<string>(T);
  def ADD : FloatBinary<3, 0, C, "vadd", type, fadd>;
  def SUB : FloatBinary<3, 1, C, "vsub", type, fsub>;
  def MUL : FloatBinary<2, 0, C, "vmul", type, fmul>;
  def DIV : FloatBinary<4, 0, C, "vdiv", type, fdiv>;
  def NMUL : FloatBinary<2, 1, C, "vnmul", type>, Behaviour<[(set $d, (fneg (fmul $n, $m)))]>;
  def MLA : FloatAccumulate<0, 0, C, "vmla", type, (fadd $old, (fmul $n, $m))>;
  def MLS : FloatAccumulate<0, 1, C, "vmls", type, (fsub $old, (fmul $n, $m))>;
  def NMLS : FloatAccumulate<1, 0, C, "vnmls", type, (fsub (fmul $n, $m), $old)>;
  def NMLA : FloatAccumulate<1, 1, C, "vnmla", type, (fsub (fneg $old), (fmul $n, $m))>;
  def MOV : FloatUnary<0, C, C, double, "vmov", type>, Behaviour<[(set $d, $m)]>;
  def ABS : FloatUnary<1, C, C, double, "vabs", type, fabs>;
  def NEG : FloatUnary<2, C, C, double, "vneg", type, fneg>;
  def SQRT : FloatUnary<3, C, C, double, "vsqrt", type, fsqrt>;
  def : CyclesOf<[!cast<Instruction>(NAME # "DIV"), !cast<Instruction>(NAME # "SQRT")], !if(double, 30, 15)>;
  def CMP : FloatCompare<C, false, type>;
  def CMPE : FloatCompare<C, true, type>;
  def CMPZ : FloatCompareZero<C, false, type>;
  def CMPEZ : FloatCompareZero<C, true, type>;
  def MOVi : Float<C, double, (outs C:$d), !if(double, (ins short_double:$i), (ins short_single:$i)), "vmov", type # "\t$d, #$i">,
             Behaviour<[(set $d, $i)]> {
    bits<8> i; let Inst{27-23} = 0b11101; let Inst{21-16} = {0b11, i{7-4}}; let Inst{7-0} = {0b0000, i{3-0}};
  }
  def COMPARE : Pseudo<(outs), (ins C:$a, C:$b), [(!cast<Instruction>(NAME # "CMP") $a, $b, AL), (VMRS AL)], [(fcmp T:$a, T:$b)]>;
  let isMoveReg = true, hasSideEffects = false in
    def MOVE : Pseudo<(outs C:$d), (ins C:$m), [(!cast<Instruction>(NAME # "MOV") $d, $m, AL)]>;

  // A conversion has its integer in a single register.
  foreach signed = [0, 1] in {
    defvar integer = !if(signed, ".s32", ".u32");
    def FROM # signed : FloatUnary<!add(16, signed), C, SPR, double, "vcvt", type # integer>,
                        Behaviour<[(set $d, ([uint_to_fp, sint_to_fp][signed] (i32 (bitconvert $m))))]>;
    def TO # signed : FloatUnary<!add(25, signed, signed), SPR, C, double, "vcvt", integer # type>,
                      Behaviour<[(set $d, (bitconvert !if(signed, (saturated $m, -2147483648, 0x7FFFFFFF), (saturated $m, 0, 0xFFFFFFFF))))]>;
    def : Pat<(T ([uint_to_fp, sint_to_fp][signed] i32:$m)), (!cast<Instruction>(NAME # "FROM" # signed) (VMOVSR $m))>;
    def : Pat<(i32 ([fp_to_uint, fp_to_sint][signed] T:$m)), (VMOVRS (!cast<Instruction>(NAME # "TO" # signed) $m))>;
  }

  def LDR : FloatAccess<true, C, (ins GPR:$n, word_offset:$i), "[$n, #$i]">;
  def STR : FloatAccess<false, C, (ins GPR:$n, word_offset:$i), "[$n, #$i]">;
  let n = 15, isReMaterializable = true in def LDRpc : FloatAccess<true, C, (ins word_label:$i), "$i", (i32 $i)>;
  def : Pat<(T (load base_word_offset:$a)), (!cast<Instruction>(NAME # "LDR") $a)>;
  def : Pat<(store T:$d, base_word_offset:$a), (!cast<Instruction>(NAME # "STR") $d, $a)>;
  def : Pat<(T fpimm:$v), (!cast<Instruction>(NAME # "LDRpc") ([literal, double_literal][!if(double, 1, 0)] $v))>;
  foreach op = ["LDR", "STR"] in
    def : InstAlias<"v" # !tolower(op) # "${p}\t$d, [$n]", (!cast<Instruction>(NAME # op) C:$d, GPR:$n, 0, pred:$p)>;
}
defm VS : Precision<SPR, f32>;
defm VD : Precision<DPR, f64>;
def VCVTDS : FloatUnary<15, DPR, SPR, false, "vcvt", ".f64.f32", fpextend>;
def VCVTSD : FloatUnary<15, SPR, DPR, true, "vcvt", ".f32.f64", fpround>;

// vldr and vstr need the alignment of a word, even for a double.
def : UnalignedAccess<[f64], 4>;

// A list is a run of registers: the field has the first above, and their number below.
defvar run = "((1 << Field{4-0}) - 1) << Field{8-5}";
def stored_doubles : ReadRegisters<DPR, 9, run>;
def loaded_doubles : WrittenRegisters<DPR, 9, run>;
class FloatStack<bits<12> op, string name, Operand registers, bit isLoad> : Stack<op, name, registers, isLoad, 8>, Requires<[HasVFP]> {
  bits<9> t; let Inst{15-0} = {t{8-5}, 0b101100, t{4-0}, 0};
}
def VPUSH : FloatStack<0xD2D, "vpush", stored_doubles, false>;
def VPOP : FloatStack<0xCBD, "vpop", loaded_doubles, true>;
def VPUSH_ALWAYS : Pseudo<(outs), (ins stored_doubles:$l), [(VPUSH $l, AL)]>;
def VPOP_ALWAYS : Pseudo<(outs), (ins loaded_doubles:$l), [(VPOP $l, AL)]>;

// The same at any address, for doubles or singles: upwards, upwards with $n moved, and downwards with $n moved.
defvar singles = "((1 << Field{5-0}) - 1) << Field{10-6}";
def stored_singles : ReadRegisters<SPR, 11, singles>;
def loaded_singles : WrittenRegisters<SPR, 11, singles>;
class FloatMultiple<bit isLoad, bit up, bit moves, Operand registers, int each>
    : Inst<!if(moves, (outs GPR:$moved), (outs)), (ins GPR:$n, registers:$t), !if(isLoad, "vldm", "vstm") # !if(up, "ia", "db"),
           "\t$n" # !if(moves, "!", "") # ", $t">, Requires<[HasVFP]>, Cycles<4>,
      Behaviour<[(set $end, (add $n, (bytes_of $t, !if(up, each, !sub(0, each))))), (set $at, !if(up, (i32 $n), (i32 $end))),
                 Words<isLoad, each>.Steps] # !if(moves, [(set $moved, $end)], [])> {
  bits<4> n; let Inst{27-23} = {0b110, !not(up), up}; let Inst{21-16} = {moves, isLoad, n};
  let Constraints = !if(moves, "$moved = $n", "");
  let mayLoad = isLoad; let mayStore = !not(isLoad);
}
foreach isLoad = [false, true] in foreach form = 0...2 in {
  defvar name = !if(isLoad, "VLDM", "VSTM") # ["IA", "IA_MOVING", "DB_MOVING"][form];
  def name # _D : FloatMultiple<isLoad, !lt(form, 2), !gt(form, 0), !if(isLoad, loaded_doubles, stored_doubles), 8> {
    bits<9> t; let Inst{22} = 0; let Inst{15-0} = {t{8-5}, 0b101100, t{4-0}, 0};
  }
  def name # _S : FloatMultiple<isLoad, !lt(form, 2), !gt(form, 0), !if(isLoad, loaded_singles, stored_singles), 4> {
    bits<11> t; let Inst{22} = t{6}; let Inst{15-0} = {t{10-7}, 0b101000, t{5-0}};
  }
}
