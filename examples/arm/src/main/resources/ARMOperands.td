// Registers, conditions and the other operands of the integer instructions.

foreach n = 0...12 in
  def R # n : Register<"r" # n, !cond(!eq(n, 11): ["fp"], !eq(n, 12): ["ip"], true: []<string>)> { let HWEncoding = n; }
def SP : Register<"sp", ["r13"]> { let HWEncoding = 13; }
def LR : Register<"lr", ["r14"]> { let HWEncoding = 14; }
def PC : Register<"pc", ["r15"]> { let HWEncoding = 15; }

// The registers that a call may overwrite come first. Only they can hold the target of a tail call.
def Scratch : RegisterClass<"ARM", [i32], 32, (add R0, R1, R2, R3, R12)>;
def GPR : RegisterClass<"ARM", [i32], 32, (add Scratch, (sequence "R%u", 4, 11), LR, SP, PC)>;
// Where pc would make another instruction.
def NoPC : RegisterClass<"ARM", [i32], 32, (sub GPR, PC)>;
def : ProgramCounter<PC, ahead = 8>;

// Inline assembly gets a long long in an even register and the next, as ldrd needs it.
def even : SubRegIndex<32>;
def odd : SubRegIndex<32, 32>;
def Tuples : RegisterTuples<[even, odd], [(add R0, R2, R4, R6, R8, R10), (add R1, R3, R5, R7, R9, R11)]>;
def Pairs : RegisterClass<"ARM", [untyped], 32, (add Tuples)> { let Size = 64; }

def CPSR : Register<"cpsr">;
foreach name = ["NF", "ZF", "CF", "VF"] in def name : Flag<CPSR>;
def : RegisterLayout<CPSR, [NF, ZF, CF, VF], [31, 30, 29, 28]>;

// Each pair is a condition and its opposite, which test the same flags.
defvar pairs = [["eq", "ne"], ["hs", "lo"], ["mi", "pl"], ["vs", "vc"], ["hi", "ls"], ["ge", "lt"], ["gt", "le"]];
defvar tested = [[ZF], [CF], [NF], [VF], [CF, ZF], [NF, VF], [NF, VF, ZF]];
defvar meanings = [(i1 ZF), (i1 CF), (i1 NF), (i1 VF), (and CF, (not ZF)), (seteq NF, VF), (and (seteq NF, VF), (not ZF))];
foreach i = 0...13 in {
  defvar name = pairs[!srl(i, 1)][!and(i, 1)];
  defvar first = meanings[!srl(i, 1)];
  def !toupper(name) : ConditionCode<tested[!srl(i, 1)], i, name>, Means<!if(!and(i, 1), (not first), first)>;
}
defvar conditions = [EQ, NE, HS, LO, MI, PL, VS, VC, HI, LS, GE, LT, GT, LE];
def : CaseAlias<HS, "cs">;
def : CaseAlias<LO, "cc">;
def AL : EnumCase<"AL", 14, "">, Means<(i1 1)>;
def Cond : OperandEnum<!listconcat(conditions, [AL])>;

// Every instruction ends in this operand. A pattern that leaves the operand out gets "always".
def pred : EnumOperand<Cond> { dag DefaultOps = (ops AL); }
def : Predication<pred, AL>;

// What the conditions mean after a subtraction, after its last word, and after any result.
defvar orders = [When<SETULT, LO>, When<SETUGE, HS>, When<SETLT, LT>, When<SETGE, GE>];
defvar equalities = [When<SETEQ, EQ>, When<SETNE, NE>];
def cmp : Comparison<orders # equalities # [When<SETUGT, HI>, When<SETULE, LS>, When<SETGT, GT>, When<SETLE, LE>]>;
def cmp_upper : ChainedComparison<cmp, orders>;
def cmp_result : Comparison<equalities # [When<SETLT, MI>, When<SETGE, PL>]>;

def LSL : EnumCase<"LSL", 0, "lsl">;
def LSR : EnumCase<"LSR", 1, "lsr">;
def ASR : EnumCase<"ASR", 2, "asr">;
def ROR : EnumCase<"ROR", 3, "ror">;
def Shift : OperandEnum<[LSL, LSR, ASR, ROR]>;
def shift : EnumOperand<Shift>;
def amount : RangedImmediate<i32, 1, 31, 0>;

// What an amount of 0 stands for. rrx rotates by one, through the carry.
def LSR32 : EnumCase<"LSR32", 1, "lsr #32">;
def ASR32 : EnumCase<"ASR32", 2, "asr #32">;
def RRX : EnumCase<"RRX", 3, "rrx">;
def OddShift : OperandEnum<[LSR32, ASR32, RRX]>;
def odd_shift : EnumOperand<OddShift>;

// Whether a register is added to an address. A pattern that leaves the operand out gets "added".
def SUBTRACTED : EnumCase<"SUBTRACTED", 0, "-">;
def ADDED : EnumCase<"ADDED", 1, "">;
def Direction : OperandEnum<[SUBTRACTED, ADDED]>;
def direction : EnumOperand<Direction> { dag DefaultOps = (ops ADDED); }

// A byte, rotated right by an even amount. Some other constants fit the opposite instruction.
def rotated : EncodedImmediate<i32, 12, "rotr(Field{7-0}, 2 * Field{11-8})">;
def negated : TransformedImmediate<rotated, "-Imm"> {
  // These two are their own negation, and cmn would leave other flags for them than cmp.
  let ImmediateCode = "return Imm != 0 && Imm != Integer.MIN_VALUE;";
}
def inverted : TransformedImmediate<rotated, "~Imm">;

def uimm16 : UnsignedImmediate<i32, 16>;
def uimm24 : UnsignedImmediate<i32, 24>;
def word : WordImmediate<i32>;
def lower : Relocation<":lower16:", "", "Imm & 0xFFFF">;
def upper : Relocation<":upper16:", "", "Imm >> 16 & 0xFFFF">;

// An offset is a magnitude, with a bit above it that says whether to add.
def offset12 : SignMagnitudeImmediate<i32, 12>;
def offset8 : SignMagnitudeImmediate<i32, 8>;

// Any address is a base and an offset, but a sum of two registers is better taken as `indexed`.
def base_offset12 : BasePlusOffset<offset12> { let Complexity = 1; }
def base_offset8 : BasePlusOffset<offset8> { let Complexity = 1; }
def indexed : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b), "return !N.operand(1).is(Operation.CONSTANT);">;

// pc reads as 8 bytes past the instruction.
def target : BranchTarget<26, zeros = 2, origin = 8>;
def label12 : SignMagnitudeLabel<12, origin = 8>;
def literal : PoolEntry<4, "=">;

def stored : ReadRegisters<GPR, 16>;
def loaded : WrittenRegisters<GPR, 16>;
def one_stored : ReadRegisters<GPR, 4, "1 << Field">;
def one_loaded : WrittenRegisters<GPR, 4, "1 << Field">;
