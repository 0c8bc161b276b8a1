// Patterns, and the operations that they are written in. Included by Target.td.

//
// Type constraints. A node's results are numbered first, and then its operands.
//

// A limit on the type of the result or operand `number`.
class SDTypeConstraint<int number> {
  int OperandNum = number;
}
// It is `type`; an address; an integer; a float; a vector.
class SDTCisVT<int number, ValueType type> : SDTypeConstraint<number> { ValueType VT = type; }
class SDTCisPtrTy<int number> : SDTypeConstraint<number>;
class SDTCisInt<int number> : SDTypeConstraint<number>;
class SDTCisFP<int number> : SDTypeConstraint<number>;
class SDTCisVec<int number> : SDTypeConstraint<number>;
// It has the type of `other`.
class SDTCisSameAs<int number, int other> : SDTypeConstraint<number> {
  int OtherOperandNum = other;
}
// It has as many bits as `other`.
class SDTCisSameSizeAs<int number, int other> : SDTypeConstraint<number> {
  int OtherOperandNum = other;
}
// `small` has fewer bits than `big`.
class SDTCisOpSmallerThanOp<int small, int big> : SDTypeConstraint<small> {
  int BigOperandNum = big;
}

// What a node gives and takes. With -1 operands it takes any number.
class SDTypeProfile<int results, int operands, list<SDTypeConstraint> constraints> {
  int NumResults = results;
  int NumOperands = operands;
  list<SDTypeConstraint> Constraints = constraints;
}

def SDTNone : SDTypeProfile<0, 0, []>;
def SDTIntLeaf : SDTypeProfile<1, 0, [SDTCisInt<0>]>;
def SDTFPLeaf : SDTypeProfile<1, 0, [SDTCisFP<0>]>;
def SDTPtrLeaf : SDTypeProfile<1, 0, [SDTCisPtrTy<0>]>;
def SDTOther : SDTypeProfile<1, 0, [SDTCisVT<0, OtherVT>]>;

class _SDTUniform<int operands, SDTypeConstraint kind>
    : SDTypeProfile<1, operands, [kind] # !foreach(i, !range(operands), SDTCisSameAs<0, !add(i, 1)>)>;
def SDTIntUnaryOp : _SDTUniform<1, SDTCisInt<0>>;
def SDTIntBinOp : _SDTUniform<2, SDTCisInt<0>>;
// As in LLVM IR, an amount has the type of the value that is shifted.
def SDTIntShiftOp : _SDTUniform<2, SDTCisInt<0>>;
def SDTIntShiftDOp : _SDTUniform<3, SDTCisInt<0>>;
def SDTFPUnaryOp : _SDTUniform<1, SDTCisFP<0>>;
def SDTFPBinOp : _SDTUniform<2, SDTCisFP<0>>;
def SDTFPTernaryOp : _SDTUniform<3, SDTCisFP<0>>;

def SDTIntExtendOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTIntTruncOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTFPExtendOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def SDTFPRoundOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisFP<1>, SDTCisOpSmallerThanOp<0, 1>]>;
def SDTIntToFPOp : SDTypeProfile<1, 1, [SDTCisFP<0>, SDTCisInt<1>]>;
def SDTFPToIntOp : SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>;
def _SDTBitConvert : SDTypeProfile<1, 1, [SDTCisSameSizeAs<0, 1>]>;
def SDTExtInreg : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisVT<2, OtherVT>]>;
def SDTSetCC : SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>;
def SDTSelect : SDTypeProfile<1, 3, [SDTCisInt<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def SDTBr : SDTypeProfile<0, 1, [SDTCisVT<0, OtherVT>]>;
def SDTBrcond : SDTypeProfile<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>;
def SDTLoad : SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>;
def SDTStore : SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>;
def SDTAtomic2 : SDTypeProfile<1, 2, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>]>;
def SDTAtomic3 : SDTypeProfile<1, 3, [SDTCisPtrTy<1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;

//
// Nodes.
//

// A node of one target, such as "PTXISD::Call". Its back end's Java or its expansions make it.
class SDNode<string opcode, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDPatternOperator {
  string Opcode = opcode;
  SDTypeProfile TypeProfile = profile;
  let Properties = properties;
}

// A node that the shared code generator makes. `operation` is a constant of the Java enum Operation.
class GenericNode<string operation, SDTypeProfile profile, list<SDNodeProperty> properties = []>
    : SDNode<"ISD::" # operation, profile, properties> {
  string Operation = operation;
}

def set;
def node;

