// Comparisons, branches and calls. Of the eight fields of the condition register, only cr0 is used.

let t = 0 in {
  def CMPW : XForm<31, 0, (outs), (ins GPR:$a, GPR:$b), "cmpw\t$a, $b">;
  def CMPLW : XForm<31, 32, (outs), (ins GPR:$a, GPR:$b), "cmplw\t$a, $b">;
  def CMPWI : DForm<11, (outs), (ins GPR:$a, simm16:$imm), "cmpwi\t$a, $imm">;
  def CMPLWI : DForm<10, (outs), (ins GPR:$a, uimm16:$imm), "cmplwi\t$a, $imm">;
  def FCMPU : XForm<63, 0, (outs), (ins FPR:$a, FPR:$b), "fcmpu\t0, $a, $b">;
}

// The two low bits of a condition choose a bit of cr0, and the third is the value that it must have.
foreach index = 0...7 in {
  defvar name = ["ge", "le", "ne", "nu", "lt", "gt", "eq", "un"][index];
  def !toupper(name) : EnumCase<!toupper(name), index, name>;
}
def BranchCondition : OperandEnum<[GE, LE, NE, NU, LT, GT, EQ, UN], "What a branch asks of cr0.">;
def condition : EnumOperand<BranchCondition>;

def BC : PowerPCInstruction<(outs), (ins condition:$when, near:$target), "b$when\t$target", []> {
  bits<3> when;
  bits<16> target;
  bits<32> Inst = {0b010000, 0, when{2}, 0b100, 0b000, when{1-0}, target{15-2}, 0b00};
}

multiclass CompareAndBranch<Instruction compare, DAGOperand left, DAGOperand right> {
  def "" : Pseudo<(outs), (ins left:$a, right:$b, condition:$when, near:$target), [(compare $a, $b), (BC $when, $target)]>;
}
defm IF_S : CompareAndBranch<CMPW, GPR, GPR>;
defm IF_U : CompareAndBranch<CMPLW, GPR, GPR>;
defm IF_SI : CompareAndBranch<CMPWI, GPR, simm16>;
defm IF_UI : CompareAndBranch<CMPLWI, GPR, uimm16>;
defm IF_F : CompareAndBranch<FCMPU, FPR, FPR>;
foreach c = [[seteq, EQ], [setne, NE], [setlt, LT], [setge, GE], [setgt, GT], [setle, LE]] in {
  def : Pat<(brcond (i32 (c[0] i32:$a, i32:$b)), bb:$t), (IF_S $a, $b, c[1], $t)>;
  def : Pat<(brcond (i32 (c[0] i32:$a, simm16:$b)), bb:$t), (IF_SI $a, $b, c[1], $t)>;
}
foreach c = [[setult, LT], [setuge, GE], [setugt, GT], [setule, LE]] in {
  def : Pat<(brcond (i32 (c[0] i32:$a, i32:$b)), bb:$t), (IF_U $a, $b, c[1], $t)>;
  def : Pat<(brcond (i32 (c[0] i32:$a, uimm16:$b)), bb:$t), (IF_UI $a, $b, c[1], $t)>;
}
foreach type = [f32, f64] in
  foreach c = [[setoeq, EQ], [setune, NE], [setolt, LT], [setuge, GE], [setogt, GT], [setule, LE], [setuo, UN], [seto, NU]] in
    def : Pat<(brcond (i32 (c[0] type:$a, type:$b)), bb:$t), (IF_F $a, $b, c[1], $t)>;

// The number of a special register is in the field a.
let b = 0 in {
  let a = 8, isMoveReg = true in {
    def MFLR : XForm<31, 339, (outs GPR:$t), (ins Link:$link), "mflr\t$t">;
    def MTLR : XForm<31, 467, (outs Link:$link), (ins GPR:$t), "mtlr\t$t">;
  }
  let a = 9, Defs = [CTR] in
    def MTCTR : XForm<31, 467, (outs), (ins GPR:$t), "mtctr\t$t">;
}

def B : IForm<false, "b", [(br bb:$target)]>;
let hasSideEffects = true in
  def BL : IForm<true, "bl", [(call tglobaladdr:$target)]>;
def BLR : Fixed<0x4E800020, "blr", [(return)]>;
let Uses = [CTR] in {
  def BCTR : Fixed<0x4E800420, "bctr">;
  def BCTRL : Fixed<0x4E800421, "bctrl">;
}
let hasSideEffects = true in {
  def CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(MTCTR $callee), (BCTRL)], [(call i32:$callee)]>;
  def TAIL_CALL : Pseudo<(outs), (ins far:$callee), [(B $callee)], [(tailcall tglobaladdr:$callee)]>;
  def TAIL_CALL_REGISTER : Pseudo<(outs), (ins GPR:$callee), [(MTCTR $callee), (BCTR)], [(tailcall i32:$callee)]>;
}
def JUMP_REGISTER : Pseudo<(outs), (ins GPR:$target), [(MTCTR $target), (BCTR)], [(brind i32:$target)]>;

def SC : Fixed<0x44000002, "sc">;  // Calls the operating system.
def TRAP : Fixed<0x7FE00008, "trap", [(trap)]>;
