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

def word_offset : SignMagnitudeImmediate<i32, 8, zeros = 2>;
def base_word_offset : BasePlusOffset<word_offset>;
def word_label : SignMagnitudeLabel<8, zeros = 2, origin = 8>;
def double_literal : PoolEntry<8>;
def fcmp : Comparison<[When<SETOEQ, EQ>, When<SETUNE, NE>, When<SETOLT, MI>, When<SETUGE, PL>, When<SETOLE, LS>, When<SETUGT, HI>,
                       When<SETOGT, GT>, When<SETULE, LE>, When<SETOGE, GE>, When<SETULT, LT>, When<SETUO, VS>, When<SETO, VC>]>;

// A register's number is four bits and one more: the highest for a double, the lowest for a single.
class Float<RegisterClass D, bit double, dag outs_, dag ins_, string name, string operands, list<dag> pattern = []>
    : Inst<outs_, ins_, name, operands, pattern> {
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
class FloatBinary<bits<3> op, bit op6, RegisterClass C, string name, string types, SDNode node>
    : FloatData<op, op6, C, C, !eq(C, DPR), (outs C:$d), (ins C:$n), name, types # "\t$d, $n, $m", [(set C:$d, (node C:$n, C:$m))]> {
  bits<5> n; let Inst{7} = !if(!eq(C, DPR), n{4}, n{0}); let Inst{19-16} = !if(!eq(C, DPR), n{3-0}, n{4-1});
}
class FloatUnary<bits<5> op, RegisterClass D, RegisterClass M, bit double, string name, string types, SDPatternOperator node = null_frag>
    : FloatData<7, 1, D, M, double, (outs D:$d), (ins), name, types # "\t$d, $m", [(set D:$d, (node M:$m))]> {
  let Inst{19-16} = op{4-1}; let Inst{7} = op{0};
}
class FloatAccess<bit isLoad, RegisterClass C, dag address, string text>
    : Float<C, !eq(C, DPR), !if(isLoad, (outs C:$d), (outs)), !con(!if(isLoad, (ins), (ins C:$d)), address),
            !if(isLoad, "vldr", "vstr"), "\t$d, " # text> {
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
def VMOVDRR : MoveTwo<0, (outs DPR:$m), (ins GPR:$t, GPR:$u), "\t$m, $t, $u">;
def VMOVRRD : MoveTwo<1, (outs GPR:$t, GPR:$u), (ins DPR:$m), "\t$t, $u, $m">;
def : Pat<(f64 (build_pair i32:$t, i32:$u)), (VMOVDRR $t, $u)>;
def : Pat<(i32 (extract_element f64:$m, 0)), (VMOVRS (EXTRACT_SUBREG $m, ssub0))>;
def : Pat<(i32 (extract_element f64:$m, 1)), (VMOVRS (EXTRACT_SUBREG $m, ssub1))>;
def VMRS : Inst<(outs), (ins), "vmrs", "\tAPSR_nzcv, fpscr">, Requires<[HasVFP]> { let Inst{27-0} = 0xEF1FA10; let Defs = [CPSR]; }

multiclass Precision<RegisterClass C, ValueType T> {
  defvar double = !eq(C, DPR);
  defvar type = "." # !cast<string>(T);
  def ADD : FloatBinary<3, 0, C, "vadd", type, fadd>;
  def SUB : FloatBinary<3, 1, C, "vsub", type, fsub>;
  def MUL : FloatBinary<2, 0, C, "vmul", type, fmul>;
  def DIV : FloatBinary<4, 0, C, "vdiv", type, fdiv>;
  def MOV : FloatUnary<0, C, C, double, "vmov", type>;
  def ABS : FloatUnary<1, C, C, double, "vabs", type, fabs>;
  def NEG : FloatUnary<2, C, C, double, "vneg", type, fneg>;
  def SQRT : FloatUnary<3, C, C, double, "vsqrt", type, fsqrt>;
  def CMP : FloatData<7, 1, C, C, double, (outs), (ins C:$d), "vcmp", type # "\t$d, $m", []> { let Inst{19-16} = 4; let Inst{7} = 0; }
  def COMPARE : Pseudo<(outs), (ins C:$a, C:$b), [(!cast<Instruction>(NAME # "CMP") $a, $b, AL), (VMRS AL)], [(fcmp T:$a, T:$b)]>;
  let isMoveReg = true, hasSideEffects = false in
    def MOVE : Pseudo<(outs C:$d), (ins C:$m), [(!cast<Instruction>(NAME # "MOV") $d, $m, AL)]>;

  // A conversion has its integer in a single register.
  foreach signed = [0, 1] in {
    defvar integer = !if(signed, ".s32", ".u32");
    def FROM # signed : FloatUnary<!add(16, signed), C, SPR, double, "vcvt", type # integer>;
    def TO # signed : FloatUnary<!add(25, signed, signed), SPR, C, double, "vcvt", integer # type>;
    def : Pat<(T ([uint_to_fp, sint_to_fp][signed] i32:$m)), (!cast<Instruction>(NAME # "FROM" # signed) (VMOVSR $m))>;
    def : Pat<(i32 ([fp_to_uint, fp_to_sint][signed] T:$m)), (VMOVRS (!cast<Instruction>(NAME # "TO" # signed) $m))>;
  }

  def LDR : FloatAccess<true, C, (ins GPR:$n, word_offset:$i), "[$n, #$i]">;
  def STR : FloatAccess<false, C, (ins GPR:$n, word_offset:$i), "[$n, #$i]">;
  let n = 15, isReMaterializable = true in def LDRpc : FloatAccess<true, C, (ins word_label:$i), "$i">;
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
class FloatStack<bits<12> op, string name, Operand registers> : Inst<(outs), (ins registers:$l), name, "\t$l">, Requires<[HasVFP]> {
  bits<9> l; let Inst{27-0} = {op, l{8-5}, 0b101100, l{4-0}, 0}; let Defs = [SP]; let Uses = [SP];
}
let mayStore = true in def VPUSH : FloatStack<0xD2D, "vpush", stored_doubles>;
let mayLoad = true in def VPOP : FloatStack<0xCBD, "vpop", loaded_doubles>;
def VPUSH_ALWAYS : Pseudo<(outs), (ins stored_doubles:$l), [(VPUSH $l, AL)]>;
def VPOP_ALWAYS : Pseudo<(outs), (ins loaded_doubles:$l), [(VPOP $l, AL)]>;
