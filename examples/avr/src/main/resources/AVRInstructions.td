// The instructions of the ATmega2560. One that is a single node has its pattern here.

def imm8 : WordImmediate<i8>;
def imm16 : WordImmediate<i16>;
def uimm6 : UnsignedImmediate<i16, 6>;
def port5 : UnsignedImmediate<i16, 5>;
def bit3 : UnsignedImmediate<i8, 3>;
def near : BranchTarget<8, zeros = 1, origin = 2>;
def far : BranchTarget<13, zeros = 1, origin = 2>;
def anywhere : UnsignedImmediate<i16, 23, zeros = 1>;

class AVRInstruction<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction, KeepsFlags {
  let Namespace = "AVR";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

class Fixed<bits<16> encoding, string mnemonic, list<dag> pattern = [], dag inputs = (ins)>
    : AVRInstruction<(outs), inputs, mnemonic, pattern> {
  bits<16> Inst = encoding;
}

//
// Arithmetic. The result replaces the first operand, which is $old before and $d after.
//

class TwoRegisters<bits<6> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : AVRInstruction<outputs, inputs, mnemonic # "\t$d, $r", pattern> {
  bits<5> d;
  bits<5> r;
  bits<16> Inst = {opcode, r{4}, d, r{3-0}};
}
class WithConstant<bits<4> opcode, dag outputs, dag inputs, string mnemonic, list<dag> pattern = []>
    : AVRInstruction<outputs, inputs, mnemonic # "\t$d, $k", pattern> {
  bits<4> d;
  bits<8> k;
  bits<16> Inst = {opcode, k{7-4}, d, k{3-0}};
}
class OneRegister<bits<7> opcode, bits<4> variant, dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : AVRInstruction<outputs, inputs, assembly, pattern> {
  bits<5> d;
  bits<16> Inst = {opcode, d, variant};
}

let Constraints = "$d = $old" in {
  class Binary<bits<6> opcode, string mnemonic, SDNode node, bit commutes = true>
      : TwoRegisters<opcode, (outs Byte:$d), (ins Byte:$old, Byte:$r), mnemonic, [(set i8:$d, (node i8:$old, i8:$r))]> {
    let isCommutable = commutes;
  }
  class Immediate<bits<4> opcode, string mnemonic, SDNode node>
      : WithConstant<opcode, (outs Upper:$d), (ins Upper:$old, imm8:$k), mnemonic, [(set i8:$d, (node i8:$old, imm:$k))]>;
  class Unary<bits<4> variant, string mnemonic, dag value>
      : OneRegister<0b1001010, variant, (outs Byte:$d), (ins Byte:$old), mnemonic # "\t$d", [(set i8:$d, value)]>;
  class OnPair<bit subtracts, string mnemonic, SDNode node>
      : AVRInstruction<(outs TopWord:$d), (ins TopWord:$old, uimm6:$k), mnemonic # "\t$d, $k",
                       [(set i16:$d, (node i16:$old, uimm6:$k))]> {
    bits<3> d;
    bits<6> k;
    bits<16> Inst = {0b1001011, subtracts, k{5-4}, d{2-1}, k{3-0}};
  }
}

// After sbc, sbci and cpc the zero flag says whether all the bytes so far were zero.
defvar relations = [When<SETEQ, EQ>, When<SETNE, NE>, When<SETULT, LO>, When<SETUGE, SH>, When<SETLT, LT>, When<SETGE, GE>];
def compare : Comparison<relations>;
def compare_next : ChainedComparison<compare, relations>;

// Most other instructions say whether their result is zero, which saves comparing it.
def test : Comparison<[When<SETEQ, EQ>, When<SETNE, NE>]>;
class Tests : SetsFlags<[(test $d, 0)]>;

