// The operands of AMDIL instructions, and the shapes that most of them have.

// A destination is printed with its write mask: r5._y__.
def WordOut : RegisterOperand<Word, "printDestination">;
def FirstWordOut : RegisterOperand<FirstWord, "printDestination">;
def PairOut : RegisterOperand<Pair, "printDestination">;
def QuadOut : RegisterOperand<Quad, "printDestination">;

// A source is printed with a swizzle that repeats it, r5.yyyy, so it suits any destination. A
// constant becomes lanes of a literal. The modifier is a swizzle of its own, in which `a` to `d`
// stand for the operand's first to fourth lane: ${x:a0a0}.
def WordIn : RegisterOrImmediate<Word, "printWord">;
def PairIn : RegisterOrImmediate<Pair, "printPair">;
def QuadIn : RegisterOrImmediate<Quad, "printQuad">;
def LaunchIn : RegisterOperand<Launch, "printWord">;
def IndexIn : RegisterOperand<Word, "printWord">;

// What a class needs to know of a type.
class ILType<ValueType type, DAGOperand destination, DAGOperand source, list<Predicate> needs = []> {
  ValueType VT = type;
  DAGOperand Destination = destination;
  DAGOperand Source = source;
  list<Predicate> Needs = needs;
}

def Truth : ILType<i1, WordOut, WordIn>;
def Int : ILType<i32, WordOut, WordIn>;
def Float : ILType<f32, WordOut, WordIn>;
def Double : ILType<f64, PairOut, PairIn, [HasDoubles]>;

class ILInstruction<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let Namespace = "AMDIL";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;

  // How the instruction changes the nesting of what follows, for indenting.
  bit OpensScope = false;
  bit ClosesScope = false;
  let TSFlags{0} = OpensScope;
  let TSFlags{1} = ClosesScope;
}

// `modifier` follows the last source, as in _neg(xyzw).
class Unary<string mnemonic, SDPatternOperator operator, ILType type, ILType from = type,
            string modifier = "">
    : ILInstruction<(outs type.Destination:$d), (ins from.Source:$a),
                    mnemonic # " $d, ${a}" # modifier, [(set type.VT:$d, (operator from.VT:$a))]> {
  let Predicates = type.Needs # from.Needs;
}

class Binary<string mnemonic, SDPatternOperator operator, ILType type, ILType from = type,
             string modifier = "">
    : ILInstruction<(outs type.Destination:$d), (ins from.Source:$a, from.Source:$b),
                    mnemonic # " $d, $a, ${b}" # modifier,
                    [(set type.VT:$d, (operator from.VT:$a, from.VT:$b))]> {
  let Predicates = from.Needs;
}

class Ternary<string mnemonic, SDPatternOperator operator, ILType type>
    : ILInstruction<(outs type.Destination:$d), (ins type.Source:$a, type.Source:$b, type.Source:$c),
                    mnemonic # " $d, $a, $b, $c",
                    [(set type.VT:$d, (operator type.VT:$a, type.VT:$b, type.VT:$c))]> {
  let Predicates = type.Needs;
}

let isCompare = true in
  class Compare<string mnemonic, SDPatternOperator operator, ILType type>
      : Binary<mnemonic, operator, Truth, type>;
