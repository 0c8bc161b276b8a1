// Instructions that the compiler does not need. PowerPCPatterns.td chooses some, and people write the others.

//
// All eight fields of the condition register.
//

def uimm3 : UnsignedImmediate<i32, 3>;
def uimm8 : UnsignedImmediate<i32, 8>;

// The bit `index` of the field `number`, and all four of them as one place.
class FieldBit<dag number, int index> { dag Place = (bit_at CR, (sub !sub(31, index), (mul number, 4))); }
class WholeField<dag number> { dag Place = !dag(concat, !foreach(index, !range(4), FieldBit<number, index>.Place), ?); }
defvar fieldF = WholeField<(i32 $f)>.Place;

class CompareInto<bits<6> opcode, dag second, string mnemonic, BehaviourFrag order>
    : PowerPCInstruction<(outs), !con((ins uimm3:$f), second), mnemonic # "\t$f, $a, $b", []>,
      Behaviour<[(set fieldF, (order $a, $b))]> {
  bits<3> f;
  bits<5> a;
  bits<32> Inst;
  let Inst{31-16} = {opcode, f, 0b00, a};
  let Defs = [CR0];
}
class CompareRegisters<bits<6> opcode, bits<10> extended, RegisterClass registers, string mnemonic, BehaviourFrag order>
    : CompareInto<opcode, (ins registers:$a, registers:$b), mnemonic, order> {
  bits<5> b;
  let Inst{15-0} = {b, extended, 0};
}
class CompareConstant<bits<6> opcode, Operand constant, string mnemonic, BehaviourFrag order>
    : CompareInto<opcode, (ins GPR:$a, constant:$b), mnemonic, order> {
  bits<16> b;
  let Inst{15-0} = b;
}
def CMPW_INTO : CompareRegisters<31, 0, GPR, "cmpw", signed_order>;
def CMPLW_INTO : CompareRegisters<31, 32, GPR, "cmplw", unsigned_order>;
def CMPWI_INTO : CompareConstant<11, simm16, "cmpwi", signed_order>;
def CMPLWI_INTO : CompareConstant<10, uimm16, "cmplwi", unsigned_order>;
def FCMPU_INTO : CompareRegisters<63, 0, FPR, "fcmpu", float_order>;

def CRAND : ConditionLogic<257, "crand", and>;
def CROR : ConditionLogic<449, "cror", or>;
def CRNAND : ConditionLogic<225, "crnand", Inverted<and>>;
def CRNOR : ConditionLogic<33, "crnor", Inverted<or>>;
def CRANDC : ConditionLogic<129, "crandc", WithInverse<and>>;
def CRORC : ConditionLogic<417, "crorc", WithInverse<or>>;

def : InstAlias<"crclr\t$x", (CRXOR uimm5:$x, uimm5:$x, uimm5:$x), 0>;
def : InstAlias<"crset\t$x", (CREQV uimm5:$x, uimm5:$x, uimm5:$x), 0>;
def : InstAlias<"crnot\t$x, $y", (CRNOR uimm5:$x, uimm5:$y, uimm5:$y), 0>;
def : InstAlias<"crmove\t$x, $y", (CROR uimm5:$x, uimm5:$y, uimm5:$y), 0>;

let Defs = [CR0] in {
  def MCRF : PowerPCInstruction<(outs), (ins uimm3:$f, uimm3:$from), "mcrf\t$f, $from", []>,
             Behaviour<[(set fieldF, WholeField<(i32 $from)>.Place)]> {
    bits<3> f;
    bits<3> from;
    bits<32> Inst = {0b010011, f, 0b00, from, 0b000000000000000000};
  }

  // Each bit of $fields chooses four of the register. mtocrf is for one field alone.
  defvar chosen = !dag(concat, !foreach(i, !range(31, -1, -1), (bit_at $fields, !div(i, 4))), ?);
  class MoveToFields<bit isOne, Operand fieldMask, string mnemonic>
      : PowerPCInstruction<(outs), (ins fieldMask:$fields, GPR:$t), mnemonic # "\t$fields, $t", []>,
        Behaviour<[(set CR, (merged CR, $t, chosen))]> {
    bits<8> fields;
    bits<5> t;
    bits<32> Inst = {0b011111, t, isOne, fields, 0b0, 0b0010010000, 0};
  }
}
def one_field : EncodedImmediate<i32, 8, "Field"> { let Condition = "Field != 0 && (Field & Field - 1) == 0"; }
def MTCRF : MoveToFields<false, uimm8, "mtcrf">;
def MTOCRF : MoveToFields<true, one_field, "mtocrf">;
def : InstAlias<"mtcr\t$t", (MTCRF 255, GPR:$t)>;