let Defs = sumFlags in {
  def ADD : Binary<0b000011, "add", add>, Tests;
  def SUB : Binary<0b000110, "sub", sub, commutes = false>, Tests;
  def SUBI : Immediate<0b0101, "subi", subc>, Tests;
  def NEG : Unary<0b0001, "neg", (sub 0, i8:$old)>;
  def CP : TwoRegisters<0b000101, (outs), (ins Byte:$d, Byte:$r), "cp", [(compare i8:$d, i8:$r)]>;
  def CPI : WithConstant<0b0011, (outs), (ins Upper:$d, imm8:$k), "cpi", [(compare i8:$d, imm:$k)]>;
  let Uses = [CF] in
    def ADC : Binary<0b000111, "adc", adde>;
  let Uses = [CF, ZF] in {
    def SBC : Binary<0b000010, "sbc", sube, commutes = false>;
    def SBCI : Immediate<0b0100, "sbci", sube>;
    def CPC : TwoRegisters<0b000001, (outs), (ins Byte:$d, Byte:$r), "cpc", [(compare_next i8:$d, i8:$r)]>;
  }
}
let Defs = logicFlags in {
  def AND : Binary<0b001000, "and", and>, Tests;
  def EOR : Binary<0b001001, "eor", xor>, Tests;
  def OR : Binary<0b001010, "or", or>, Tests;
  def ANDI : Immediate<0b0111, "andi", and>, Tests;
  def ORI : Immediate<0b0110, "ori", or>, Tests;
  def INC : Unary<0b0011, "inc", (add i8:$old, 1)>, Tests;
  def DEC : Unary<0b1010, "dec", (add i8:$old, -1)>, Tests;
}
let Defs = shiftFlags in {
  def COM : Unary<0b0000, "com", (not i8:$old)>;
  def ASR : Unary<0b0101, "asr", (sra i8:$old, 1)>, Tests;
  def LSR : Unary<0b0110, "lsr", (srl i8:$old, 1)>, Tests;
  let Uses = [CF] in
    def ROR : Unary<0b0111, "ror", (srle i8:$old)>;
  def ADIW : OnPair<0, "adiw", add>, Tests;
  def SBIW : OnPair<1, "sbiw", sub>, Tests;
}
def SWAP : Unary<0b0010, "swap", (rotl i8:$old, 4)>;

// A product goes to r1:r0.
class Product<bits<9> opcode, bit variant, string mnemonic>
    : AVRInstruction<(outs), (ins Middle:$d, Middle:$r), mnemonic # "\t$d, $r"> {
  bits<3> d;
  bits<3> r;
  bits<16> Inst = {opcode, d, variant, r};
}
let Defs = [R0, R1, ZF, CF] in {
  def MUL : TwoRegisters<0b100111, (outs), (ins Byte:$d, Byte:$r), "mul">;
  def MULS : AVRInstruction<(outs), (ins Upper:$d, Upper:$r), "muls\t$d, $r"> {
    bits<4> d;
    bits<4> r;
    bits<16> Inst = {0b00000010, d, r};
  }
  def MULSU : Product<0b000000110, 0, "mulsu">;
  def FMUL : Product<0b000000110, 1, "fmul">;
  def FMULS : Product<0b000000111, 0, "fmuls">;
  def FMULSU : Product<0b000000111, 1, "fmulsu">;
}

//
// Copies, loads and stores.
//

let isMoveReg = true, hasSideEffects = false in {
  def MOV : TwoRegisters<0b001011, (outs Byte:$d), (ins Byte:$r), "mov">;
  def MOVW : AVRInstruction<(outs Word:$d), (ins Word:$r), "movw\t$d, $r"> {
    bits<5> d;
    bits<5> r;
    bits<16> Inst = {0b00000001, d{4-1}, r{4-1}};
  }
}
let isReMaterializable = true in
  def LDI : WithConstant<0b1110, (outs Upper:$d), (ins imm8:$k), "ldi", [(set i8:$d, imm:$k)]>;

