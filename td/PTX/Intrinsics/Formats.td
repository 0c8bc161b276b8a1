// Declares an intrinsic together with its instruction.

// A result or a parameter of an intrinsic: its type in IR, its operand, and its part of a pattern.
class Slot<LLVMType type, DAGOperand operand, dag leaf, DAGOperand output = operand> {
  LLVMType Type = type;
  DAGOperand Input = operand;
  DAGOperand Output = output;
  dag Leaf = leaf;
}

def Flag : Slot<llvm_i1_ty, PredRegs, (ops i1)>;
def Short : Slot<llvm_i16_ty, Int16Source, (ops i16), Int16Regs>;
def Word : Slot<llvm_i32_ty, Int32Source, (ops i32), Int32Regs>;
def Long : Slot<llvm_i64_ty, Int64Source, (ops i64), Int64Regs>;
def Single : Slot<llvm_float_ty, Float32Source, (ops f32), Float32Regs>;
def Double : Slot<llvm_double_ty, Float64Source, (ops f64), Float64Regs>;
def Memory : Slot<llvm_ptr_ty, Address, (ops address)>;
def Literal : Slot<llvm_i32_ty, i32imm, (ops imm)>;

// An address that takes no offset.
def AddressRegister : Operand<iPTR> {
  let MIOperandInfo = (ops ptr_rc:$base);
}
def Pointer : Slot<llvm_ptr_ty, AddressRegister, (ops iPTR)>;

// A flag that is a constant.
def Clear : Slot<llvm_i1_ty, i1imm, (ops ImmLeaf<i1, "return Imm == 0;">)>;
def Set : Slot<llvm_i1_ty, i1imm, (ops ImmLeaf<i1, "return Imm != 0;">)>;

