// Integer instructions that the compiler does not need. ARMPatterns.td chooses some, and people write the others.

//
// Fields and bytes.
//

def UXTB : Unary<0x6EF, 0x07, "uxtb", (null_frag)>, Behaviour<[(set $d, (and $m, 0xFF))]>;
def REV16 : Unary<0x6BF, 0xFB, "rev16", (null_frag)>, Behaviour<[(set $d, (rotr (bswap $m), 16))]>;
def REVSH : Unary<0x6FF, 0xFB, "revsh", (null_frag)>, Behaviour<[(set $d, (sra (bswap $m), 16))]>;
def UXTB16 : Unary<0x6CF, 0x07, "uxtb16", (null_frag)>, Behaviour<[(set $d, (and $m, 0x00FF00FF))]>;

// Most media instructions have their registers in the same places.
class Media<bits<8> op, dag ins_, string name, string text, dag value>
    : Inst<(outs GPR:$d), ins_, name, "\t$d, " # text>, Behaviour<[(set $d, value)]> {
  bits<4> d; bits<4> n; bits<4> m;
  let Inst{27-12} = {op, n, d}; let Inst{3-0} = m;
}

// An extension may rotate its operand first, and may add the result to $n.
def rotation : EncodedImmediate<i32, 2, "8 * Field"> { let Condition = "Field != 0"; }
class Extend<bits<8> op, dag ins_, string name, string text, dag value> : Media<op, ins_, name, text, value> {
  bits<2> r; let Inst{11-4} = {r, 0b000111};
}
multiclass Extensions<bits<8> op, string sign, string size, SDNode extend, int high> {
  defvar ofRotated = (extend (slice (rotr $m, $r), high, 0));
  let n = 15 in def ror : Extend<op, (ins GPR:$m, rotation:$r), sign # "xt" # size, "$m, ror #$r", ofRotated>;
  def Aror : Extend<op, (ins NoPC:$n, GPR:$m, rotation:$r), sign # "xta" # size, "$n, $m, ror #$r", (add $n, ofRotated)>;
  let r = 0 in def A : Extend<op, (ins NoPC:$n, GPR:$m), sign # "xta" # size, "$n, $m", (add $n, (extend (slice $m, high, 0)))>;
}
defm SXTB : Extensions<0x6A, "s", "b", sext, 7>;
defm SXTH : Extensions<0x6B, "s", "h", sext, 15>;
defm UXTB : Extensions<0x6E, "u", "b", zext, 7>;
defm UXTH : Extensions<0x6F, "u", "h", zext, 15>;
let n = 15 in def UXTB16ror : Extend<0x6C, (ins GPR:$m, rotation:$r), "uxtb16", "$m, ror #$r", (and (rotr $m, $r), 0x00FF00FF)>;

def uimm5 : UnsignedImmediate<i32, 5>;
def width : EncodedImmediate<i32, 5, "Field + 1">;
class BitField<bits<7> op, bits<3> low, dag ins_, string name, string text, dag value>
    : Inst<(outs GPR:$d), ins_, name, "\t$d, " # text>, Behaviour<[(set $d, value)]> {
  bits<4> d; bits<5> w; bits<5> l; bits<4> m; let Inst{27-0} = {op, w, d, l, low, m};
}
class Extract<bits<7> op, string name, SDNode right>
    : BitField<op, 5, (ins GPR:$m, uimm5:$l, width:$w), name, "$m, #$l, #$w", (right (shl $m, (sub (sub 32, $l), $w)), (sub 32, $w))>;
def SBFX : Extract<0x3D, "sbfx", sra>;
def UBFX : Extract<0x3F, "ubfx", srl>;