// Each kind of address has a load and a store, which differ in bit 9.
class Access<bit stores, string mnemonic, dag outputs, dag inputs, string place, dag address>
    : AVRInstruction<!if(stores, outputs, !con((outs Byte:$d), outputs)), !if(stores, !con((ins Byte:$d), inputs), inputs),
                     mnemonic # !if(stores, "\t" # place # ", $d", "\t$d, " # place),
                     [!if(stores, (store i8:$d, address), (set i8:$d, (load address)))]> {
  bits<5> d;
}
foreach stores = [false, true] in {
  defvar name = !if(stores, "ST", "LD");
  defvar mnemonic = !tolower(name);
  def name : Access<stores, mnemonic, (outs), (ins pointer:$p), "$p", (i16 Pointer:$p)> {
    let DecoderNamespace = "NoOffset"; // With Y or Z, these are also the bits of an offset of 0.
    bits<8> p;
    bits<16> Inst = {0b100, p{7}, 0b00, stores, d, p{6-5}, 0b00};
  }
  let Constraints = "$new = $p" in {
    def name # _INC : Access<stores, mnemonic, (outs pointer:$new), (ins pointer:$p), "$p+", (post_inc i16:$p, 1)> {
      bits<7> p;
      bits<16> Inst = {0b100100, stores, d, p{6-5}, 0b01};
    }
    def name # _DEC : Access<stores, mnemonic, (outs pointer:$new), (ins pointer:$p), "-$p", (pre_inc i16:$p, -1)> {
      bits<7> p;
      bits<16> Inst = {0b100100, stores, d, p{6-5}, 0b10};
    }
  }
  def name # D : Access<stores, mnemonic # "d", (outs), (ins base:$p, uimm6:$q), "$p+$q", (add i16:$p, uimm6:$q)> {
    bits<7> p;
    bits<6> q;
    bits<16> Inst = {0b10, q{5}, 0, q{4-3}, stores, d, p{6}, q{2-0}};
  }
  def name # S : Access<stores, mnemonic # "s", (outs), (ins imm16:$k), "$k", (i16 imm:$k)> {
    bits<16> k;
    bits<32> Inst = {0b100100, stores, d, 0b0000, k};
  }
}

let Defs = [SP], Uses = [SP] in {
  def PUSH : OneRegister<0b1001001, 0b1111, (outs), (ins Byte:$d), "push\t$d">;
  def POP : OneRegister<0b1001000, 0b1111, (outs Byte:$d), (ins), "pop\t$d">;
}

class Port<bit writes, dag outputs, dag inputs, string assembly> : AVRInstruction<outputs, inputs, assembly> {
  bits<5> d;
  bits<6> a;
  bits<16> Inst = {0b1011, writes, a{5-4}, d, a{3-0}};
}
def IN : Port<0, (outs Byte:$d), (ins uimm6:$a), "in\t$d, $a">;
def OUT : Port<1, (outs), (ins Byte:$d, uimm6:$a), "out\t$a, $d">;

// Loads from the program memory. elpm takes the bits above 64 KiB from the I/O register RAMPZ.
foreach extended = [false, true] in {
  defvar name = !if(extended, "ELPM", "LPM");
  def name : OneRegister<0b1001000, {0b01, extended, 0}, (outs Byte:$d), (ins z:$p), !tolower(name) # "\t$d, $p">;
  let Constraints = "$new = $p" in
    def name # _INC : OneRegister<0b1001000, {0b01, extended, 1}, (outs Byte:$d, z:$new), (ins z:$p),
                                  !tolower(name) # "\t$d, $p+">;
  let Defs = [R0], Uses = [Z] in
    def name # _R0 : Fixed<{0b10010101110, extended, 0b1000}, !tolower(name)>;
}

//
// Single bits. The instructions whose names start with sb..c or sb..s skip the next one.
//

class PortBit<bits<2> variant, string mnemonic> : AVRInstruction<(outs), (ins port5:$a, bit3:$b), mnemonic # "\t$a, $b"> {
  bits<5> a;
  bits<3> b;
  bits<16> Inst = {0b100110, variant, a, b};
}
def CBI : PortBit<0, "cbi">;
def SBIC : PortBit<1, "sbic">;
def SBI : PortBit<2, "sbi">;
def SBIS : PortBit<3, "sbis">;

class RegisterBit<bits<2> variant, string mnemonic, dag outputs = (outs), dag inputs = (ins Byte:$d, bit3:$b)>
    : AVRInstruction<outputs, inputs, mnemonic # "\t$d, $b"> {
  bits<5> d;
  bits<3> b;
  bits<16> Inst = {0b11111, variant, d, 0, b};
}
let Uses = [TF], Constraints = "$d = $old" in
  def BLD : RegisterBit<0, "bld", (outs Byte:$d), (ins Byte:$old, bit3:$b)>;