// A constant from `least` to `most`. Another is refused where its place is known, and not by ptxas.
class ConstantFrom<int least, int most, LLVMType type = llvm_i32_ty,
                   DAGOperand operand = !cast<DAGOperand>(type.VT # "imm"), int step = 1>
    : Slot<type, operand,
           (ops ImmLeaf<type.VT, "return Imm >= " # least # " && Imm <= " # most
                                 # !if(!eq(step, 1), "", " && Imm % " # step # " == 0") # ";">)> {
  int Most = most;
}

// Values that cannot be written as constants. Halves, bfloats and their pairs are among them: the
// back end turns those into integers of the same size before it selects.
def Bits16 : Slot<llvm_i16_ty, Int16Regs, (ops i16)>;
def Bits32 : Slot<llvm_i32_ty, Int32Regs, (ops i32)>;
def Bits64 : Slot<llvm_i64_ty, Int64Regs, (ops i64)>;

// The first processor and the first version of PTX that have an instruction.
class Since<int processor, int version = 0, list<Predicate> more = []> {
  int Processor = processor;
  int Version = version;
  list<Predicate> More = more;
  // If not empty, the targets with a suffix that alone have it.
  list<string> Targets = [];
}

// An instruction that only some targets with a suffix have: see HasSpecificSM. On a target that is
// newer than `version`, the target's own first version counts.
class OnlyOn<list<int> a = [], list<int> f = [], int version = 0>
    : Since<10, version, [HasSpecificSM<a, f>]> {
  let Targets = !foreach(n, a, "sm_" # n # "a") # !foreach(n, f, "sm_" # n # "f");
}

// The operands are named $d0, $d1, ... and $a0, $a1, ...
class Names<string prefix, int count, int first = 0> {
  list<string> Plain = !foreach(i, !range(count), prefix # !add(first, i));
  list<string> Text = !foreach(name, Plain, "$" # name);
  string Vector = "\\{" # !interleave(Text, ", ") # "\\}";
}

class NamesOf<string prefix, list<Slot> slots, int first = 0> : Names<prefix, !size(slots), first>;

class Leaves<string prefix, list<Slot> slots> {
  dag Dag = !foldl((ops), !range(slots), all, i, !con(all, !setdagname(slots[i].Leaf, 0, prefix # i)));
}

// llvm.nvvm.`name`, for a pattern or an expansion.
class NVVM<string name, list<Slot> results, list<Slot> parameters,
           list<IntrinsicProperty> properties = [IntrNoMem]>
    : Intrinsic<!foreach(slot, results, slot.Type), !foreach(slot, parameters, slot.Type), properties,
                "llvm.nvvm." # name>;

class IntrinsicInstruction<string name, list<Slot> results, list<Slot> parameters, string assembly,
                           Since since, list<IntrinsicProperty> properties>
    : PTXInstruction<
          !dag(outs, !foreach(slot, results, slot.Output), NamesOf<"d", results>.Plain),
          !dag(ins, !foreach(slot, parameters, slot.Input), NamesOf<"a", parameters>.Plain),
          assembly> {
  list<Slot> Results = results;
  list<Slot> Parameters = parameters;
  Since Availability = since;
  NVVM Callee = NVVM<name, results, parameters, properties>;
  defvar call = !setdagop(Leaves<"a", parameters>.Dag, Callee);
  let Pattern = [!if(!empty(results), call,
                     !con(!setdagop(Leaves<"d", results>.Dag, set), (set call)))];

  int MinProcessor = since.Processor;
  defvar usesDouble = !not(!empty(!filter(slot, results # parameters, !eq(slot, Double))));
  let Predicates = !cond(!eq(MinProcessor, 10): []<Predicate>, !eq(MinProcessor, 12): [HasSM12],
                         !eq(MinProcessor, 20): [HasSM20], true: [HasSM<MinProcessor>])
                   # !if(usesDouble, [HasDouble], []<Predicate>) # since.More;
  let MinVersion = since.Version;
  // A flag that must be a constant chooses the mnemonic, and neither it nor what it turns off is printed.
  let NoWarn = !if(!empty(!filter(slot, parameters, !eq(slot.Input, i1imm))),
                   []<string>, ["unprinted-operand"]);
}

class InstructionName<string intrinsic> {
  string Text = "NVVM_" # !toupper(!subst(".", "_", intrinsic));
}

defvar pure = [IntrNoMem];
defvar ordered = [IntrHasSideEffects];
defvar convergent = [IntrConvergent, IntrHasSideEffects];

// An instruction whose operands are spelled out. `variant` tells apart those of one intrinsic.
multiclass Spelled<string name, list<Slot> results, list<Slot> parameters, string assembly,
                   Since since = Since<10>, list<IntrinsicProperty> properties = ordered,
                   string variant = ""> {
  def InstructionName<name # variant>.Text
      : IntrinsicInstruction<name, results, parameters, assembly, since, properties>;
}

// An instruction that takes the results and then the parameters, in order.
multiclass Plain<string name, list<Slot> results, list<Slot> parameters, string mnemonic,
                 Since since = Since<10>, list<IntrinsicProperty> properties = pure,
                 string variant = ""> {
  defvar inputs = !foreach(i, !range(parameters),
                           !if(!eq(parameters[i], Memory), "[$a" # i # "]", "$a" # i));
  defvar operands = NamesOf<"d", results>.Text # inputs;
  defm "" : Spelled<name, results, parameters,
                    mnemonic # !if(!empty(operands), "", " ") # !interleave(operands, ", ") # ";",
                    since, properties, variant>;
}

// An instruction that gives nothing, and is by default named as its intrinsic is.
multiclass Action<string name, Since since, list<Slot> parameters = [], string mnemonic = name> {
  defm "" : Plain<name, [], parameters, mnemonic, since, convergent>;
}

// Another name of the intrinsic `original`, which it has in other versions of LLVM.
multiclass Renamed<string name, string original> {
  defvar instruction = !cast<IntrinsicInstruction>(InstructionName<original>.Text);
  defvar callee = instruction.Callee;
  defvar count = !size(callee.ParamTypes);
  defvar operands = Names<"a", count>.Plain;
  def : Expansion<!dag(Intrinsic<callee.RetTypes, callee.ParamTypes, callee.IntrProperties,
                                 "llvm.nvvm." # name>, !listsplat(node, count), operands),
                  !dag(callee, !listsplat(node, count), operands)>;
}

// An intrinsic that means what `result` says of its operands $a0, $a1, ...
class Means<string name, list<Slot> results, list<Slot> parameters, dag result,
            list<IntrinsicProperty> properties = pure>
    : Expansion<!setdagop(Leaves<"a", parameters>.Dag, NVVM<name, results, parameters, properties>),
                result>;

// The intrinsic of an instruction that is declared already.
class Declared<string name> {
  NVVM Callee = !cast<IntrinsicInstruction>(InstructionName<name>.Text).Callee;
}
