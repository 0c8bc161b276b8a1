// The integer instructions. Each has a condition in its top four bits, and after its mnemonic.

class Inst<dag outs_, dag ins_, string mnemonic, string operands, list<dag> pattern = []> : Instruction, KeepsFlags {
  let OutOperandList = outs_;
  let InOperandList = !con(ins_, (ins pred:$p));
  let AsmString = mnemonic # "${p}" # operands;
  let Pattern = pattern;
  let hasSideEffects = false;
  bits<4> p;
  bits<32> Inst;
  let Inst{31-28} = p;
}
class Pseudo<dag outs_, dag ins_, list<dag> steps, list<dag> pattern = []> : Instruction, KeepsFlags, Steps<steps> {
  let OutOperandList = outs_;
  let InOperandList = ins_;
  let Pattern = pattern;
}

// Data processing. An instruction may lack the result $d or the first operand $n, and sets the flags if `s`.
// `result` comes from $n and from $x, which is the `value` of the second operand. Arithmetic gives a
// carry and an overflow of its own, and logic takes the `carry` of the shifter.
class Data<bits<4> op, string name, dag result, bit s, bit hasD, bit hasN, dag second, string text, dag value, dag carry>
    : Inst<!if(hasD, (outs GPR:$d), (outs)), !con(!if(hasN, (ins GPR:$n), (ins)), second),
           name # !if(!and(s, hasD), "s", ""), "\t" # !if(hasD, "$d, ", "") # !if(hasN, "$n, ", "") # text>, Behaviour<?> {
  defvar carries = !cond(!eq(!getdagop(result), sum): !setdagop(result, sum_flags),
                         !eq(!getdagop(result), difference): !setdagop(result, difference_flags), true: (set CF, carry));
  let Behaviour = [(set $x, value), (set $r, result)] # !if(s, [carries, (result_flags $r)], []) # !if(hasD, [(set $d, $r)], []);
  bits<4> d;
  bits<4> n;
  let Inst{27-26} = 0;
  let Inst{24-20} = {op, s};
  let Inst{19-16} = !if(hasN, n, 0);
  let Inst{15-12} = !if(hasD, d, 0);
  let Defs = !if(s, [CPSR], []);
  let Uses = !if(!and(!ge(op, 5), !le(op, 7)), [CF], []); // adc, sbc and rsc
}

// The second operand is an immediate, a register, or a register shifted by an immediate or a register.
multiclass Forms<bits<4> op, string name, dag result, bit s, bit hasD = true, bit hasN = true> {
  def i : Data<op, name, result, s, hasD, hasN, (ins rotated:$i), "#$i", (i32 $i), (select (setugt $i, 255), (sign_of $i), CF)> {
    bits<12> i; let Inst{25} = 1; let Inst{11-0} = i;
    let isReMaterializable = !not(!or(hasN, s)); // mov and mvn
  }
  def r : Data<op, name, result, s, hasD, hasN, (ins GPR:$m), "$m", (i32 $m), (i1 CF)> {
    bits<4> m; let Inst{25} = 0; let Inst{11-0} = {0b00000000, m};
  }
  def si : Data<op, name, result, s, hasD, hasN, (ins GPR:$m, shift:$k, amount:$a), "$m, $k #$a",
                (shifted $m, $k, $a), (shifted_out $m, $k, $a)> {
    bits<4> m; bits<2> k; bits<5> a; let Inst{25} = 0; let Inst{11-0} = {a, k, 0, m};
  }
  def sr : Data<op, name, result, s, hasD, hasN, (ins GPR:$m, shift:$k, GPR:$a), "$m, $k $a",
                (shifted $m, $k, (and $a, 255)), (shifted_out $m, $k, (and $a, 255))>, Cycles<2> {
    bits<4> m; bits<2> k; bits<4> a; let Inst{25} = 0; let Inst{11-0} = {a, 0, k, 1, m};
  }
  def so : Data<op, name, result, s, hasD, hasN, (ins GPR:$m, odd_shift:$k), "$m, $k",
                (choose $k, LSR32, (i32 0), ASR32, (sra $m, 31), RRX, (concat CF, (slice $m, 31, 1))),
                (choose $k, RRX, (bit_at $m, 0), (sign_of $m))> {
    bits<4> m; bits<2> k; let Inst{25} = 0; let Inst{11-0} = {0b00000, k, 0, m}; let Uses = [CF];
  }
}

