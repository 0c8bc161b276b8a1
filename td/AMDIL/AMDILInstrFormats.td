// The operands of AMDIL instructions, and the shapes that most of them have.

// A destination is printed with its write mask: r5._y__. The modifier is a mask of its own.
def WordOut : RegisterOperand<Word, "printDestination">;
def FirstWordOut : RegisterOperand<FirstWord, "printDestination">;
def PairOut : RegisterOperand<Pair, "printDestination">;
def FirstPairOut : RegisterOperand<FirstPair, "printDestination">;
def QuadOut : RegisterOperand<Quad, "printDestination">;

// A source is printed with a swizzle that repeats it, r5.yyyy, so it suits any destination. A
// constant becomes lanes of a literal. The modifier is a swizzle of its own, in which `a` to `d`
// stand for the operand's first to fourth lane: ${x:a0a0}.
def WordIn : RegisterOrImmediate<Word, "printWord">;
def PairIn : RegisterOrImmediate<Pair, "printPair">;
def QuadIn : RegisterOrImmediate<Quad, "printQuad">;
def LaunchIn : RegisterOperand<Launch, "printWord">;
def IndexIn : RegisterOperand<Word, "printWord">;

// A source of a vector instruction: any register or literal, and the mask of a vector_shuffle. So a
// shuffle or a splat costs nothing.
def SwizzledIn : Operand<untyped> {
  let MIOperandInfo = (ops ptr_rc, i32imm);
  let PrintMethod = "printSwizzled";
}
def swizzled : ComplexPattern<Any, 2, "selectSwizzled", complexity = 0>;

// The first half of such an operand.
def unswizzled : ComplexPattern<Any, 1, "selectUnswizzled", complexity = 0>;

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

  // Whether it moves its first operand to or from a spill slot.
  bit IsSpill = false;
  let TSFlags{2} = IsSpill;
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

//
// Instructions that work on each lane.
//

defvar vectorLengths = [2, 3, 4];

// A vector, and what the names of its instructions end in. The fourth lane of three is garbage.
class ILVector<ILType element, int length> {
  ValueType VT = !cast<ValueType>("v" # length # !cast<string>(element.VT));
  RegisterClass Class = !if(!eq(length, 2), Pair, Quad);
  string Suffix = !if(!eq(length, 2), "_PAIR", "_QUAD");
}

class Sources<list<ILType> types> {
  list<string> Names = !foreach(index, !range(types), !substr("abc", index, 1));
  string Text = !interleave(!foreach(name, Names, "${" # name # "}"), ", ");
}

multiclass VectorForms<string mnemonic, list<ILType> from, string modifier = ""> {
  defvar inputs = !dag(ins, !listsplat(SwizzledIn, !size(from)), Sources<from>.Names);
  defvar assembly = mnemonic # " $d, " # Sources<from>.Text # modifier;
  let hasSideEffects = false in {
    def _PAIR : ILInstruction<(outs PairOut:$d), inputs, assembly>;
    def _QUAD : ILInstruction<(outs QuadOut:$d), inputs, assembly>;
  }
}

// Selects the VectorForms of `instruction` for vectors of these elements.
multiclass VectorPats<string instruction, SDPatternOperator operator, ILType type, list<ILType> from> {
  defvar names = Sources<from>.Names;
  foreach length = vectorLengths in {
    defvar result = ILVector<type, length>;
    defvar types = !foreach(each, from, !cast<ValueType>("v" # length # !cast<string>(each.VT)));
    defvar operands = !foreach(index, !range(from), !dag(types[index], [swizzled], [names[index]]));
    def : Pat<(result.VT !dag(operator, operands, ?)),
              !dag(!cast<Instruction>(instruction # result.Suffix), ?, names)>;
  }
}

// An instruction in its scalar and its vector forms. `modifier` follows the last source.
multiclass Lanewise<string mnemonic, SDPatternOperator operator, ILType type, list<ILType> from,
                    string modifier = ""> {
  defvar names = Sources<from>.Names;
  def NAME : ILInstruction<(outs type.Destination:$d), !dag(ins, !foreach(each, from, each.Source), names),
                           mnemonic # " $d, " # Sources<from>.Text # modifier,
                           [(set type.VT:$d, !dag(operator, !foreach(each, from, each.VT), names))]> {
    let isCompare = !eq(type, Truth);
    let isCommutable = !not(!empty(!filter(each, operator.Properties, !eq(each, SDNPCommutative))));
  }
  defm NAME : VectorForms<mnemonic, from, modifier>;
  defm : VectorPats<NAME, operator, type, from>;
}
