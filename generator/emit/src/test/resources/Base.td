// What the descriptions of these tests share.

include "llvm/Target/Target.td"

foreach n = 0...7 in {
  def R#n : Register<"r"#n> { let HWEncoding = n; }
  def F#n : Register<"f"#n>;
}
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 7)>;
def FPR : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 7)>;

class Inst<dag outputs, dag inputs, string assembly = "", list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

class Binary<string name, SDPatternOperator node = null_frag>
    : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), name # " $d, $a, $b",
           [(set GPR:$d, (node GPR:$a, GPR:$b))]>;

#ifndef OWN_TARGET
def Toy : Target;
#endif