// Leaves. Nothing is lowered in two steps, so each `t` form is the same as the plain one.
foreach prefix = ["", "t"] in {
  def prefix # "imm" : GenericNode<"CONSTANT", SDTIntLeaf>;
  def prefix # "fpimm" : GenericNode<"CONSTANT_FP", SDTFPLeaf>;
  def prefix # "globaladdr" : GenericNode<"GLOBAL_ADDRESS", SDTPtrLeaf>;
}
def bb : GenericNode<"BASIC_BLOCK", SDTOther>;

// Integers. The code generator puts the constant of a commutative node on the right.
let Properties = [SDNPCommutative] in {
  def add : GenericNode<"ADD", SDTIntBinOp>;
  def mul : GenericNode<"MUL", SDTIntBinOp>;
  def mulhs : GenericNode<"MULHS", SDTIntBinOp>;
  def mulhu : GenericNode<"MULHU", SDTIntBinOp>;
  def and : GenericNode<"AND", SDTIntBinOp>;
  def or : GenericNode<"OR", SDTIntBinOp>;
  def xor : GenericNode<"XOR", SDTIntBinOp>;
  def smin : GenericNode<"SMIN", SDTIntBinOp>;
  def smax : GenericNode<"SMAX", SDTIntBinOp>;
  def umin : GenericNode<"UMIN", SDTIntBinOp>;
  def umax : GenericNode<"UMAX", SDTIntBinOp>;
  def saddsat : GenericNode<"SADDSAT", SDTIntBinOp>;
  def uaddsat : GenericNode<"UADDSAT", SDTIntBinOp>;
}
def sub : GenericNode<"SUB", SDTIntBinOp>;
def ssubsat : GenericNode<"SSUBSAT", SDTIntBinOp>;
def usubsat : GenericNode<"USUBSAT", SDTIntBinOp>;
def sdiv : GenericNode<"SDIV", SDTIntBinOp>;
def udiv : GenericNode<"UDIV", SDTIntBinOp>;
def srem : GenericNode<"SREM", SDTIntBinOp>;
def urem : GenericNode<"UREM", SDTIntBinOp>;

// A shift by the width or more may give anything. Rotates and funnel shifts wrap the amount.
def shl : GenericNode<"SHL", SDTIntShiftOp>;
def srl : GenericNode<"SRL", SDTIntShiftOp>;
def sra : GenericNode<"SRA", SDTIntShiftOp>;
def rotl : GenericNode<"ROTL", SDTIntShiftOp>;
def rotr : GenericNode<"ROTR", SDTIntShiftOp>;
def fshl : GenericNode<"FSHL", SDTIntShiftDOp>; // (fshl high, low, amount)
def fshr : GenericNode<"FSHR", SDTIntShiftDOp>;

def abs : GenericNode<"ABS", SDTIntUnaryOp>;
def bitreverse : GenericNode<"BITREVERSE", SDTIntUnaryOp>;
def bswap : GenericNode<"BSWAP", SDTIntUnaryOp>;
def ctlz : GenericNode<"CTLZ", SDTIntUnaryOp>; // Of zero, this and cttz give the width.
def cttz : GenericNode<"CTTZ", SDTIntUnaryOp>;
def ctpop : GenericNode<"CTPOP", SDTIntUnaryOp>;

// Floating point.
let Properties = [SDNPCommutative] in {
  def fadd : GenericNode<"FADD", SDTFPBinOp>;
  def fmul : GenericNode<"FMUL", SDTFPBinOp>;
  def fma : GenericNode<"FMA", SDTFPTernaryOp>;
  def fminnum : GenericNode<"FMINNUM", SDTFPBinOp>;
  def fminimum : GenericNode<"FMINIMUM", SDTFPBinOp>; // A NaN wins, and -0 is below 0.
  def fmaximum : GenericNode<"FMAXIMUM", SDTFPBinOp>;
  def fmaxnum : GenericNode<"FMAXNUM", SDTFPBinOp>;
}
def fsub : GenericNode<"FSUB", SDTFPBinOp>;
def fdiv : GenericNode<"FDIV", SDTFPBinOp>;
def frem : GenericNode<"FREM", SDTFPBinOp>;
def fcopysign : GenericNode<"FCOPYSIGN", SDTFPBinOp>;
def fneg : GenericNode<"FNEG", SDTFPUnaryOp>;
def fabs : GenericNode<"FABS", SDTFPUnaryOp>;
def fsqrt : GenericNode<"FSQRT", SDTFPUnaryOp>;
def ffloor : GenericNode<"FFLOOR", SDTFPUnaryOp>;
def fceil : GenericNode<"FCEIL", SDTFPUnaryOp>;
def ftrunc : GenericNode<"FTRUNC", SDTFPUnaryOp>;
def frint : GenericNode<"FRINT", SDTFPUnaryOp>;    // Ties go to even.
def fround : GenericNode<"FROUND", SDTFPUnaryOp>;  // Ties go away from zero.

