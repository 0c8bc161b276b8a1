// The other modes of address, and operations with an operand in memory. These only make the code shorter.

include "jtblgen/Addressing.td"

// Memory is at an offset from a register, or at a fixed address, which is encoded as an offset from r2.
class Place<dag operands, string text, dag at, bit isFixed> {
  dag Operands = operands;
  string Text = text;
  dag At = at;
  bit IsFixed = isFixed;
}
def _INDEXED : Place<(ins GR:$base, word:$offset), "${offset}(${base})", (add $base, $offset), false>;
def _FIXED : Place<(ins word:$offset), "&$offset", (i16 $offset), true>;

// Three kinds of address fit those two places. `Operands` is what each gives to the instruction.
class Address<dag tree, Place place, dag operands, int complexity> {
  dag Tree = tree;
  Place Where = place;
  dag Operands = operands;
  int Complexity = complexity;
}
def nearRegister : Address<(i16 address:$place), _INDEXED, (ops $place), 0>;
def inArray : Address<(add i16:$index, tglobaladdr:$symbol), _INDEXED, (ops $index, $symbol), 10>;
def atSymbol : Address<(i16 tglobaladdr:$symbol), _FIXED, (ops $symbol), 10>;
def atNumber : Address<(i16 imm:$number), _FIXED, (ops $number), 10>;
defvar addresses = [nearRegister, inArray, atSymbol, atNumber];

// Selects the instruction `name` for the address's place. The address follows its other operands.
class Choose<dag tree, string name, dag operands, Address a>
    : Pat<tree, !con(!setdagop(operands, !cast<Instruction>(name # a.Where)), !setdagop(a.Operands, !cast<Instruction>(name # a.Where)))> {
  let AddedComplexity = a.Complexity;
}

//
// The source is in memory.
//

class FromMemory<bits<4> opcode, bit byte, dag outputs, dag inputs, string mnemonic, Place place, list<dag> steps>
    : MSP430Instruction<outputs, !con(inputs, place.Operands), mnemonic # "\t" # place.Text # ", $d">,
      Behaviour<[(set $at, place.At)] # steps>, Cycles<3> {
  bits<4> d;
  bits<4> base = !if(place.IsFixed, 2, ?);
  bits<16> offset;
  bits<32> Inst = {offset, opcode, base, 0, byte, 0b01, d};
  let mayLoad = true;
}

// An address with no offset needs no second word, and the register may then move past the value.
// The stack pointer always moves by a word, which is `pop`.
def Walking : RegisterClass<"MSP430", [i16], 16, (sub GR, R1)>;
class Indirect<bit byte, dag outputs, string mnemonic, bit moves>
    : MSP430Instruction<outputs, !if(moves, (ins Walking:$base), (ins GR:$base)),
                        mnemonic # "\t@${base}" # !if(moves, "+", "") # ", $d">, Cycles<2> {
  bits<4> d;
  bits<4> base;
  bits<16> Inst = {0b0100, base, 0, byte, 1, moves, d};
  let mayLoad = true;
}
class WithoutOffset<PatFrag loads> : PatFrag<(ops node:$base), (loads node:$base), [{
  Node base = N.operand(0);
  return !base.is(Operation.ADD) || !base.operand(1).is(Operation.CONSTANT);
}]>;