//
// The general branches. From its highest bit down, $how says: test no bit; the value that the bit $which
// must have; do not count ctr down; branch when ctr reaches 0, and not before.
//

def is_taken : BehaviourFrag<(ops node:$how, node:$which), [
  (unless (bit_at $how, 2), (set CTR, (sub CTR, 1))),
  (and (or (bit_at $how, 2), (seteq (i1 (seteq CTR, 0)), (bit_at $how, 1))),
       (or (bit_at $how, 4), (seteq (bit_at CR, (sub 31, $which)), (bit_at $how, 3))))]>;

class GeneralBranch<bits<6> opcode, bit links, dag more, string mnemonic, string text, dag target>
    : PowerPCInstruction<(outs), !con((ins uimm5:$how, uimm5:$which), more),
                         mnemonic # !if(links, "l", "") # "\t$how, $which" # text, []>, Cycles<1, 2>,
      Behaviour<[(brcond (is_taken $how, $which), target)] # !if(links, [(set LR, next_pc)], [])> {
  bits<5> how;
  bits<5> which;
  bits<32> Inst;
  let Inst{31-16} = {opcode, how, which};
  let Inst{0} = links;
  let hasSideEffects = true;
}
foreach links = [false, true] in {
  defvar suffix = !if(links, "L", "") # "_GENERAL";
  def BC # suffix : GeneralBranch<16, links, (ins near:$target), "bc", ", $target", (i32 $target)> {
    bits<16> target;
    let Inst{15-1} = {target{15-2}, 0};
  }
  def BCLR # suffix : GeneralBranch<19, links, (ins), "bclr", "", (and LR, -4)> { let Inst{15-1} = 16; }
  def BCCTR # suffix : GeneralBranch<19, links, (ins), "bcctr", "", (and CTR, -4)> { let Inst{15-1} = 528; }
}
def : InstAlias<"bdnz\t$target", (BC_GENERAL 16, 0, near:$target)>;
def : InstAlias<"bdz\t$target", (BC_GENERAL 18, 0, near:$target)>;
def : InstAlias<"bt\t$which, $target", (BC_GENERAL 12, uimm5:$which, near:$target)>;
def : InstAlias<"bf\t$which, $target", (BC_GENERAL 4, uimm5:$which, near:$target)>;
def : InstAlias<"blrl", (BCLRL_GENERAL 20, 0)>;
foreach test = conditions in
  def : InstAlias<"b" # test.Spelling # "lr", (BCLR_GENERAL !if(!ge(test.Value, 4), 12, 4), !and(test.Value, 3))>;

let b = 0, hasSideEffects = true in {
  let a = 9 in
    def MFCTR : XForm<31, 339, (outs GPR:$t), (ins), "mfctr\t$t">, Behaviour<[(set $t, CTR)]>;
  let a = 1 in {
    def MFXER : XForm<31, 339, (outs GPR:$t), (ins), "mfxer\t$t">, Behaviour<[(set $t, XER)]>;
    def MTXER : XForm<31, 467, (outs), (ins GPR:$t), "mtxer\t$t">, Behaviour<[(set XER, $t)]> { let Defs = [XER]; }
  }
}

//
// Arithmetic and logic.
//

class HighConstant<bits<6> opcode, string mnemonic, SDNode operator>
    : LogicConstant<opcode, mnemonic, null_frag>, Behaviour<[(set $a, (operator $t, (shl $imm, 16)))]>;
def ORIS : HighConstant<25, "oris", or>;
def XORIS : HighConstant<27, "xoris", xor>;
def ANDIS : HighConstant<29, "andis.", and>, SetsFlags<[(cmp_signed $a, 0)]> {
  let Behaviour = [(set $a, (and $t, (shl $imm, 16))), (record $a)];
  let Defs = [CR0];
}

