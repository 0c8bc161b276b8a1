// @Name@: a 32-bit machine with 16 registers. Its compiler, assembler, linker and simulator
// all come from this file.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Board.td"

// -mcpu chooses a processor, which is a set of features. `generic` is the default.
def : Processor<"generic", NoItineraries, []>;

//
// Registers.
//

foreach number = 0...15 in
  def R # number : Register<"r" # number> {
    let HWEncoding = number;
  }

// A class says which types its registers hold. Values of other types are promoted or split.
def GPR : RegisterClass<"@Name@", [i32], 32, (sequence "R%u", 0, 15)>;

//
// Operands. The selector matches only what fits, and the assembler says what does not.
//

def simm16 : SignedImmediate<i32, 16>;
def uimm16 : UnsignedImmediate<i32, 16>;
def word : WordImmediate<i32>;

// A label, as its distance in bytes. A branch that cannot reach gets a jump to help it.
def near : BranchTarget<18, zeros = 2>;
def far : BranchTarget<26, zeros = 2>;

// The halves of a constant or an address.
def hi : Relocation<"%hi(", ")", "Imm >> 16 & 0xFFFF">;
def lo : Relocation<"%lo(", ")", "Imm & 0xFFFF">;

// Matches an address as a register and an offset.
def address : BaseOffsetAddress<-32768, 32767>;

//
// Formats. A field that has the name of an operand holds that operand.
//

class @Name@Instruction<dag outputs, dag inputs, string assembly, list<dag> pattern> : Instruction {
  let Namespace = "@Name@";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

// opcode:8 a:4 b:4 0:12 c:4
class ThreeRegisters<bits<8> opcode, string mnemonic, SDPatternOperator operator>
    : @Name@Instruction<(outs GPR:$a), (ins GPR:$b, GPR:$c), mnemonic # " $a, $b, $c",
        [(set i32:$a, (operator i32:$b, i32:$c))]> {
  bits<4> a;
  bits<4> b;
  bits<4> c;
  bits<32> Inst = {opcode, a, b, 0b000000000000, c};
}

// opcode:8 a:4 b:4 imm:16
class WithNumber<bits<8> opcode, dag outputs, dag inputs, string assembly, list<dag> pattern = []>
    : @Name@Instruction<outputs, inputs, assembly, pattern> {
  bits<4> a;
  bits<4> b;
  bits<16> imm;
  bits<32> Inst = {opcode, a, b, imm};
}

// opcode:8 a:4 b:4 target:16
class Branch<bits<8> opcode, string mnemonic, PatFrag condition>
    : @Name@Instruction<(outs), (ins GPR:$a, GPR:$b, near:$target), mnemonic # " $a, $b, $target",
        [(brcond (i32 (condition i32:$a, i32:$b)), bb:$target)]> {
  bits<4> a;
  bits<4> b;
  bits<18> target;
  bits<32> Inst = {opcode, a, b, target{17-2}};
}

// opcode:8 target:24
class Jump<bits<8> opcode, string mnemonic, list<dag> pattern>
    : @Name@Instruction<(outs), (ins far:$target), mnemonic # " $target", pattern> {
  bits<26> target;
  bits<32> Inst = {opcode, target{25-2}};
}

// opcode:8 a:4 0:20
class JumpToRegister<bits<8> opcode, string mnemonic, list<dag> pattern = []>
    : @Name@Instruction<(outs), (ins GPR:$a), mnemonic # " $a", pattern> {
  bits<4> a;
  bits<32> Inst = {opcode, a, 0b00000000000000000000};
}

// Stands for other instructions, and is printed as those.
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []>
    : @Name@Instruction<outputs, inputs, "", pattern>, Steps<steps>;

//
// Instructions. What is missing, such as division, selects and 64-bit numbers, is built from these.
// An instruction does what its pattern says. One that has no pattern states its Behaviour.
//

def ADD : ThreeRegisters<0x01, "add", add>;
def SUB : ThreeRegisters<0x02, "sub", sub>;
def AND : ThreeRegisters<0x03, "and", and>;
def OR : ThreeRegisters<0x04, "or", or>;
def XOR : ThreeRegisters<0x05, "xor", xor>;
def SHL : ThreeRegisters<0x06, "shl", shl>;
def SHR : ThreeRegisters<0x07, "shr", srl>;
def SAR : ThreeRegisters<0x08, "sar", sra>;

def ADDI : WithNumber<0x10, (outs GPR:$a), (ins GPR:$b, simm16:$imm), "addi $a, $b, $imm",
                      [(set i32:$a, (add i32:$b, simm16:$imm))]>;