// An insertion is written with its width but holds its highest bit, so each lowest bit has an operand of its own.
foreach lowest = 0...31 in {
  def width_from # lowest : EncodedImmediate<i32, 5, "Field + 1 - " # lowest> { let Condition = "Imm > 0"; }
  defvar size = !cast<Operand>("width_from" # lowest);
  defvar mask = (shl (srl (i32 -1), (sub 32, $w)), lowest);
  let l = lowest, Constraints = "$d = $old" in {
    def BFI # lowest : BitField<0x3E, 1, (ins GPR:$old, NoPC:$m, size:$w), "bfi", "$m, #" # lowest # ", #$w",
                                (or (and $old, (not mask)), (and (shl $m, lowest), mask))>;
    let m = 15 in
      def BFC # lowest : BitField<0x3E, 1, (ins GPR:$old, size:$w), "bfc", "#" # lowest # ", #$w", (and $old, (not mask))>;
  }
}

// One half of $n, and the other half of the shifted $m.
class Pack<bit top, dag shift_, string name, string text, dag value> : Media<0x68, !con((ins GPR:$n, GPR:$m), shift_), name, text, value> {
  bits<5> a; let Inst{11-4} = {a, top, 0b01};
}
let a = 0 in def PKHBT : Pack<0, (ins), "pkhbt", "$n, $m", (concat (slice $m, 31, 16), (slice $n, 15, 0))>;
def PKHBTsi : Pack<0, (ins amount:$a), "pkhbt", "$n, $m, lsl #$a", (concat (slice (shl $m, $a), 31, 16), (slice $n, 15, 0))>;
def PKHTBsi : Pack<1, (ins amount:$a), "pkhtb", "$n, $m, asr #$a", (concat (slice $n, 31, 16), (slice (sra $m, $a), 15, 0))>;

//
// Saturation. The flag Q, which records that a result was cut, is not described.
//

def clamp : BehaviourFrag<(ops node:$x, node:$least, node:$most), [(smin (smax $x, $least), $most)]>;
class Saturate<bit unsigned, dag shift_, string text, dag x>
    : BitField<!if(unsigned, 0x37, 0x35), ?, !con(!if(unsigned, (ins uimm5:$w), (ins width:$w)), (ins GPR:$m), shift_),
               !if(unsigned, "usat", "ssat"), "#$w, $m" # text,
               !if(unsigned, (clamp x, 0, (not (shl (i32 -1), $w))),
                             (clamp x, (shl (i32 -1), (sub $w, 1)), (not (shl (i32 -1), (sub $w, 1)))))>;
foreach u = [0, 1] in {
  defvar name = !if(u, "USAT", "SSAT");
  def name : Saturate<u, (ins), "", (i32 $m)> { let l = 0; let Inst{6-4} = 1; }
  def name # "lsl" : Saturate<u, (ins amount:$l), ", lsl #$l", (shl $m, $l)> { let Inst{6-4} = 1; }
  def name # "asr" : Saturate<u, (ins amount:$l), ", asr #$l", (sra $m, $l)> { let Inst{6-4} = 5; }
}

// The sum or the difference of each lane of `size` bits.
class Lanes<SDNode node, int size, bit unsigned> {
  defvar extend = !if(unsigned, zext, sext);
  defvar least = !if(unsigned, 0, !shl(-1, !sub(size, 1)));
  defvar most = !add(least, !shl(1, size), -1);
  dag Value = !foldl((concat), !range(31, 0, !sub(0, size)), lanes, top, !con(lanes,
      (concat (slice (clamp (i64 (node (extend (slice $n, top, !sub(top, !sub(size, 1)))), (extend (slice $m, top, !sub(top, !sub(size, 1)))))),
                            least, most), !sub(size, 1), 0))));
}
foreach u = [0, 1] in foreach size = [8, 16] in foreach node = [add, sub] in
  def !toupper(!if(u, "uq", "q") # node # size)
      : Media<!if(u, 0x66, 0x62), (ins GPR:$n, GPR:$m), !if(u, "uq", "q") # node # size, "$n, $m", Lanes<node, size, u>.Value> {
    let Inst{11-4} = {0b1111, !eq(size, 8), !eq(node, sub), !eq(node, sub), 1};
  }
class SaturatingWord<bits<8> op, string name, SDNode node>
    : Media<op, (ins GPR:$m, GPR:$n), name, "$m, $n", (trunc (clamp (i64 (node (sext $m), (sext $n))), -2147483648, 0x7FFFFFFF))> {
  let Inst{11-4} = 5;
}
def QADD : SaturatingWord<0x10, "qadd", add>;
def QSUB : SaturatingWord<0x12, "qsub", sub>;

//
// More products.
//

class LongAccumulate<bits<8> op, bits<4> low, string name, dag total>
    : Multiply<op, low, (outs GPR:$d, GPR:$a), (ins GPR:$high, GPR:$low), name, "$a, $d, $n, $m">,
      Behaviour<[(set (concat $d, $a), total)]> { let Constraints = "$d = $high, $a = $low"; }
def UMLAL : LongAccumulate<0x0A, 9, "umlal", (add (concat $high, $low), (long_product_u $n, $m))>;
def SMLAL : LongAccumulate<0x0E, 9, "smlal", (add (concat $high, $low), (long_product_s $n, $m))>;
def UMAAL : LongAccumulate<0x04, 9, "umaal", (add (add (long_product_u $n, $m), (zext $high)), (zext $low))>;

class OtherProduct<bits<8> op, bits<4> low, string name, dag value, bit adds = false>
    : Multiply<op, low, (outs GPR:$d), !if(adds, (ins NoPC:$a), (ins)), name, "$d, $n, $m" # !if(adds, ", $a", "")>,
      Behaviour<[(set $d, !if(adds, (add $a, value), value))]>;
def SMMLA : OtherProduct<0x75, 1, "smmla", (mulhs $n, $m), true>;
let a = 0, Defs = [CPSR], Behaviour = [(set $r, (mul $n, $m)), (result_flags $r), (set $d, $r)] in
  def MULS : OtherProduct<0x01, 9, "muls", (null_frag)>;

// Of the bottom or the top half of each operand, or of all of $n.
class SignedHalf<dag whole, bit top> { dag Value = (i32 (sext (slice whole, !if(top, 31, 15), !if(top, 16, 0)))); }
foreach y = [0, 1] in {
  defvar ofM = SignedHalf<(i32 $m), y>.Value;
  foreach x = [0, 1] in {
    defvar halves = ["b", "t"][x] # ["b", "t"][y];
    defvar product = (mul SignedHalf<(i32 $n), x>.Value, ofM);
    defvar low = !add(8, !mul(y, 4), !mul(x, 2));
    let a = 0 in def SMUL # !toupper(halves) : OtherProduct<0x16, low, "smul" # halves, product>;
    def SMLA # !toupper(halves) : OtherProduct<0x10, low, "smla" # halves, product, true>;
    def SMLAL # !toupper(halves) : LongAccumulate<0x14, low, "smlal" # halves, (add (concat $high, $low), (sext product))>;
  }
  defvar half = ["b", "t"][y];
  defvar wide = (slice (long_product_s $n, ofM), 47, 16);
  let a = 0 in def SMULW # !toupper(half) : OtherProduct<0x12, !add(10, !mul(y, 4)), "smulw" # half, wide>;
  def SMLAW # !toupper(half) : OtherProduct<0x12, !add(8, !mul(y, 4)), "smlaw" # half, wide, true>;
}

//
// More accesses.
//

// An even register and the next, written without braces.
let Open = "", Close = "", RangeMark = "", Condition = "Field % 2 == 0 && Field < 14" in {
  def stored_pair : ReadRegisters<GPR, 4, "3 << Field">;
  def loaded_pair : WrittenRegisters<GPR, 4, "3 << Field">;
}
class PairAccess<bit isLoad, string mode, dag offset, string text, dag distance>
    : Addressed<isLoad, !if(isLoad, "ldrd", "strd"), mode, (outs), !if(isLoad, (ins loaded_pair:$t), (ins stored_pair:$t)),
                offset, text, distance, Words<isLoad>.Steps> {
  let Inst{27-25} = 0; let Inst{20} = 0; let Inst{7-4} = !if(isLoad, 0xD, 0xF);
}
foreach isLoad = [false, true] in foreach mode = modes in {
  defvar name = !if(isLoad, "LDRD", "STRD") # mode;
  def name : PairAccess<isLoad, mode, (ins offset8:$i), "#$i", (i32 $i)> {
    bits<9> i; let Inst{23-22} = {i{8}, 1}; let Inst{11-8} = i{7-4}; let Inst{3-0} = i{3-0};
  }
  def name # "r" : PairAccess<isLoad, mode, (ins direction:$u, GPR:$m), "$u$m", (directed $u, $m)> {
    bit u; bits<4> m; let Inst{23-22} = {u, 0}; let Inst{11-8} = 0; let Inst{3-0} = m;
  }
}
def : InstAlias<"ldrd${p}\t$t, [$n]", (LDRDoffset loaded_pair:$t, GPR:$n, 0, pred:$p)>;
def : InstAlias<"strd${p}\t$t, [$n]", (STRDoffset stored_pair:$t, GPR:$n, 0, pred:$p)>;

