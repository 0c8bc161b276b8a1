// Lets one instruction stand for many that differ only in a qualifier of the mnemonic.

// "${a3:.x,.y}" prints .x if the operand is 0, and .y if it is 1.
let PrintMethod = "printChoice" in {
  def ChoiceIndex : Operand<i32>;
  def ChoiceBit : Operand<i1>;
}

// A constant parameter that picks one of `count` spellings, and an i1 that picks one of two.
class Choice<int count> : ConstantFrom<0, !sub(count, 1), llvm_i32_ty, ChoiceIndex>;
def BinaryChoice : Slot<llvm_i1_ty, ChoiceBit, (ops imm)>;

// A part of an intrinsic's name that is one of `names`, and is printed as the same one of `spellings`.
// Put Name in the name of the intrinsic, and Text in the assembly. `id` tells apart the qualifiers
// of one instruction.
class Qualifier<string id, list<string> names, list<string> spellings = names> {
  bit Varies = !gt(!size(names), 1);
  string First = names[0];
  string Name = !if(Varies, "{" # !interleave(names, ",") # "}", First);
  string Opening = "${" # id # ":";
  string Text = !if(Varies, Opening # !interleave(spellings, ",") # "}", spellings[0]);
}

// An optional word.
class Maybe<string id, string word> : Qualifier<id, ["", word]>;

def NameChoice : Slot<llvm_i32_ty, ChoiceIndex, (ops imm)>;

// As Spelled, for every intrinsic that `name` stands for. `qualifiers` are in their order in the name.
// The instruction is named after the first of the intrinsics.
multiclass Qualified<string name, list<Qualifier> qualifiers, list<Slot> results, list<Slot> parameters,
                     string assembly, Since since, list<IntrinsicProperty> properties = convergent,
                     string variant = ""> {
  defvar open = !filter(each, qualifiers, each.Varies);
  defvar first = !foldl(name, open, text, each, !subst(each.Name, each.First, text));
  defvar numbered = !foldl(assembly, !range(open), text, i,
                           !subst(open[i].Opening, "${a" # !add(!size(parameters), i) # ":", text));
  def InstructionName<first # variant>.Text
      : IntrinsicInstruction<name, results, parameters # !listsplat(NameChoice, !size(open)), numbered,
                             since, properties>;
}
