// The operands of PTX instructions, and the shapes that most of them have.

// Almost any source may be a constant. Those of floats are written as bits: 0f3F800000.
def Int16Source : RegisterOrImmediate<Int16Regs>;
def Int32Source : RegisterOrImmediate<Int32Regs>;
def Int64Source : RegisterOrImmediate<Int64Regs>;
def Float32Source : RegisterOrImmediate<Float32Regs, "printFloat">;
def Float64Source : RegisterOrImmediate<Float64Regs, "printFloat">;

def Label : Operand<OtherVT>;
def Symbol : Operand<iPTR>;

def Address : Operand<iPTR> {
  let MIOperandInfo = (ops ptr_rc:$base, i32imm:$offset);
  let PrintMethod = "printAddress";
}

let SymbolBase = true in
  def address : BaseOffsetAddress<-2147483648, 2147483647>;

// What a multiclass needs to know of a type.
class PTXType<ValueType type, RegisterClass registers, DAGOperand source,
              list<Predicate> needs = []> {
  ValueType VT = type;
  int Bits = type.Size;
  RegisterClass Registers = registers;
  DAGOperand Source = source;
  list<Predicate> Needs = needs;
}

def I1 : PTXType<i1, PredRegs, PredRegs>;
def I16 : PTXType<i16, Int16Regs, Int16Source>;
def I32 : PTXType<i32, Int32Regs, Int32Source>;
def I64 : PTXType<i64, Int64Regs, Int64Source>;
def F16 : PTXType<f16, Int16Regs, Int16Regs>;
def BF16 : PTXType<bf16, Int16Regs, Int16Regs>;
def F32 : PTXType<f32, Float32Regs, Float32Source>;
def F64 : PTXType<f64, Float64Regs, Float64Source, [HasDouble]>;

defvar integerTypes = [I16, I32, I64];
defvar floatTypes = [F32, F64];

// The suffix of a type for an instruction that only moves it.
class Untyped<PTXType type> {
  string Suffix = !cond(!eq(type, I1): "pred", !and(type.VT.isFP, !gt(type.Bits, 16)): "f" # type.Bits,
                        true: "b" # type.Bits);
}

class PTXInstruction<dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : Instruction {
  let Namespace = "PTX";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;

  EnumCase VecInstType = Role_VecNOP;
  bit IsSimpleMove = false;
  bit IsLoad = false;
  bit IsStore = false;
  let TSFlags{3-0} = VecInstType.Value;
  let TSFlags{4} = IsSimpleMove;
  let TSFlags{5} = IsLoad;
  let TSFlags{6} = IsStore;

  // The first version of PTX that has the instruction: 60 is 6.0. The output's version rises to it.
  bits<7> MinVersion = 0;
  let TSFlags{22-16} = MinVersion;

  // The last version that has it, if PTX has dropped it since. A module that needs a later one is refused.
  bits<7> MaxVersion = 0;
  let TSFlags{38-32} = MaxVersion;

  // It stands for the name of a texture, surface or sampler, which replaces its result.
  bit IsHandleName = false;
  let TSFlags{23} = IsHandleName;
}

class Unary<string mnemonic, SDPatternOperator operator, PTXType type, PTXType from = type>
    : PTXInstruction<(outs type.Registers:$d), (ins from.Registers:$a), mnemonic # " $d, $a;",
                     [(set type.VT:$d, (operator from.VT:$a))]> {
  let Predicates = type.Needs # from.Needs;
}

class Binary<string mnemonic, SDPatternOperator operator, PTXType type, PTXType from = type>
    : PTXInstruction<(outs type.Registers:$d), (ins from.Source:$a, from.Source:$b),
                     mnemonic # " $d, $a, $b;",
                     [(set type.VT:$d, (operator from.VT:$a, from.VT:$b))]> {
  let Predicates = from.Needs;
}

class Ternary<string mnemonic, SDPatternOperator operator, PTXType type>
    : PTXInstruction<(outs type.Registers:$d), (ins type.Source:$a, type.Source:$b, type.Source:$c),
                     mnemonic # " $d, $a, $b, $c;",
                     [(set type.VT:$d, (operator type.VT:$a, type.VT:$b, type.VT:$c))]> {
  let Predicates = type.Needs;
}

let isCompare = true in
  class Compare<EnumCase mode, string suffix, SDPatternOperator operator, PTXType type>
      : Binary<"setp" # mode.Spelling # "." # suffix # type.Bits, operator, I1, type>;

// `suffix` gives the two types, as in ".f32.s32".
class Convert<EnumCase mode, string suffix, SDPatternOperator operator, PTXType type, PTXType from = type>
    : Unary<"cvt" # mode.Spelling # suffix, operator, type, from>;