// Many words above or below $n. The address moves before or after each, and "!" keeps where it ends.
class Multiple<bit isLoad, string name, bit before, bit up, bit moves>
    : Inst<!if(moves, (outs GPR:$moved), (outs)), !con((ins GPR:$n), !if(isLoad, (ins loaded:$t), (ins stored:$t))),
           name, "\t$n" # !if(moves, "!", "") # ", $t">, Cycles<4>,
      Behaviour<[(set $end, (add $n, (bytes_of $t, !if(up, 4, -4)))),
                 (set $at, (add !if(up, (i32 $n), (i32 $end)), !if(!eq(before, up), 4, 0))),
                 Words<isLoad>.Steps, !if(moves, (set $moved, $end), (in_order))]> {
  bits<4> n; bits<16> t; let Inst{27-0} = {0b100, before, up, 0, moves, isLoad, n, t};
  let Constraints = !if(moves, "$moved = $n", "");
  let mayLoad = isLoad; let mayStore = !not(isLoad);
}
foreach isLoad = [false, true] in foreach order = 0...3 in foreach moves = [false, true] in {
  defvar name = !if(isLoad, "ldm", "stm") # ["da", "", "db", "ib"][order];
  defvar id = !toupper(name) # !if(moves, "_MOVING", "");
  def id : Multiple<isLoad, name, !srl(order, 1), !and(order, 1), moves>;

  // The names by the kind of stack, and "ia" for the order that needs no name.
  defvar stack = !if(isLoad, ["fa", "fd", "ea", "ed"], ["ed", "ea", "fd", "fa"])[order];
  defvar list_ = !if(isLoad, loaded, stored);
  foreach other = [stack] # !if(!eq(order, 1), ["ia"], []<string>) in
    def : InstAlias<!substr(name, 0, 3) # other # "${p}\t$n" # !if(moves, "!", "") # ", $t",
                    (!cast<Instruction>(id) GPR:$n, list_:$t, pred:$p), 0>;
}