let Defs = [TF] in
  def BST : RegisterBit<1, "bst">;
def SBRC : RegisterBit<2, "sbrc">;
def SBRS : RegisterBit<3, "sbrs">;
def CPSE : TwoRegisters<0b000100, (outs), (ins Byte:$d, Byte:$r), "cpse">;

// Each flag has an instruction that sets it and one that clears it, and a branch for each state.
class Branch<bit ifClear, bits<3> flag, string condition> : AVRInstruction<(outs), (ins near:$t), "br" # condition # "\t$t"> {
  bits<8> t;
  bits<16> Inst = {0b11110, ifClear, t{7-1}, flag};
}
foreach number = 0...7 in {
  defvar letter = !substr("CZNVSHTI", number, 1);
  defvar flag = !cast<Flag>(letter # "F");
  foreach clear = [false, true] in {
    defvar name = !if(clear, "CL", "SE") # letter;
    defvar condition = !if(clear, ["SH", "NE", "PL", "VC", "GE", "HC", "TC", "ID"], ["LO", "EQ", "MI", "VS", "LT", "HS", "TS", "IE"])[number];
    let Defs = [flag] in
      def name : Fixed<!or(0x9408, !shl(clear, 7), !shl(number, 4)), !tolower(name)>, Behaviour<[(set flag, !not(clear))]>;
    let Uses = [flag] in
      def BR # condition : Branch<clear, number, !tolower(condition)>,
                           Behaviour<[(brcond !if(clear, (not flag), (i1 flag)), $t)]>, Cycles<1, taken = 2>;
  }
}
def : MnemonicAlias<"brcs", "brlo">;
def : MnemonicAlias<"brcc", "brsh">;

//
// Jumps and calls. The indirect ones go to the word that Z numbers, below EIND for eijmp and eicall.
//

class Relative<bit calls, string mnemonic, list<dag> pattern = []> : AVRInstruction<(outs), (ins far:$t), mnemonic # "\t$t", pattern> {
  bits<13> t;
  bits<16> Inst = {0b110, calls, t{12-1}};
}
class Absolute<bit calls, string mnemonic, list<dag> pattern = []> : AVRInstruction<(outs), (ins anywhere:$t), mnemonic # "\t$t", pattern> {
  bits<23> t;
  bits<32> Inst = {0b1001010, t{22-18}, 0b11, calls, t{17-1}};
}
def RJMP : Relative<0, "rjmp", [(br bb:$t)]>;
def RCALL : Relative<1, "rcall">;
def JMP : Absolute<0, "jmp">;
def CALL : Absolute<1, "call", [(call tglobaladdr:$t)]>;
def IJMP : Fixed<0x9409, "ijmp", [], (ins OnlyZ:$t)>;
def EIJMP : Fixed<0x9419, "eijmp", [(brind i16:$t)], (ins OnlyZ:$t)>;
def ICALL : Fixed<0x9509, "icall", [], (ins OnlyZ:$t)>;
def EICALL : Fixed<0x9519, "eicall", [(call i16:$t)], (ins OnlyZ:$t)>;
def RET : Fixed<0x9508, "ret", [(return)]>;
let isReturn = true in
  def RETI : Fixed<0x9518, "reti">;

def NOP : Fixed<0x0000, "nop">;
def SLEEP : Fixed<0x9588, "sleep">;
def BREAK : Fixed<0x9598, "break">;
def WDR : Fixed<0x95A8, "wdr">;
def SPM : Fixed<0x95E8, "spm">;

def : InstAlias<"lsl\t$d", (ADD Byte:$d, Byte:$d)>;
def : InstAlias<"rol\t$d", (ADC Byte:$d, Byte:$d)>;
def : InstAlias<"tst\t$d", (AND Byte:$d, Byte:$d)>;
def : InstAlias<"clr\t$d", (EOR Byte:$d, Byte:$d)>;
def : InstAlias<"ser\t$d", (LDI Upper:$d, 255), 0>;