// The forms with and without S. A comparison of the result with zero is dropped for the one with S.
multiclass Operation<bits<4> op, string name, dag result, bit hasN = true> {
  defm "" : Forms<op, name, result, false, true, hasN>;
  defm S : Forms<op, name, result, true, true, hasN>, SetsFlags<[(cmp_result $d, 0)]>;
  foreach form = ["i", "r", "si", "sr"] in
    def : FlagTwin<!cast<Instruction>(NAME # form), !cast<Instruction>(NAME # "S" # form)>;
}
defm AND : Operation<0, "and", (and $n, $x)>;
defm EOR : Operation<1, "eor", (xor $n, $x)>;
defm SUB : Operation<2, "sub", (difference $n, $x, 0)>;
defm RSB : Operation<3, "rsb", (difference $x, $n, 0)>;
defm ADD : Operation<4, "add", (sum $n, $x, 0)>;
defm ADC : Operation<5, "adc", (sum $n, $x, CF)>;
defm SBC : Operation<6, "sbc", (difference $n, $x, (not CF))>;
defm RSC : Operation<7, "rsc", (difference $x, $n, (not CF))>;
defm TST : Forms<8, "tst", (and $n, $x), true, hasD = false>;
defm TEQ : Forms<9, "teq", (xor $n, $x), true, hasD = false>;
defm CMP : Forms<10, "cmp", (difference $n, $x, 0), true, hasD = false>;
defm CMN : Forms<11, "cmn", (sum $n, $x, 0), true, hasD = false>;
defm ORR : Operation<12, "orr", (or $n, $x)>;
defm MOV : Operation<13, "mov", (i32 $x), hasN = false>;
defm BIC : Operation<14, "bic", (and $n, (not $x))>;
defm MVN : Operation<15, "mvn", (not $x), hasN = false>;

defvar shifts = [[shl, LSL], [srl, LSR], [sra, ASR], [rotr, ROR]];

// Selects the forms of an instruction for a node. A reversed one needs no form for two plain registers.
multiclass Select<SDPatternOperator node, string name, bit withPlain = true, bit withShifts = true> {
  def : Pat<(node i32:$n, rotated:$i), (!cast<Instruction>(name # "i") $n, $i)>;
  if withPlain then def : Pat<(node i32:$n, i32:$m), (!cast<Instruction>(name # "r") $n, $m)>;
  if withShifts then foreach k = shifts in {
    def : Pat<(node i32:$n, (k[0] i32:$m, amount:$a)), (!cast<Instruction>(name # "si") $n, $m, k[1], $a)>;
    def : Pat<(node i32:$n, (k[0] i32:$m, i32:$a)), (!cast<Instruction>(name # "sr") $n, $m, k[1], $a)>;
  }
}
class Binary<dag tree> : PatFrag<(ops node:$a, node:$b), tree>;
defm : Select<and, "AND">;
defm : Select<xor, "EOR">;
defm : Select<or, "ORR">;
defm : Select<add, "ADD">;
defm : Select<sub, "SUB">;
defm : Select<cmp, "CMP">;
defm : Select<Binary<(and node:$a, (not node:$b))>, "BIC">;
defm : Select<Binary<(sub node:$b, node:$a)>, "RSB", withPlain = false>;
defm : Select<Binary<(subc node:$b, node:$a)>, "RSBS", withPlain = false, withShifts = false>;
defm : Select<Binary<(sube node:$b, node:$a)>, "RSCS", withPlain = false, withShifts = false>;
defm : Select<Binary<(cmp_result (and node:$a, node:$b), 0)>, "TST", withShifts = false>;
defm : Select<addc, "ADDS", withShifts = false>;
defm : Select<adde, "ADCS", withShifts = false>;
defm : Select<subc, "SUBS", withShifts = false>;
defm : Select<sube, "SBCS", withShifts = false>;
defm : Select<cmp_upper, "SBCS", withShifts = false>;

// These are for the constants that the patterns above do not take.
let AddedComplexity = -1 in {
  def : Pat<(add i32:$n, negated:$i), (SUBi $n, negated:$i)>;
  def : Pat<(cmp i32:$n, negated:$i), (CMNi $n, negated:$i)>;
  def : Pat<(and i32:$n, inverted:$i), (BICi $n, inverted:$i)>;
}
def : Pat<(not i32:$m), (MVNr $m)>;
foreach k = shifts in {
  def : Pat<(k[0] i32:$m, amount:$a), (MOVsi $m, k[1], $a)>;
  def : Pat<(k[0] i32:$m, i32:$a), (MOVsr $m, k[1], $a)>;
}
foreach s = ["", "S"] in {
  defvar start = "${k}" # !tolower(s) # "${p}\t$d, $m, ";
  def : InstAlias<start # "#$a", (!cast<Instruction>("MOV" # s # "si") GPR:$d, GPR:$m, shift:$k, amount:$a, pred:$p)>;
  def : InstAlias<start # "$a", (!cast<Instruction>("MOV" # s # "sr") GPR:$d, GPR:$m, shift:$k, GPR:$a, pred:$p)>;
  def : InstAlias<"rrx" # !tolower(s) # "${p}\t$d, $m", (!cast<Instruction>("MOV" # s # "so") GPR:$d, GPR:$m, RRX, pred:$p)>;
}
let isMoveReg = true, hasSideEffects = false in def MOVE : Pseudo<(outs GPR:$d), (ins GPR:$m), [(MOVr $d, $m, AL)]>;

// Constants: one instruction if possible, else two halves or a word of the literal pool.
class Half<bit top, dag ins_, string name> : Inst<(outs GPR:$d), ins_, name, "\t$d, #$i"> {
  bits<4> d; bits<16> i; let Inst{27-0} = {0b00110, top, 0b00, i{15-12}, d, i{11-0}};
}
let Constraints = "$d = $old" in def MOVT : Half<1, (ins GPR:$old, uimm16:$i), "movt">,
  Behaviour<[(set $d, (or (shl $i, 16), (and $old, 0xFFFF)))]>;
let isReMaterializable = true in {
  def MOVW : Half<0, (ins uimm16:$i), "movw">, Behaviour<[(set $d, $i)]>;
  def MOV32 : Pseudo<(outs GPR:$d), (ins word:$v), [(MOVW $d, (lower $v), AL), (MOVT $d, $d, (upper $v), AL)]>;
  def LDRpc : Inst<(outs GPR:$t), (ins label12:$l), "ldr", "\t$t, $l">, Behaviour<[(set $t, (load $l))]>, Cycles<2> {
    bits<4> t; bits<13> l; let Inst{27-0} = {0b0101, l{12}, 0b0011111, t, l{11-0}};
  }
}
let AddedComplexity = 1 in def : Pat<(i32 rotated:$i), (MOVi $i)>;
def : Pat<(i32 inverted:$i), (MVNi inverted:$i)>;
def : Pat<(i32 uimm16:$i), (MOVW $i)>, Requires<[UsesMovt]>;
foreach leaf = [imm, tglobaladdr] in {
  def : Pat<(i32 leaf:$v), (MOV32 $v)>, Requires<[UsesMovt]>;
  def : Pat<(i32 leaf:$v), (LDRpc (literal $v))>, Requires<[AvoidsMovt]>;
}
def : InstAlias<"ldr${p}\t$d, =$i", (MOVi GPR:$d, rotated:$i, pred:$p), 0>;

// Multiplication and division. A long product has its low word in $a.
class Multiply<bits<8> op, bits<4> low, dag outs_, dag ins_, string name, string text, list<dag> pattern = []>
    : Inst<outs_, !con((ins GPR:$n, GPR:$m), ins_), name, "\t" # text, pattern>, Cycles<3> {
  bits<4> d; bits<4> a; bits<4> m; bits<4> n; let Inst{27-0} = {op, d, a, m, low, n};
}
class Product<bits<8> op, bits<4> low, bits<4> unused, string name, SDNode node>
    : Multiply<op, low, (outs GPR:$d), (ins), name, "$d, $n, $m", [(set i32:$d, (node i32:$n, i32:$m))]> { let a = unused; }
class Accumulate<bits<8> op, string name, SDNode node>
    : Multiply<op, 9, (outs GPR:$d), (ins GPR:$a), name, "$d, $n, $m, $a", [(set i32:$d, (node i32:$a, (mul i32:$n, i32:$m)))]>;
def MUL : Product<0x00, 9, 0, "mul", mul>;
def SMMUL : Product<0x75, 1, 15, "smmul", mulhs>;
let Predicates = [HasDivide], Cycles = 12, CyclesIfTaken = 12 in {
  def SDIV : Product<0x71, 1, 15, "sdiv", sdiv>, Behaviour<[(set $d, (select (seteq $m, 0), 0, (sdiv $n, $m)))]>;
  def UDIV : Product<0x73, 1, 15, "udiv", udiv>, Behaviour<[(set $d, (select (seteq $m, 0), 0, (udiv $n, $m)))]>;
}
def MLA : Accumulate<0x02, "mla", add>;
def MLS : Accumulate<0x06, "mls", sub>;
def UMULL : Multiply<0x08, 9, (outs GPR:$d, GPR:$a), (ins), "umull", "$a, $d, $n, $m", [(set i32:$d, (mulhu i32:$n, i32:$m))]>,
            Behaviour<[(set (concat $d, $a), (long_product_u $n, $m))]>;
def SMULL : Multiply<0x0C, 9, (outs GPR:$d, GPR:$a), (ins), "smull", "$a, $d, $n, $m">,
            Behaviour<[(set (concat $d, $a), (long_product_s $n, $m))]>;

class Unary<bits<12> high, bits<8> low, string name, dag tree>
    : Inst<(outs GPR:$d), (ins GPR:$m), name, "\t$d, $m", [(set i32:$d, tree)]> {
  bits<4> d; bits<4> m; let Inst{27-0} = {high, d, low, m};
}
def CLZ : Unary<0x16F, 0xF1, "clz", (ctlz i32:$m)>;
def REV : Unary<0x6BF, 0xF3, "rev", (bswap i32:$m)>;
def RBIT : Unary<0x6FF, 0xF3, "rbit", (bitreverse i32:$m)>;
def SXTB : Unary<0x6AF, 0x07, "sxtb", (sext_inreg i32:$m, i8)>;
def SXTH : Unary<0x6BF, 0x07, "sxth", (sext_inreg i32:$m, i16)>;
def UXTH : Unary<0x6FF, 0x07, "uxth", (and i32:$m, 0xFFFF)>;
def : Pat<(cttz i32:$m), (CLZ (RBIT $m))>;

// Loads and stores. The address is used as it is ("offset"), or also written back ("pre"), or the
// `distance` is added only after the access ("post"). `transfer` does the access, at $at.
defvar modes = ["offset", "pre", "post"];
class Addressed<bit isLoad, string name, string mode, dag outs_, dag ins_, dag offset, string text, dag distance, dag transfer>
    : Inst<!con(outs_, !if(!eq(mode, "offset"), (outs), (outs GPR:$moved))), !con(ins_, (ins GPR:$n), offset), name,
           "\t$t, [$n" # !if(!eq(mode, "post"), "], " # text, ", " # text # "]") # !if(!eq(mode, "pre"), "!", "")>,
      Cycles<!if(isLoad, 2, 1)>,
      Behaviour<[(set $at, !if(!eq(mode, "post"), (i32 $n), (add $n, distance))), transfer] #
                !if(!eq(mode, "offset"), [], [(set $moved, (add $n, distance))])> {
  bits<4> t; bits<4> n;
  let Inst{24} = !ne(mode, "post"); let Inst{21} = !eq(mode, "pre"); let Inst{20-12} = {isLoad, n, t};
  let Constraints = !if(!eq(mode, "offset"), "", "$moved = $n");
  let mayLoad = isLoad; let mayStore = !not(isLoad);
}
class Access<bit isLoad, string name, PatFrag access, string mode, dag offset, string text, dag distance>
    : Addressed<isLoad, name, mode, !if(isLoad, (outs GPR:$t), (outs)), !if(isLoad, (ins), (ins GPR:$t)), offset, text, distance,
                !if(isLoad, (set $t, (access $at)), (access $t, $at))>;
multiclass SelectAccess<bit isLoad, PatFrag access, dag address, dag operands, string name> {
  defvar to = !cast<Instruction>(name);
  def : Pat<!if(isLoad, (i32 (access address)), (access i32:$t, address)),
            !con(!if(isLoad, (to), (to $t)), !setdagop(operands, to))>;
}
multiclass Addresses<bit isLoad, string name, PatFrag access, Operand offset> {
  defvar leaf = !cast<ImmLeaf>(offset);
  defvar address = !cast<ComplexPattern>("base_" # offset);
  defm : SelectAccess<isLoad, access, (i32 address:$a), (ops $a), NAME # "offset">;
  defm : SelectAccess<isLoad, access, (pre_inc i32:$n, leaf:$i), (ops $n, $i), NAME # "pre">;
  defm : SelectAccess<isLoad, access, (post_inc i32:$n, leaf:$i), (ops $n, $i), NAME # "post">;
  defm : SelectAccess<isLoad, access, (indexed i32:$n, i32:$m), (ops $n, $m), NAME # "offset_r">;
  def : InstAlias<name # "${p}\t$t, [$n]", (!cast<Instruction>(NAME # "offset") GPR:$t, GPR:$n, 0, pred:$p)>;
}

multiclass WordAccess<bit isLoad, bit isByte, string name, PatFrag access> {
  foreach mode = modes in {
    def mode : Access<isLoad, name, access, mode, (ins offset12:$i), "#$i", (i32 $i)> {
      bits<13> i; let Inst{27-25} = 2; let Inst{23-22} = {i{12}, isByte}; let Inst{11-0} = i{11-0};
    }
    def mode # _r : Access<isLoad, name, access, mode, (ins direction:$u, GPR:$m), "$u$m", (directed $u, $m)> {
      bit u; bits<4> m; let Inst{27-25} = 3; let Inst{23-22} = {u, isByte}; let Inst{11-0} = {0b00000000, m};
    }
    def mode # _si : Access<isLoad, name, access, mode, (ins direction:$u, GPR:$m, shift:$k, amount:$a), "$u$m, $k #$a",
                            (directed $u, (shifted $m, $k, $a))> {
      bit u; bits<4> m; bits<2> k; bits<5> a; let Inst{27-25} = 3; let Inst{23-22} = {u, isByte}; let Inst{11-0} = {a, k, 0, m};
    }
  }
  defm "" : Addresses<isLoad, name, access, offset12>;
  defm : SelectAccess<isLoad, access, (add i32:$n, (shl i32:$m, amount:$a)), (ops $n, $m, LSL, $a), NAME # "offset_si">;
}
multiclass NarrowAccess<bit isLoad, bits<4> op, string name, PatFrag access> {
  foreach mode = modes in {
    def mode : Access<isLoad, name, access, mode, (ins offset8:$i), "#$i", (i32 $i)> {
      bits<9> i; let Inst{27-25} = 0; let Inst{23-22} = {i{8}, 1}; let Inst{11-0} = {i{7-4}, op, i{3-0}};
    }
    def mode # _r : Access<isLoad, name, access, mode, (ins direction:$u, GPR:$m), "$u$m", (directed $u, $m)> {
      bit u; bits<4> m; let Inst{27-25} = 0; let Inst{23-22} = {u, 0}; let Inst{11-0} = {0b0000, op, m};
    }
  }
  defm "" : Addresses<isLoad, name, access, offset8>;
}
defm LDR : WordAccess<true, false, "ldr", load>;
defm STR : WordAccess<false, false, "str", store>;
defm LDRB : WordAccess<true, true, "ldrb", zextloadi8>;
defm STRB : WordAccess<false, true, "strb", truncstorei8>;
defm LDRH : NarrowAccess<true, 0xB, "ldrh", zextloadi16>;
defm STRH : NarrowAccess<false, 0xB, "strh", truncstorei16>;
defm LDRSB : NarrowAccess<true, 0xD, "ldrsb", sextloadi8>;
defm LDRSH : NarrowAccess<true, 0xF, "ldrsh", sextloadi16>;
def : UnalignedAccess<[i16, i32]>, Requires<[AllowsUnaligned]>;

// Assemblers encode a list of one register as a plain load or store. Of two that fit, the first name wins.
class Stack<bits<12> op, string name, Operand registers, bit isLoad, int each = 4>
    : Inst<(outs), (ins registers:$t), name, "\t$t">, Cycles<4, 6>,
      Behaviour<!if(isLoad, [(set $at, SP), (set SP, (add SP, (bytes_of $t, each))), Words<true, each>.Steps],
                            [(set $at, (sub SP, (bytes_of $t, each))), Words<false, each>.Steps, (set SP, $at)])> {
  let Inst{27-16} = op; let Defs = [SP]; let Uses = [SP];
  let mayLoad = isLoad; let mayStore = !not(isLoad);
}
def PUSHn : Stack<0x92D, "push", stored, false> { bits<16> t; let Inst{15-0} = t; }
def POPn : Stack<0x8BD, "pop", loaded, true> { bits<16> t; let Inst{15-0} = t; }
def PUSH1 : Stack<0x52D, "push", one_stored, false> { bits<4> t; let Inst{15-12} = t; let Inst{11-0} = 4; }
def POP1 : Stack<0x49D, "pop", one_loaded, true> { bits<4> t; let Inst{15-12} = t; let Inst{11-0} = 4; }
def : CyclesOf<[PUSH1, POP1], 2, 4>;
def PUSH_ALWAYS : Pseudo<(outs), (ins stored:$l), [(PUSHn $l, AL)]>;
def POP_ALWAYS : Pseudo<(outs), (ins loaded:$l), [(POPn $l, AL)]>;
def Pushing : PushAndPop<PUSH_ALWAYS, POP_ALWAYS> { let ProgramCounter = PC; }

// Branches and calls.
class Branch<bit link, string name> : Inst<(outs), (ins target:$t), name, "\t$t">,
                                      Behaviour<[!if(link, (call $t), (br $t))]>, Cycles<1, 3> {
  bits<26> t; let Inst{27-0} = {0b101, link, t{25-2}};
}
class Exchange<bit link, string name> : Inst<(outs), (ins GPR:$m), name, "\t$m">,
                                        Behaviour<[!if(link, (call $m), (brind $m))]>, Cycles<1, 3> {
  bits<4> m; let Inst{27-0} = {0b0001001011111111111100, link, 1, m};
}
class Unconditional<bits<32> word, string text, dag pattern> : Instruction, KeepsFlags {
  let OutOperandList = (outs); let InOperandList = (ins); let AsmString = text; let Pattern = [pattern];
  bits<32> Inst = word;
}
let hasSideEffects = true in {
  def B : Branch<0, "b">;
  def BX : Exchange<0, "bx">;
  let Defs = [LR, CPSR] in {
    def BL : Branch<1, "bl">;
    def BLX : Exchange<1, "blx">;
  }
  def SVC : Inst<(outs), (ins uimm24:$i), "svc", "\t#$i">, Behaviour<[(system_call)]> {
    bits<24> i; let Inst{27-0} = {0b1111, i};
  }
  def UDF : Unconditional<0xE7F000F0, "udf\t#0", (trap)>;
  def DMB : Unconditional<0xF57FF05B, "dmb\tish", (atomic_fence)>;
  def NOP : Inst<(outs), (ins), "nop", "">, Behaviour<[]> { let Inst{27-0} = 0x320F000; }
}
def : Pat<(br bb:$t), (B $t)>;
def JUMP : Pseudo<(outs), (ins GPR:$m), [(BX $m, AL)], [(brind i32:$m)]>;
def : Pat<(call tglobaladdr:$t), (BL $t)>;
def : Pat<(call i32:$m), (BLX $m)>;
def RETURN : Pseudo<(outs), (ins pred:$p), [(BX LR, $p)], [(return)]>;
def TAIL_CALL : Pseudo<(outs), (ins target:$t), [(B $t, AL)], [(tailcall tglobaladdr:$t)]>;
def TAIL_CALLr : Pseudo<(outs), (ins Scratch:$m), [(BX $m, AL)], [(tailcall i32:$m)]>;

// With S and pc as its result, a subtraction also restores the status from before an exception.
foreach n = [0, 4] in def RETURN_FROM_ # n : Pseudo<(outs), (ins), [(SUBSi PC, LR, n, AL)]>;

// A thread-local variable lies at a distance, which the linker knows, from a register of coprocessor 15.
def tpoff : Relocation<"", "(tpoff)", "Imm">;
def TPIDRURO : Register<"tpidruro">;
def MRC_THREAD : Inst<(outs GPR:$t), (ins), "mrc", "\tp15, #0, $t, c13, c0, #3", [(set i32:$t, (thread_pointer))]>,
                 Behaviour<[(set $t, TPIDRURO)]> {
  bits<4> t; let Inst{27-16} = 0xE1D; let Inst{15-12} = t; let Inst{11-0} = 0xF70;
}
def : Pat<(i32 (thread_address tglobaladdr:$s)), (ADDr (MRC_THREAD), (LDRpc (literal (tpoff $s))))>;

// What reads the flags. A choice is a move that runs only if its condition holds.
def condition : EnumOperand<Cond>;
let Uses = [CPSR] in {
  def BRANCH_IF : Pseudo<(outs), (ins target:$t, condition:$c), [(B $t, $c)]>;
  let Constraints = "$d = $other" in {
    def MOVE_IFr : Pseudo<(outs GPR:$d), (ins GPR:$other, GPR:$m, condition:$c), [(MOVr $d, $m, $c)]>;
    def MOVE_IFi : Pseudo<(outs GPR:$d), (ins GPR:$other, rotated:$i, condition:$c), [(MOVi $d, $i, $c)]>;
    def MOVE_IFn : Pseudo<(outs GPR:$d), (ins GPR:$other, rotated:$i, condition:$c), [(MVNi $d, $i, $c)]>;
  }
}
foreach c = conditions in {
  def : Pat<(brcond c, bb:$t), (BRANCH_IF $t, c)>;
  def : Pat<(select c, i32:$x, i32:$y), (MOVE_IFr $y, $x, c)>;
  def : Pat<(select c, rotated:$x, i32:$y), (MOVE_IFi $y, $x, c)>;
  def : Pat<(select c, i32:$x, rotated:$y), (MOVE_IFi $x, $y, conditions[!xor(c.Value, 1)])>;
  def : Pat<(select c, inverted:$x, i32:$y), (MOVE_IFn $y, inverted:$x, c)>;
  def : Pat<(i32 (zext c)), (MOVE_IFi (MOVi 0), 1, c)>;
}