// Conversions.
def sext : GenericNode<"SIGN_EXTEND", SDTIntExtendOp>;
def zext : GenericNode<"ZERO_EXTEND", SDTIntExtendOp>;
def anyext : GenericNode<"ANY_EXTEND", SDTIntExtendOp>;
def trunc : GenericNode<"TRUNCATE", SDTIntTruncOp>;
def sext_inreg : GenericNode<"SIGN_EXTEND_INREG", SDTExtInreg>; // (sext_inreg value, i8)
def fpextend : GenericNode<"FP_EXTEND", SDTFPExtendOp>;
def fpround : GenericNode<"FP_ROUND", SDTFPRoundOp>;
def sint_to_fp : GenericNode<"SINT_TO_FP", SDTIntToFPOp>;
def uint_to_fp : GenericNode<"UINT_TO_FP", SDTIntToFPOp>;
def fp_to_sint : GenericNode<"FP_TO_SINT", SDTFPToIntOp>;
def fp_to_uint : GenericNode<"FP_TO_UINT", SDTFPToIntOp>;
def bitconvert : GenericNode<"BITCAST", _SDTBitConvert>;

// Choices and branches.
def setcc : GenericNode<"SETCC", SDTSetCC>;
def select : GenericNode<"SELECT", SDTSelect>;
def br : GenericNode<"BR", SDTBr>;
def brcond : GenericNode<"BRCOND", SDTBrcond>;
def trap : GenericNode<"TRAP", SDTNone, [SDNPSideEffect]>;

// Vectors. The operations above work on each lane, and an integer in a pattern stands for a vector
// that has it in every lane. A constant vector is an `imm` or `fpimm`. A target whose registers hold
// a vector type must cover build_vector and extractelt for it; the rest are made only if covered.
def build_vector : GenericNode<"BUILD_VECTOR", SDTypeProfile<1, -1, [SDTCisVec<0>]>>;
def splat_vector : GenericNode<"SPLAT_VECTOR", SDTypeProfile<1, 1, [SDTCisVec<0>]>>;
def vselect : GenericNode<"VSELECT", SDTSelect>;

// (extractelt vector, lane) and (insertelt vector, value, lane). The lane is a constant.
foreach name = ["extractelt", "vector_extract"] in
  def name : GenericNode<"EXTRACT_VECTOR_ELT", SDTypeProfile<1, 2, [SDTCisVec<1>, SDTCisVT<2, i32>]>>;
foreach name = ["insertelt", "vector_insert"] in
  def name : GenericNode<"INSERT_VECTOR_ELT",
                         SDTypeProfile<1, 3, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisVT<3, i32>]>>;

// (vector_shuffle vector, mask) has one source, of any length. Hexadecimal digit k of the constant
// mask, from the right, names the lane that becomes lane k.
def vector_shuffle : GenericNode<"VECTOR_SHUFFLE",
                                 SDTypeProfile<1, 2, [SDTCisVec<0>, SDTCisVec<1>, SDTCisInt<2>]>>;

// Memory, in any address space. jtblgen/Memory.td has the fragments for one space.
def ld : GenericNode<"LOAD", SDTLoad, [SDNPMayLoad]>;
def st : GenericNode<"STORE", SDTStore, [SDNPMayStore]>; // (st value, address)

// Each gives the old value. They are relaxed: a stronger ordering gets fences beside them.
let Properties = [SDNPMayLoad, SDNPMayStore] in {
  foreach name = ["add", "sub", "and", "or", "xor", "min", "max", "umin", "umax", "fadd"] in
    def "atomic_load_" # name : GenericNode<"ATOMIC_LOAD_" # !toupper(name), SDTAtomic2>;
  def atomic_swap : GenericNode<"ATOMIC_SWAP", SDTAtomic2>;
  def atomic_cmp_swap : GenericNode<"ATOMIC_CMP_SWAP", SDTAtomic3>; // (address, expected, new)
}
def atomic_fence : GenericNode<"ATOMIC_FENCE", SDTNone, [SDNPSideEffect]>;

//
// Fragments. Their code is the body of a Java method that sees `subtarget`, the node `N`, and for a
// constant its value `Imm`, a long.
//

// In a result, (Transform $constant) is the long that the code returns.
class SDNodeXForm<SDNode opcode, code function> {
  SDNode Opcode = opcode;
  code XFormFunction = function;
}
def NOOP_SDNodeXForm : SDNodeXForm<imm, [{}]>;

