// Comparisons, branches and calls.

// The two low bits of a condition choose a bit of cr0, and the third is the value that it must have.
foreach index = 0...7 in {
  defvar name = ["ge", "le", "ne", "nu", "lt", "gt", "eq", "un"][index];
  defvar tested = [LESS, GREATER, EQUAL, UNORDERED][!and(index, 3)];
  def !toupper(name) : ConditionCode<[tested], index, name>, Means<!if(!ge(index, 4), (i1 tested), (not tested))>;
}
defvar conditions = [GE, LE, NE, NU, LT, GT, EQ, UN];
def BranchCondition : OperandEnum<conditions, "What a branch asks of cr0.">;
def condition : EnumOperand<BranchCondition>;

// The comparison decides what "less" means, so the same branches serve all three.
defvar equality = [When<SETEQ, EQ>, When<SETNE, NE>];
def cmp_signed : Comparison<!listconcat(equality, [When<SETLT, LT>, When<SETGE, GE>, When<SETGT, GT>, When<SETLE, LE>])>;
def cmp_unsigned
    : Comparison<!listconcat(equality, [When<SETULT, LT>, When<SETUGE, GE>, When<SETUGT, GT>, When<SETULE, LE>])>;
def cmp_float : Comparison<[When<SETOEQ, EQ>, When<SETUNE, NE>, When<SETOLT, LT>, When<SETUGE, GE>,
                            When<SETOGT, GT>, When<SETULE, LE>, When<SETUO, UN>, When<SETO, NU>]>;

// The four bits that each comparison gives. With integers, the last is a copy of the record of an overflow.
defvar two = (ops node:$a, node:$b);
def signed_order : BehaviourFrag<two, [(concat (setlt $a, $b), (setgt $a, $b), (seteq $a, $b), (sign_of XER))]>;
def unsigned_order : BehaviourFrag<two, [(concat (setult $a, $b), (setugt $a, $b), (seteq $a, $b), (sign_of XER))]>;
def float_order : BehaviourFrag<two, [(concat (setolt f64:$a, $b), (setogt $a, $b), (setoeq $a, $b), (setuo $a, $b))]>;
def record : BehaviourFrag<(ops node:$result), [(set CR0, (signed_order $result, 0))]>; // What a dot adds.

let t = 0, Defs = [CR0] in {
  def CMPW : XForm<31, 0, (outs), (ins GPR:$a, GPR:$b), "cmpw\t$a, $b", [(cmp_signed i32:$a, i32:$b)]>,
             Behaviour<[(set CR0, (signed_order $a, $b))]>;
  def CMPLW : XForm<31, 32, (outs), (ins GPR:$a, GPR:$b), "cmplw\t$a, $b", [(cmp_unsigned i32:$a, i32:$b)]>,
              Behaviour<[(set CR0, (unsigned_order $a, $b))]>;
  def CMPWI : DForm<11, (outs), (ins GPR:$a, simm16:$imm), "cmpwi\t$a, $imm", [(cmp_signed i32:$a, simm16:$imm)]>,
              Behaviour<[(set CR0, (signed_order $a, $imm))]>;
  def CMPLWI : DForm<10, (outs), (ins GPR:$a, uimm16:$imm), "cmplwi\t$a, $imm", [(cmp_unsigned i32:$a, uimm16:$imm)]>,
               Behaviour<[(set CR0, (unsigned_order $a, $imm))]>;
  def FCMPU : XForm<63, 0, (outs), (ins FPR:$a, FPR:$b), "fcmpu\t0, $a, $b", [(cmp_float f64:$a, f64:$b)]>,
              Behaviour<[(set CR0, (float_order $a, $b))]>;
}
def : Pat<(cmp_float f32:$a, f32:$b), (FCMPU $a, $b)>;

def BC : PowerPCInstruction<(outs), (ins condition:$when, near:$target), "b$when\t$target", []>,
         Behaviour<[(brcond $when, $target)]>, Cycles<1, 2> {
  bits<3> when;
  bits<16> target;
  bits<32> Inst = {0b010000, 0, when{2}, 0b100, 0b000, when{1-0}, target{15-2}, 0b00};
}
foreach test = conditions in
  def : Pat<(brcond test, bb:$target), (BC test, $target)>;

let a = 0, b = 0, Uses = [CR0] in
  def MFCR : XForm<31, 19, (outs GPR:$t), (ins), "mfcr\t$t">, Behaviour<[(set $t, CR)]>;

// Logic on single bits of the condition register.
class ConditionLogic<bits<10> extended, string mnemonic, SDPatternOperator operator>
    : XForm<19, extended, (outs), (ins uimm5:$t, uimm5:$a, uimm5:$b), mnemonic # "\t$t, $a, $b">,
      Behaviour<[(set (bit_at CR, (sub 31, $t)), (operator (bit_at CR, (sub 31, $a)), (bit_at CR, (sub 31, $b))))]> {
  let hasSideEffects = true;
}
def CRXOR : ConditionLogic<193, "crxor", xor>;
def CREQV : ConditionLogic<289, "creqv", seteq>;

// The number of a special register is in the field a.
let b = 0 in {
  let a = 8, isMoveReg = true in {
    def MFLR : XForm<31, 339, (outs GPR:$t), (ins Link:$link), "mflr\t$t">, Behaviour<[(set $t, $link)]>;
    def MTLR : XForm<31, 467, (outs Link:$link), (ins GPR:$t), "mtlr\t$t">, Behaviour<[(set $link, $t)]>;
  }
  let a = 9, Defs = [CTR] in
    def MTCTR : XForm<31, 467, (outs), (ins GPR:$t), "mtctr\t$t">, Behaviour<[(set CTR, $t)]>;
}

def B : IForm<false, "b", [(br bb:$target)]>;
let hasSideEffects = true in
  def BL : IForm<true, "bl", [(call tglobaladdr:$target)]>;
def BLR : Fixed<0x4E800020, "blr", [(return)]>, Cycles<2>;
let Uses = [CTR] in {
  def BCTR : Fixed<0x4E800420, "bctr">, Behaviour<[(brind CTR)]>, Cycles<2>;
  def BCTRL : Fixed<0x4E800421, "bctrl">, Behaviour<[(call CTR)]>, Cycles<2>;
}
let hasSideEffects = true in {
  def CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(MTCTR $callee), (BCTRL)], [(call i32:$callee)]>;
  def TAIL_CALL : Pseudo<(outs), (ins far:$callee), [(B $callee)], [(tailcall tglobaladdr:$callee)]>;
  def TAIL_CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(MTCTR $callee), (BCTR)], [(tailcall i32:$callee)]>;
}
def JUMP_REGISTER : Pseudo<(outs), (ins GPR:$target), [(MTCTR $target), (BCTR)], [(brind i32:$target)]>;

// Calls the operating system. Linux marks a failure in the last bit of cr0, and gives the error as a positive number.
def SC : Fixed<0x44000002, "sc">,
         Behaviour<[(system_call), (set UNORDERED, (setugt R3, -4096)), (when UNORDERED, (set R3, (ineg R3)))]> {
  let Defs = [CR0];
}
def TRAP : Fixed<0x7FE00008, "trap", [(trap)]>;
