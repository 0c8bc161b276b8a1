include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"

def Toy : Target;
def FeatureA : SubtargetFeature<"a", "HasA", "true", "A">;
def FeatureB : SubtargetFeature<"b", "HasB", "true", "B">;
def R0 : Register<"r0">;
def Regs : RegisterClass<"Toy", [i32], 32, (add R0)>;

class Predicated;
class Op<string base, string sense> : Instruction, Predicated {
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let AsmString = NAME;
  string Base = base;
  string Sense = sense;
}
def ADD : Op<"add", "">;
def ADD_T : Op<"add", "true">;
def ADD_F : Op<"add", "false">;
def SUB : Op<"sub", "">;
def SUB_T : Op<"sub", "true">;
def NOP : Op<"nop", "">;

class Relation<string from, list<list<string>> to> : InstrMapping {
  let FilterClass = "Predicated";
  let RowFields = ["Base"];
  let ColFields = ["Sense"];
  let KeyCol = [from];
  let ValueCols = to;
}
def getPredicated : Relation<"", [["true"], ["false"]]>;
def getPlain : Relation<"true", [[""]]>;

class Use<Instruction op, code requires, list<SubtargetFeature> wants> {
  Instruction Op = op;
  code Requires = requires;
  list<SubtargetFeature> Wants = wants;
  code Fallback = [{ Toy::NOP }];
  code Scratch = [{ Toy::R0 }];
  Register Home = R0;
}
def : Use<ADD, [{ {} }], [FeatureB]>;
def : Use<SUB, [{ {Toy::FeatureB, Toy::FeatureA, Toy::FeatureB} }], []>;

def Uses : GenericTable {
  let FilterClass = "Use";
  let Fields = ["Op", "Requires", "Wants", "Fallback", "Scratch", "Home"];
  let PrimaryKey = ["Op"];
  let PrimaryKeyName = "useOf";
}