def ORI : WithNumber<0x11, (outs GPR:$a), (ins GPR:$b, uimm16:$imm), "ori $a, $b, $imm",
                     [(set i32:$a, (or i32:$b, uimm16:$imm))]>;
let hasSideEffects = false in
  def ORHI : WithNumber<0x12, (outs GPR:$a), (ins GPR:$b, uimm16:$imm), "orhi $a, $b, $imm">,
             Behaviour<[(set $a, (or $b, (shl $imm, 16)))]>;

// Spills and reloads use these too. A Pat gives a pattern apart from its instruction, and
// `jtblgen verify` checks it against the Behaviour.
multiclass Accesses<bits<8> opcode, string size, PatFrag loads, PatFrag stores> {
  def _LOAD : WithNumber<opcode, (outs GPR:$a), (ins GPR:$b, simm16:$imm), "ld" # size # " $a, ${imm}(${b})">,
              Behaviour<[(set $a, (loads (add $b, $imm)))]>;
  def _STORE : WithNumber<!add(opcode, 1), (outs), (ins GPR:$a, GPR:$b, simm16:$imm),
                          "st" # size # " $a, ${imm}(${b})">,
               Behaviour<[(stores $a, (add $b, $imm))]>;
  def : Pat<(i32 (loads address:$place)), (!cast<Instruction>(NAME # "_LOAD") $place)>;
  def : Pat<(stores i32:$value, address:$place), (!cast<Instruction>(NAME # "_STORE") $value, $place)>;
}
defm BYTE : Accesses<0x20, "b", zextloadi8, truncstorei8>;
defm HALF : Accesses<0x22, "h", zextloadi16, truncstorei16>;
defm WORD : Accesses<0x24, "w", load, store>;

// The other comparisons are these with their operands swapped, or their outcome reversed.
def BEQ : Branch<0x30, "beq", seteq>;
def BNE : Branch<0x31, "bne", setne>;
def BLT : Branch<0x32, "blt", setlt>;
def BLTU : Branch<0x33, "bltu", setult>;

def JMP : Jump<0x38, "jmp", [(br bb:$target)]>;
def CALL : Jump<0x39, "call", [(call tglobaladdr:$target)]>;
def JMPR : JumpToRegister<0x3A, "jmpr">, Behaviour<[(br $a)]>;
def CALLR : JumpToRegister<0x3B, "callr", [(call i32:$a)]>;
def RET : Pseudo<(outs), (ins), [(JMPR R14)], [(return)]>;

// Copies use the instruction that has isMoveReg.
let isMoveReg = true, hasSideEffects = false in
  def MOV : Pseudo<(outs GPR:$a), (ins GPR:$b), [(ADDI $a, $b, 0)]>;

// Constants and addresses. Being rematerializable, they are computed again and never spilled.
let isReMaterializable = true in {
  def SHORT : Pseudo<(outs GPR:$a), (ins simm16:$value), [(ADDI $a, R0, $value)],
                     [(set i32:$a, simm16:$value)]>;
  def LONG : Pseudo<(outs GPR:$a), (ins word:$value), [(ORHI $a, R0, (hi $value)), (ORI $a, $a, (lo $value))],
                    [(set i32:$a, imm:$value)]>;
}
def : Pat<(i32 tglobaladdr:$symbol), (LONG $symbol)>;

// Other spellings, which are both read and printed.
def : InstAlias<"li $a, $imm", (ADDI GPR:$a, R0, simm16:$imm), 2>;
def : InstAlias<"mov $a, $b", (ADDI GPR:$a, GPR:$b, 0)>;
def : InstAlias<"ret", (JMPR R14)>;

//
// The machine.
//

def @Name@Arguments : CallingConv<[CCAssignToReg<[R1, R2, R3, R4]>, CCAssignToStack<4, 4>]>;
def @Name@Results : CallingConv<[CCAssignToReg<[R1, R2]>]>;
def @Name@CalleeSaved : CalleeSavedRegs<(sequence "R%u", 8, 13)>;

def @Name@ : Target, Machine {
  let ZeroRegister = R0;
  let LinkRegister = R14;
  let StackPointer = R15;
  let StackAlignment = 8;
  let Arguments = @Name@Arguments;
  let Results = @Name@Results;
  let CalleeSaved = @Name@CalleeSaved;

  // Floats call routines, which jcc supplies. Products and quotients of integers are done in line.
  let LibraryCalls = StandardLibrary.Floats # StandardLibrary.Quads;
}

//
// What surrounds the processor: its memory, and the bytes through which a program reaches the host.
//

def : RAM<"ram", 0x1000, 0x4000000>;
def : Ports {
  let Output = 0xF00;
  let Input = 0xF01;
  let InputEnded = StatusBits<0xF02>;
  let Exit = 0xF03;
}
