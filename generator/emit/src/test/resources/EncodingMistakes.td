// An opcode too wide for its slice
def A : Three<18, "a">; // error [encoding-value] 18 does not fit in 4 bits, for bits 15-12 of Inst

// The same, in the record itself
def A : Bare<(outs), (ins), "a"> {
  let Inst{11-0} = 0;
  let Inst{15-12} = 18; // error [encoding-value] 18 does not fit in 4 bits
}

// More registers than an operand can name
def A : Bare<(outs GPR:$d), (ins), "a $d"> { // error [operand-encoding] has 2 bits, which name 4 registers, but 'GPR' has 8
  bits<2> d;
  let Inst{15-2} = 0;
  let Inst{1-0} = d;
}

// Registers that differ only in a bit that is dropped
def Two : RegisterClass<"Toy", [i32], 32, (add R1, R5)>;
def A : Bare<(outs Two:$d), (ins), "a $d"> { // error [operand-encoding] R1 (1) and R5 (5) are the same
  bits<2> d;
  let Inst{15-2} = 0;
  let Inst{1-0} = d;
}

// Registers that share an encoding
def Floats : RegisterClass<"Toy", [f32], 32, (add F0, F1)>; // error [register-encoding] F0 and F1 of 'Floats' both have the HWEncoding 0; set it for each
def A : One<Floats>;

// Registers that are given one encoding
def Link : Register<"link"> { let HWEncoding = 7; }
def Named : RegisterClass<"Toy", [i32], 32, (add R7, Link)>; // warning [register-encoding] both have the HWEncoding 7
def A : One<Named>;

// Slices that overlap
def A : Bare<(outs GPR:$d), (ins i32imm:$i), "a $d, $i"> {
  bits<3> d;
  bits<6> i;
  let Inst{15-8} = 0;
  let Inst{7-2} = i;
  let Inst{2-0} = d; // warning [encoding-overlap] 'd' takes bit 2 of Inst from 'i'
}

// Bits that are never set
def A : Bare<(outs), (ins), "a"> { // warning [encoding-unset] never sets bits 11-8, 0 of Inst
  let Inst{15-12} = 1;
  let Inst{7-1} = 0;
}

// Bits that are left unset on purpose, and a field laid over a constant
def A : Bare<(outs GPR:$d), (ins), "a $d"> {
  bits<3> d;
  let Inst{15-0} = 0;
  let Inst{11-8} = ?;
  let Inst{2-0} = d;
}

// An operand that is never encoded
def A : Bare<(outs GPR:$d), (ins), "a $d"> { let Inst = 0; } // error [operand-encoding] $d of 'A' is never encoded

// A field that no operand has
def A : Three<1, "a"> { let InOperandList = (ins GPR:$a, GPR:$c); let AsmString = "a $d, $a, $c"; } // error [unknown-operand] takes bits from 'b'

// A Size that disagrees with Inst
def A : Three<1, "a"> { let Size = 4; } // error [instruction-size] is 4 bytes (32 bits), but its Inst has 16 bits
def B : Three<2, "b"> { let Size = 1; } // error [instruction-size] is 1 bytes (8 bits), but its Inst has 16 bits

// Part of a byte
def A : Inst<(outs), (ins), "a"> { bits<12> Inst = 0; } // error [instruction-size] not a whole number of bytes

// Two instructions with one encoding
def B : Three<1, "b">;
def A : Three<1, "a">; // error [encoding-conflict] 'A' has the same encoding as 'B': 0001000 d[2:0] a[2:0] b[2:0]

// Two that overlap in part
def A : One<GPR>;
def B : Bare<(outs GPR:$x), (ins), "b $x"> { bits<3> x; let Inst{15-13} = x; let Inst{12-0} = 0; } // error [encoding-conflict] neither is a special case

// A long instruction that starts as a short one
def A : Three<1, "a">;
def B : Inst<(outs), (ins i32imm:$i), "b $i"> { bits<25> i; bits<32> Inst = {i{24-9}, 0b0001000, i{8-0}}; } // error [encoding-conflict] the same encoding

// What may share bits
def Low : RegisterClass<"Toy", [i32], 32, (add R0, R1)>;
def High : RegisterClass<"Toy", [i32], 32, (add R6, R7)>;
def A : One<Low>;
def B : One<High>;
def C : Three<1, "c">;
def D : Three<1, "d"> { let isAsmParserOnly = true; }
def E : Three<1, "e"> { let DecoderNamespace = "Vendor"; }
def F : Bare<(outs), (ins), "f"> { let Inst = 0x1000; }

// A range wider than its field
def simm4 : SignedImmediate<i32, 4>;
def A : One<simm4>; // error [operand-encoding] takes -8 to 7, but Inst has only its lowest 3 bits

// A branch that reaches further than its field
def near : BranchTarget<4, 1>;
def A : One<near>; // error [operand-encoding] takes multiples of 2 from -8 to 7, but Inst has only

// A bit that a range needs
def uimm3 : UnsignedImmediate<i32, 3>;
def A : Bare<(outs), (ins uimm3:$x), "a $x"> { bits<3> x; let Inst = 0; let Inst{1-0} = x{2-1}; } // error [operand-encoding] Inst lacks its bit 0

// A case too large for its field
def Big : EnumCase<"BIG", 8, "big">;
def Sizes : OperandEnum<[Big]>;
def A : One<EnumOperand<Sizes>>; // error [operand-encoding] too few for the case BIG, which is 8

// An encoder with no decoder
def odd : Operand<i32> { let EncoderMethod = "encodeOdd"; }
def A : One<odd>; // error [operand-encoding] needs a DecoderMethod too

