// Operands, and the layouts of an instruction, under the names that the architecture's manual gives them.

def simm16 : SignedImmediate<i32, 16>;
def uimm16 : UnsignedImmediate<i32, 16>;
def uimm5 : UnsignedImmediate<i32, 5>;
def word : WordImmediate<i32>;
def near : BranchTarget<16, zeros = 2>;
def far : BranchTarget<26, zeros = 2>;

// The halves of an address. The low half is signed, so the high half is adjusted.
def ha : Relocation<"", "@ha", "Imm + 0x8000 << 32 >> 48">;
def lo : Relocation<"", "@l", "Imm << 48 >> 48">;

// An instruction changes only the flags that its Defs list.
class PowerPCInstruction<dag outputs, dag inputs, string assembly, list<dag> pattern> : Instruction, KeepsFlags {
  let Namespace = "PowerPC";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
  let hasSideEffects = false;
}

// An instruction that stands for others. If it has no text of its own, it is printed as those.
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = [], string assembly = "">
    : PowerPCInstruction<outputs, inputs, assembly, pattern>, Steps<steps>;

// In every layout the fields t, a and b lie from left to right. Most instructions write t. The
// logical ones and the shifts read t and write a.
class DForm<bits<6> opcode, dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : PowerPCInstruction<outputs, inputs, assembly, pattern> {
  bits<5> t;
  bits<5> a;
  bits<16> imm;
  bits<32> Inst = {opcode, t, a, imm};
}

class XForm<bits<6> opcode, bits<10> extended, dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : PowerPCInstruction<outputs, inputs, assembly, pattern> {
  bits<5> t;
  bits<5> a;
  bits<5> b;
  bit Records = false; // Whether cr0 gets the comparison of the result with 0. The mnemonic then ends in a dot.
  bits<32> Inst = {opcode, t, a, b, extended, Records};
}

class AForm<bits<6> opcode, bits<5> extended, dag inputs, string assembly, list<dag> pattern>
    : PowerPCInstruction<(outs FPR:$t), inputs, assembly, pattern>, Cycles<4> {
  bits<5> t;
  bits<5> a;
  bits<5> b;
  bits<5> c;
  bits<32> Inst = {opcode, t, a, b, c, extended, 0};
}

// The mask has ones from bit `first` to bit `last`, where bit 0 is the highest. It may wrap around.
class MForm<bits<6> opcode, bit records, DAGOperand amount, string mnemonic, dag more>
    : PowerPCInstruction<(outs GPR:$a), !con(more, (ins GPR:$t, amount:$b, uimm5:$first, uimm5:$last)),
                         mnemonic # !if(records, ".", "") # "\t$a, $t, $b, $first, $last", []> {
  bits<5> t;
  bits<5> a;
  bits<5> b;
  bits<5> first;
  bits<5> last;
  bits<32> Inst = {opcode, t, a, b, first, last, records};
}

class IForm<bit links, string mnemonic, list<dag> pattern>
    : PowerPCInstruction<(outs), (ins far:$target), mnemonic # "\t$target", pattern>, Cycles<2> {
  bits<26> target;
  bits<32> Inst = {0b010010, target{25-2}, 0, links};
}

class Fixed<bits<32> encoding, string mnemonic, list<dag> pattern = []>
    : PowerPCInstruction<(outs), (ins), mnemonic, pattern> {
  bits<32> Inst = encoding;
  let hasSideEffects = true;
}