// Matches any of `fragments` whose root satisfies `predicate`. `transform` applies where a result
// names the fragment, as in (SUB $a, negated:$b), and in an instruction's own pattern.
class PatFrags<dag operands, list<dag> fragments, code predicate = [{}],
               SDNodeXForm transform = NOOP_SDNodeXForm> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Fragments = fragments;
  code PredicateCode = predicate;
  code ImmediateCode = [{}];
  SDNodeXForm OperandTransform = transform;
}

// A name for one tree. `operands` lists its parameters, as in (ops node:$a).
class PatFrag<dag operands, dag fragment, code predicate = [{}],
              SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrags<operands, [fragment], predicate, transform>;

// A fragment for results: it names instructions.
class OutPatFrag<dag operands, dag fragment> : PatFrag<operands, fragment>;

// A fragment that has no parameters.
class PatLeaf<dag fragment, code predicate = [{}], SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrag<(ops), fragment, predicate, transform>;

// A constant whose value `Imm` satisfies `predicate`.
class ImmLeaf<ValueType type, code predicate, SDNodeXForm transform = NOOP_SDNodeXForm>
    : PatFrag<(ops), (type imm), [{}], transform> {
  let ImmediateCode = predicate;
}

// The same as ImmLeaf.
class TImmLeaf<ValueType type, code predicate, SDNodeXForm transform = NOOP_SDNodeXForm>
    : ImmLeaf<type, predicate, transform>;

// A pattern that uses this is dropped; a multiclass passes it for "no pattern".
def null_frag : SDPatternOperator;

def not : PatFrag<(ops node:$value), (xor node:$value, -1)>;
def ineg : PatFrag<(ops node:$value), (sub 0, node:$value)>;

// Integers use the forms with no prefix as signed and the U forms as unsigned. For floats, O is
// false and U is true if either operand is a NaN. SETEQ comes with the fragment seteq, and so on.
class CondCode;
foreach name = ["EQ", "NE", "LT", "LE", "GT", "GE", "ULT", "ULE", "UGT", "UGE", "UEQ", "UNE",
                "OEQ", "ONE", "OLT", "OLE", "OGT", "OGE", "O", "UO"] in {
  def "SET" # name : CondCode;
  def "set" # !tolower(name) : PatFrag<(ops node:$left, node:$right),
                                       (setcc node:$left, node:$right, !cast<CondCode>("SET" # name))>;
}

// A comparison and its use in one, as in (brcc SETEQ, GPR:$a, GPR:$b, bb:$target).
def brcc : PatFrag<(ops node:$condition, node:$left, node:$right, node:$target),
                   (brcond (setcc node:$left, node:$right, node:$condition), node:$target)>;
def selectcc : PatFrag<(ops node:$left, node:$right, node:$yes, node:$no, node:$condition),
                       (select (setcc node:$left, node:$right, node:$condition), node:$yes, node:$no)>;

def load : PatFrag<(ops node:$address), (ld node:$address),
                   "return N.access().type().equals(N.type());">;
def store : PatFrag<(ops node:$value, node:$address), (st node:$value, node:$address),
                    "return N.access().type().equals(N.operand(0).type());">;

// The code generator makes only zero-extending loads, so they also serve as `extload`.
foreach type = [i8, i16, i32] in {
  defvar inMemory = "return N.access().type().equals(ValueType.I" # type.Size # ")";
  foreach name = ["zextload", "extload"] in
    def name # type : PatFrag<(ops node:$address), (ld node:$address),
                              inMemory # " && N.type().bits() > " # type.Size # ";">;
  def "sextload" # type : PatFrag<(ops node:$address),
                                  (sext_inreg (!cast<PatFrag>("zextload" # type) node:$address), type)>;
  def "truncstore" # type : PatFrag<(ops node:$value, node:$address), (st node:$value, node:$address),
                                    inMemory # " && N.operand(0).type().bits() > " # type.Size # ";">;
}

//
// Patterns.
//

// Of the patterns that match, the one that covers most wins, then the one with the fewest
// instructions. AddedComplexity counts as covering more; a node is worth 3.
class Pattern<dag source, list<dag> results> {
  dag PatternToMatch = source;
  list<dag> ResultInstrs = results;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

// Selects `result`, a tree of instructions, for `source`, a tree of nodes.
class Pat<dag source, dag result> : Pattern<source, [result]>;

// A leaf that the hook `function` matches and turns into `count` operands. jtblgen/Operands.td has
// an addressing mode that needs no hook.
class ComplexPattern<ValueType type, int count, string function, list<SDNode> roots = [],
                     list<SDNodeProperty> properties = [], int complexity = -1> {
  ValueType Ty = type;
  int NumOperands = count;
  string SelectFunc = function;
  list<SDNode> RootNodes = roots;  // If any, it matches only these.
  list<SDNodeProperty> Properties = properties;
  int Complexity = complexity;     // -1 means 3 for each operand.
}