multiclass Loads<string mnemonic, bit byte, PatFrag loads> {
  // Loads from a fixed address.
  def _LOAD_FIXED : FromMemory<0x4, byte, (outs GR:$d), (ins), mnemonic, _FIXED, [(set $d, (loads $at))]>;
  // Loads from the address in a register.
  def _LOAD_INDIRECT : Indirect<byte, (outs GR:$d), mnemonic, false>, Behaviour<[(set $d, (loads $base))]>;
  // Loads from the address in a register, and moves that register on.
  let Constraints = "$moved = $base, @earlyclobber $d" in
    def _LOAD_NEXT : Indirect<byte, (outs GR:$d, Walking:$moved), mnemonic, true>,
                     Behaviour<[(set $value, (i16 (loads $base))), (set $moved, (add $base, !if(byte, 1, 2))), (set $d, $value)]>;
  let AddedComplexity = 10 in {
    def : Pat<(i16 (loads inArray.Tree)), (!cast<Instruction>(NAME # "_LOAD") $index, $symbol)>;
    def : Pat<(i16 (loads (post_inc i16:$base, !if(byte, 1, 2)))), (!cast<Instruction>(NAME # "_LOAD_NEXT") $base)>;
  }
  let AddedComplexity = 8 in
    def : Pat<(i16 (WithoutOffset<loads> i16:$base)), (!cast<Instruction>(NAME # "_LOAD_INDIRECT") $base)>;
  foreach a = [atSymbol, atNumber] in
    def : Choose<(i16 (loads a.Tree)), NAME # "_LOAD", (ops), a>;
}
defm MOV : Loads<"mov", 0, load>;
defm MOV_B : Loads<"mov.b", 1, zextloadi8>;

//
// The destination is in memory.
//

class ToMemory<dag source, string text, string mnemonic, Place place, list<dag> steps, int cycles>
    : MSP430Instruction<(outs), !con(source, place.Operands), mnemonic # "\t" # text # ", " # place.Text>,
      Behaviour<[(set $at, place.At)] # steps>, Cycles<cycles> {
  bits<4> base = !if(place.IsFixed, 2, ?);
  bits<16> offset;
}
class RegisterToMemory<bits<4> opcode, bit byte, string mnemonic, Place place, list<dag> steps>
    : ToMemory<(ins GR:$s), "$s", mnemonic, place, steps, 4> {
  bits<4> s;
  bits<32> Inst = {offset, opcode, s, 1, byte, 0b00, base};
}

multiclass ConstantToMemory<bits<4> opcode, bit byte, string mnemonic, list<dag> steps, list<Register> changes, bit reads, bit writes> {
  foreach place = [_INDEXED, _FIXED] in {
    let Defs = changes, mayLoad = reads, mayStore = writes in {
      // The source is a constant, and the destination is in memory.
      def _MI # place : ToMemory<(ins word:$s), "#$s", mnemonic, place, steps, 5> {
        bits<16> s;
        bits<48> Inst = {offset, s, opcode, 0b0000, 1, byte, 0b11, base};
      }
      // Does what its long form does, in two words.
      def _MG # place : ToMemory<(ins generated:$s), "#$s", mnemonic, place, steps, 4> {
        bits<3> s;
        bits<32> Inst = {offset, opcode, 0b001, s{2}, 1, byte, s{1-0}, base};
      }
    }
    defvar operands = !con((ins generated:$s), place.Operands);
    def : CompressPat<!setdagop(operands, !cast<Instruction>(NAME # "_MI" # place)),
                      !setdagop(operands, !cast<Instruction>(NAME # "_MG" # place))>;
  }
}

multiclass Stores<string mnemonic, bit byte, PatFrag stores> {
  // Stores at a fixed address.
  let mayStore = true in
    def _STORE_FIXED : RegisterToMemory<0x4, byte, mnemonic, _FIXED, [(stores $s, $at)]>;
  defm "" : ConstantToMemory<0x4, byte, mnemonic, [(stores $s, $at)], [], false, true>;
  let AddedComplexity = 10 in
    def : Pat<(stores i16:$value, inArray.Tree), (!cast<Instruction>(NAME # "_STORE") $value, $index, $symbol)>;
  foreach a = [atSymbol, atNumber] in
    def : Choose<(stores i16:$value, a.Tree), NAME # "_STORE", (ops $value), a>;
  foreach a = addresses in
    def : Choose<(stores (i16 imm:$value), a.Tree), NAME # "_MI", (ops $value), a>;
}
defm MOV : Stores<"mov", 0, store>;
defm MOV_B : Stores<"mov.b", 1, truncstorei8>;

//
// Arithmetic. `value` is the result for the destination $old and the source $s.
//

multiclass InMemory<bits<4> opcode, string mnemonic, SDNode operator, dag value, list<Register> changes = [R2]> {
  defvar updates = [(set $old, (i16 (load $at))), (store value, $at)];
  foreach place = [_INDEXED, _FIXED] in let Defs = changes in {
    // The source is in memory.
    let Constraints = "$d = $old" in
      def _RM # place : FromMemory<opcode, 0, (outs GR:$d), (ins GR:$old), mnemonic, place,
                                   [(set $s, (i16 (load $at))), (set $d, value)]>;
    // The destination is in memory.
    let mayLoad = true, mayStore = true in
      def _MR # place : RegisterToMemory<opcode, 0, mnemonic, place, updates>;
  }
  defm "" : ConstantToMemory<opcode, 0, mnemonic, updates, changes, true, true>;
  foreach a = [nearRegister, atSymbol] in {
    def : Choose<(operator i16:$old, (load a.Tree)), NAME # "_RM", (ops $old), a>;
    def : Choose<(store (operator (load a.Tree), i16:$s), a.Tree), NAME # "_MR", (ops $s), a>;
    def : Choose<(store (operator (i16 (load a.Tree)), imm:$s), a.Tree), NAME # "_MI", (ops $s), a>;
  }
}
defm ADD : InMemory<0x5, "add", add, (sum $old, $s, 0)>;
defm SUB : InMemory<0x8, "sub", sub, (difference $old, $s, 1)>;
defm AND : InMemory<0xF, "and", and, (logical (and $old, $s), 0)>;
defm XOR : InMemory<0xE, "xor", xor, (logical (xor $old, $s), (sign_of (and $old, $s)))>;
defm BIS : InMemory<0xD, "bis", or, (or $old, $s), []>;

// A byte sets the flags as it would in the upper half of a word. For a byte with zeros above it, the signed tests are of no use.
def cmp_byte : Comparison<equality # [When<SETULT, LO>, When<SETUGE, HS>]>;
def byte : UnsignedImmediate<i16, 8>;
defm CMP : ConstantToMemory<0x9, 0, "cmp", [(set $unused, (difference (load $at), $s, 1))], [R2], true, false>;
defm CMP_B : ConstantToMemory<0x9, 1, "cmp.b", [(set $unused, (difference (shl (i16 (zextloadi8 $at)), 8), (shl $s, 8), 1))],
                              [R2], true, false>;
foreach a = [nearRegister, atSymbol] in {
  def : Choose<(cmp (i16 (load a.Tree)), imm:$s), "CMP_MI", (ops $s), a>;
  def : Choose<(cmp_byte (i16 (zextloadi8 a.Tree)), byte:$s), "CMP_B_MI", (ops $s), a>;
}
