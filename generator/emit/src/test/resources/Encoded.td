// Formats of 16 bits, for the tests of encodings.

include "Base.td"

class Bare<dag outputs, dag inputs, string assembly> : Inst<outputs, inputs, assembly> {
  field bits<16> Inst;
}

class Three<bits<4> opcode, string mnemonic>
    : Bare<(outs GPR:$d), (ins GPR:$a, GPR:$b), mnemonic # " $d, $a, $b"> {
  bits<3> d;
  bits<3> a;
  bits<3> b;
  let Inst{15-12} = opcode;
  let Inst{11-9} = 0;
  let Inst{8-0} = {d, a, b};
}

class One<DAGOperand type, int opcode = 0, string assembly = "one $x"> : Bare<(outs), (ins type:$x), assembly> {
  bits<3> x;
  let Inst{15-3} = opcode;
  let Inst{2-0} = x;
}