def ADDIC_DOT : ArithmeticConstant<13, "addic.", null_frag>, Behaviour<[(carried $t, $a, $imm, 0), (record $t)]> {
  let Defs = [CARRY, CR0];
}

def : InstAlias<"sub\t$t, $a, $b", (SUBF GPR:$t, GPR:$b, GPR:$a), 0>;
def : InstAlias<"subc\t$t, $a, $b", (SUBFC GPR:$t, GPR:$b, GPR:$a), 0>;
def : InstAlias<"not\t$a, $t", (NOR GPR:$a, GPR:$t, GPR:$t), 0>;
def : InstAlias<"mr.\t$a, $t", (OR_DOT GPR:$a, GPR:$t, GPR:$t)>;
def : InstAlias<"rotlwi\t$a, $t, $n", (RLWINM GPR:$a, GPR:$t, uimm5:$n, 0, 31), 0>;
def : InstAlias<"clrlwi\t$a, $t, $n", (RLWINM GPR:$a, GPR:$t, 0, uimm5:$n, 31), 0>;

//
// Memory.
//

// `access` happens at $at, which is the sum of two registers, or only the second.
class Indexed<bits<10> extended, string mnemonic, bit isLoad, dag access, bit hasBase = true>
    : XForm<31, extended, !if(isLoad, (outs GPR:$t), (outs)),
            !con(!if(isLoad, (ins), (ins GPR:$t)), !if(hasBase, (ins Base:$a), (ins)), (ins GPR:$b)),
            mnemonic # "\t$t, " # !if(hasBase, "$a", "0") # ", $b">,
      Behaviour<[(set $at, !if(hasBase, (add $a, $b), (i32 $b))), access]>, Cycles<!if(isLoad, 2, 1)> {
  let a = !if(hasBase, ?, 0);
}
foreach hasBase = [false, true] in {
  defvar suffix = !if(hasBase, "_BASED", "");
  def LHBRX # suffix : Indexed<790, "lhbrx", true, (set $t, (srl (bswap (zextloadi16 $at)), 16)), hasBase>;
  def STHBRX # suffix : Indexed<918, "sthbrx", false, (truncstorei16 (srl (bswap $t), 16), $at), hasBase>;
}
def LWBRX_BASED : Indexed<534, "lwbrx", true, (set $t, (bswap (load $at)))>;
def STWBRX_BASED : Indexed<662, "stwbrx", false, (store (bswap $t), $at)>;
def LWARX_BASED : Indexed<20, "lwarx", true, (load_reserved $t, $at)>;
let Records = true, Defs = [CR0] in
  def STWCX_BASED : Indexed<150, "stwcx.", false, (store_if_reserved $t, $at)>;

// With one processor, these have no effect.
def LWSYNC : Fixed<0x7C2004AC, "lwsync">, Behaviour<[]>;
def ISYNC : Fixed<0x4C00012C, "isync">, Behaviour<[]>;
def EIEIO : Fixed<0x7C0006AC, "eieio">, Behaviour<[]>;

//
// Floats.
//

class FusedProduct<bits<5> extended, string mnemonic, ValueType type, dag value>
    : AForm<!if(!eq(type, f64), 63, 59), extended, (ins FPR:$a, FPR:$c, FPR:$b),
            mnemonic # !if(!eq(type, f64), "", "s") # "\t$t, $a, $c, $b", []>, Behaviour<[(set type:$t, value)]>;
foreach type = [f64, f32] in {
  defvar S = !if(!eq(type, f64), "", "S");
  def FMSUB # S : FusedProduct<28, "fmsub", type, (fma type:$a, $c, (fneg $b))>;
  def FNMSUB # S : FusedProduct<30, "fnmsub", type, (fneg (fma type:$a, $c, (fneg $b)))>;
  def FNMADD # S : FusedProduct<31, "fnmadd", type, (fneg (fma type:$a, $c, $b))>;
}
def FSEL : FusedProduct<23, "fsel", f64, (select (setoge f64:$a, (sint_to_fp (i32 0))), $c, $b)>;
def FNABS : FloatUnary<136, "fnabs">, Behaviour<[(set f64:$t, (fneg (fabs $b)))]>;
