// Six constants need no word of their own: they are modes of r2 and r3. The assembler chooses these
// forms by itself, and each does what its long form does.

include "jtblgen/Compression.td"
include "jtblgen/EncodedOperands.td"

// The field has the register's lowest bit above the mode.
def generated : EncodedImmediate<i16, 3, "pick(Field, 0, 0, 4, 8, 0, 1, 2, -1)"> {
  let Condition = "Field >= 2";
}

class Generated<Constant long, dag inputs>
    : MSP430Instruction<long.OutOperandList, !con(inputs, (ins generated:$s)), long.AsmString> {
  bits<3> s;
  bits<4> d;
  bits<16> Inst = {long.Opcode{3-0}, 0b001, s{2}, 0, 0, s{1-0}, d};
  let Constraints = long.Constraints;
  let Defs = long.Defs;
  let Uses = long.Uses;
}

multiclass Short<Constant long, dag inputs> {
  def _RG : Generated<long, inputs>; // Does what its long form does, in one word.
  def : CompressPat<(long GR:$d, generated:$s), (!cast<Instruction>(NAME # "_RG") GR:$d, generated:$s)>;
}
foreach name = ["ADD", "ADDC", "SUB", "SUBC", "AND", "XOR", "BIS"] in
  defm name : Short<!cast<Constant>(name # "_RI"), (ins GR:$old)>;
defm CMP : Short<CMP_RI, (ins GR:$d)>;
defm BIT : Short<BIT_RI, (ins GR:$d)>;
defm MOV : Short<MOV_RI, (ins)>;