// With one processor, only a store or clrex takes a reservation away.
def RESERVED : Register<"reserved">;
class Exclusive<bits<8> op, dag outs_, dag ins_, string name, string text, list<dag> steps>
    : Inst<outs_, !con(ins_, (ins GPR:$n)), name, "\t" # text # ", [$n]">, Behaviour<steps>, Cycles<2> {
  bits<4> n; let Inst{27-16} = {op, n}; let Inst{11-4} = 0xF9; let hasSideEffects = true;
}
multiclass Exclusives<int size, string suffix, dag loadedTo, dag loadedBy, dag storedFrom, dag read, dag write> {
  def LDREX # NAME : Exclusive<!add(0x19, size, size), loadedTo, loadedBy, "ldrex" # suffix, "$t", [(set $at, $n), read, (set RESERVED, 1)]> {
    bits<4> t; let Inst{15-12} = t; let Inst{3-0} = 15;
  }
  def STREX # NAME : Exclusive<!add(0x18, size, size), (outs GPR:$d), storedFrom, "strex" # suffix, "$d, $t",
                               [(set $at, $n), (when RESERVED, write), (set $d, (xor RESERVED, 1)), (set RESERVED, 0)]> {
    bits<4> d; bits<4> t; let Inst{15-12} = d; let Inst{3-0} = t;
  }
}
multiclass ExclusivesOfOne<int size, string suffix, SDPatternOperator read, SDPatternOperator write>
    : Exclusives<size, suffix, (outs GPR:$t), (ins), (ins GPR:$t), (set $t, (read $at)), (write $t, $at)>;
defm W : ExclusivesOfOne<0, "", load, store>;
defm B : ExclusivesOfOne<2, "b", zextloadi8, truncstorei8>;
defm H : ExclusivesOfOne<3, "h", zextloadi16, truncstorei16>;
defm D : Exclusives<1, "d", (outs), (ins loaded_pair:$t), (ins stored_pair:$t), Words<true>.Steps, Words<false>.Steps>;

//
// The status register, and what has no effect on one processor.
//

def MRS : Inst<(outs GPR:$d), (ins), "mrs", "\t$d, apsr">, Behaviour<[(set $d, (concat NF, ZF, CF, VF, (slice (i32 0x10), 27, 0)))]> {
  bits<4> d; let Inst{27-16} = 0x10F; let Inst{15-12} = d; let Inst{11-0} = 0; let Uses = [CPSR];
}
def MSR : Inst<(outs), (ins GPR:$m), "msr", "\tAPSR_nzcvq, $m">, Behaviour<[(set (concat NF, ZF, CF, VF), (slice $m, 31, 28))]> {
  bits<4> m; let Inst{27-4} = 0x128F00; let Inst{3-0} = m; let Defs = [CPSR];
}
let hasSideEffects = true in {
  def CLREX : Unconditional<0xF57FF01F, "clrex", (null_frag)>, Behaviour<[(set RESERVED, 0)]>;
  def DMB_STORES : Unconditional<0xF57FF05A, "dmb\tishst", (null_frag)>, Behaviour<[]>;
  def DMB_SYSTEM : Unconditional<0xF57FF05F, "dmb\tsy", (null_frag)>, Behaviour<[]>;
  def DSB : Unconditional<0xF57FF04F, "dsb\tsy", (null_frag)>, Behaviour<[]>;
  def ISB : Unconditional<0xF57FF06F, "isb\tsy", (null_frag)>, Behaviour<[]>;
  def UDF_TRAP : Unconditional<0xE7FFDEFE, "udf\t#65006", (null_frag)>, Behaviour<[(trap)]>; // clang's __builtin_trap
  def BKPT : Unconditional<0xE1200070, "bkpt\t#0", (null_frag)>, Behaviour<[(trap)]>;
}
def PLD : Instruction, KeepsFlags, Behaviour<[]> {
  let OutOperandList = (outs); let InOperandList = (ins GPR:$n, offset12:$i); let AsmString = "pld\t[$n, #$i]";
  bits<4> n; bits<13> i; bits<32> Inst = {0b11110101, i{12}, 0b101, n, 0b1111, i{11-0}};
}