// Faulty aliases
def A : Three<1, "add">;
def : InstAlias<"x $d", (A GPR:$d, R0)>; // error [alias] 'A' has 3 operands ($d, $a, $b), not 2
def : InstAlias<"y $d", (A GPR:$d, R0, 1)>; // error [alias] $b of 'A' is a register, but is given a number
def : InstAlias<"z $d", (A GPR:$d, GPR:$e, R0)>; // error [alias] the result has $e, but the text does not
def : InstAlias<"w $e", (A R0, R0, R0)>; // error [unknown-operand] has no operand $e

// A mnemonic that nothing has
def A : Three<1, "add">;
def : MnemonicAlias<"plus", "ad">; // error [alias] no instruction has the mnemonic 'ad'

// Faulty steps
def uimm3 : UnsignedImmediate<i32, 3>;
def far : Relocation<"far(", ")", "Imm"> { let IsRelative = true; }
def A : One<uimm3>;
def B : Three<2, "b">;
def C : Inst<(outs), (ins)>, Steps<[(A 8)]>; // error [steps] $x of 'A' takes 0 to 7, not 8
def D : Inst<(outs), (ins)>, Steps<[(B R0, R0, F0)]>; // error [steps] is in 'GPR', which lacks F0
def E : Inst<(outs), (ins uimm3:$i)>, Steps<[(A (far $i))]>; // error [steps] give it an AsmString
def G : Inst<(outs), (ins)>, Steps<[]> { let Steps = [(G)]; } // error [steps] stands for itself: G -> G

// A constant outside its operand's range
def uimm3 : UnsignedImmediate<i32, 3>;
def A : Inst<(outs GPR:$d), (ins uimm3:$i), "a $d, $i">;
def : Pat<(i32 9), (A 9)>; // error [operand-range] 9 does not fit $i of 'A', which takes 0 to 7

// Formulas that disagree
include "jtblgen/EncodedOperands.td"
def n : EncodedImmediate<i32, 3, "Field == 0 ? 8 : Field"> {
  let Encoding = "Imm - 1"; // error [operand-formula] the field 0x0 is 8, but Encoding makes of that the field 0x7, which is 7
}

// Formulas of a wide field that disagree
include "jtblgen/EncodedOperands.td"
def n : EncodedImmediate<i32, 24, "sext(Field, 24)"> {
  let Encoding = "Imm & 0x7FFFFF"; // error [operand-formula] the field 0xffffff is -1, but
}

// Formulas that cannot be read
include "jtblgen/EncodedOperands.td"
def a : EncodedImmediate<i32, 3, "Imm + 1">; // error [operand-formula] names 'Imm', but may name only Field
def b : EncodedImmediate<i32, 3, "(Field + 1">; // error [operand-formula] needs ')' at its end
def c : EncodedImmediate<i32, 3, "ror(Field, 1)">; // error [operand-formula] the functions are abs(x)
def d : EncodedImmediate<i32, 3, "8 / Field">; // error [operand-formula] may divide only by a number
def e : EncodedImmediate<i32, 3, "Field{0-2}">; // error [operand-formula] not {high-low}
def f : EncodedImmediate<i32, 20, "Field + 1">; // error [operand-formula] too wide to be searched; add 'let Encoding
def g : EncodedImmediate<f32, 3, "Field">; // error [operand-formula] must be an integer
def h : ListedImmediate<i32, [1, 2]> { let Condition = "Imm > 2"; } // error [operand-formula] no field of 'h' is valid
def i : ReadRegisters<FPR, 8>; // error [operand-formula] needs an HWEncoding of its own

// A field that Inst has only a part of
include "jtblgen/EncodedOperands.td"
def n : SignMagnitudeImmediate<i32, 3>;
def A : One<n>; // error [operand-encoding] has a field of 4 bits, but Inst lacks its bit 3

// Offsets without 0
include "jtblgen/EncodedOperands.td"
def n : EncodedImmediate<i32, 3, "Field + 1">;
def mode : BasePlusOffset<n>; // error [pattern] the offsets must include 0

// A list among the outputs
include "jtblgen/EncodedOperands.td"
def n : WrittenRegisters<GPR, 8>;
def A : Inst<(outs n:$x), (ins), "a $x">; // error [operand-list] is one of the ins

// A register that has no field
include "jtblgen/EncodedOperands.td"
def n : ListedRegister<GPR, [R1, R0]>; // error [operand-encoding] list exactly the registers of 'GPR'
def A : One<n>;

// Two sizes of entry that look alike
include "jtblgen/EncodedOperands.td"
def half : PoolEntry<2, "=">;
def whole : PoolEntry<4, "=">; // error [pool] could not tell the sizes apart

// An entry that is too small, or not aligned as its load needs
include "jtblgen/EncodedOperands.td"
def half : PoolEntry<2>;
def halves : EncodedLabel<3, "Field * 2">;
def words : EncodedLabel<3, "Field * 4">;
def A : Inst<(outs GPR:$d), (ins halves:$x), "a $d, $x">;
def B : Inst<(outs GPR:$d), (ins words:$x), "b $d, $x">;
def : Pat<(i32 imm:$v), (A (half $v))>; // error [pool] an i32 does not fit in the 2 bytes of 'half'
def : Pat<(i32 tglobaladdr:$v), (B (half $v))>; // error [pool] reaches only multiples of 4
def : Pat<(i32 (add (i32 imm:$v), 1)), (B $v)>; // error [pool] wrap it in a PoolEntry

// A directive that is dropped for no reason
include "jtblgen/Dialect.td"
def A : One<GPR>;
def : HarmlessDirective<".mode $x", "">; // error [directive] the reason
