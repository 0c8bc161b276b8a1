// A big-endian RISC of 64 bits with a delay slot. It says nothing of ELF, clang or a board.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Behaviour.td"

foreach n = 0...31 in
  def R # n : Register<"r" # n> { let HWEncoding = n; }
def GPR : RegisterClass<"Wide", [i64], 64, (sequence "R%u", 0, 31)>;

def simm16 : SignedImmediate<i64, 16>;
def uimm16 : UnsignedImmediate<i64, 16>;
def word : WordImmediate<i64>;
def near : BranchTarget<18, zeros = 2, origin = 4>;
def far : BranchTarget<28, zeros = 2, origin = 4>;
def address : BaseOffsetAddress<-32768, 32767>;
foreach n = 0...3 in
  def part # n : Relocation<"%part" # n # "(", ")", "Imm >> " # !mul(n, 16) # " & 0xFFFF">;

class I<dag outputs, dag inputs, string text, list<dag> pattern> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let Pattern = pattern;
}
class Registers<bits<11> function, dag outputs, dag inputs, string text, list<dag> pattern = []>
    : I<outputs, inputs, text, pattern> {
  bits<5> a;
  bits<5> b;
  bits<5> c;
  bits<32> Inst = {0b000000, a, b, c, function};
}
class Number<bits<6> opcode, dag outputs, dag inputs, string text, list<dag> pattern = []>
    : I<outputs, inputs, text, pattern> {
  bits<5> a;
  bits<5> b;
  bits<16> i;
  bits<32> Inst = {opcode, a, b, i};
}
class Binary<bits<11> function, string name, SDPatternOperator node>
    : Registers<function, (outs GPR:$a), (ins GPR:$b, GPR:$c), name # " $a, $b, $c",
                [(set i64:$a, (node i64:$b, i64:$c))]>;
class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []>
    : I<outputs, inputs, "", pattern>, Steps<steps>;

def ADD : Binary<1, "add", add>;
def SUB : Binary<2, "sub", sub>;
def AND : Binary<3, "and", and>;
def OR : Binary<4, "or", or>;
def XOR : Binary<5, "xor", xor>;
def SLL : Binary<6, "sll", shl>;
def SRL : Binary<7, "srl", srl>;
def SRA : Binary<8, "sra", sra>;
def MUL : Binary<9, "mul", mul>, Cycles<3>;
def SLT : Binary<10, "slt", setlt>;
def SLTU : Binary<11, "sltu", setult>;

def ADDI : Number<1, (outs GPR:$a), (ins GPR:$b, simm16:$i), "addi $a, $b, $i",
                  [(set i64:$a, (add i64:$b, simm16:$i))]>;
let hasSideEffects = false in {
  def SHORI : Number<2, (outs GPR:$a), (ins GPR:$b, uimm16:$i), "shori $a, $b, $i">,
              Behaviour<[(set $a, (or (shl $b, 16), $i))]>;
  def NOP : Pseudo<(outs), (ins), [(ADDI R0, R0, 0)]>;
  let isMoveReg = true in
    def MOV : Pseudo<(outs GPR:$a), (ins GPR:$b), [(ADDI $a, $b, 0)]>;
}
let isReMaterializable = true in {
  def SHORT : Pseudo<(outs GPR:$a), (ins simm16:$i), [(ADDI $a, R0, $i)], [(set i64:$a, simm16:$i)]>;
  def LONG : Pseudo<(outs GPR:$a), (ins word:$i),
                    [(SHORI $a, R0, (part3 $i)), (SHORI $a, $a, (part2 $i)),
                     (SHORI $a, $a, (part1 $i)), (SHORI $a, $a, (part0 $i))],
                    [(set i64:$a, imm:$i)]>;
}
def : Pat<(i64 tglobaladdr:$symbol), (LONG $symbol)>;

multiclass Accesses<bits<6> opcode, string size, PatFrag loads, PatFrag stores> {
  def _LOAD : Number<opcode, (outs GPR:$a), (ins GPR:$b, simm16:$i), "l" # size # " $a, ${i}(${b})">,
              Behaviour<[(set $a, (loads (add $b, $i)))]>;
  def _STORE : Number<!add(opcode, 1), (outs), (ins GPR:$a, GPR:$b, simm16:$i), "s" # size # " $a, ${i}(${b})">,
               Behaviour<[(stores $a, (add $b, $i))]>;
  def : Pat<(i64 (loads address:$p)), (!cast<Instruction>(NAME # "_LOAD") $p)>;
  def : Pat<(stores i64:$v, address:$p), (!cast<Instruction>(NAME # "_STORE") $v, $p)>;
}
defm BYTE : Accesses<8, "b", zextloadi8, truncstorei8>;
defm HALF : Accesses<10, "h", zextloadi16, truncstorei16>;
defm WORD : Accesses<12, "w", zextloadi32, truncstorei32>;
defm DOUBLE : Accesses<14, "d", load, store>;

class Branch<bits<6> opcode, string name, PatFrag test>
    : I<(outs), (ins GPR:$a, GPR:$b, near:$to), name # " $a, $b, $to",
        [(brcond (i64 (test i64:$a, i64:$b)), bb:$to)]> {
  bits<5> a;
  bits<5> b;
  bits<18> to;
  bits<32> Inst = {opcode, a, b, to{17-2}};
}
class Jump<bits<6> opcode, string name, list<dag> pattern> : I<(outs), (ins far:$to), name # " $to", pattern> {
  bits<28> to;
  bits<32> Inst = {opcode, to{27-2}};
}
let hasDelaySlot = true in {
  def BEQ : Branch<16, "beq", seteq>;
  def BNE : Branch<17, "bne", setne>;
  def J : Jump<18, "j", [(br bb:$to)]>;
  def JAL : Jump<19, "jal", [(call tglobaladdr:$to)]>;
  let b = 0, c = 0 in {
    def JR : Registers<16, (outs), (ins GPR:$a), "jr $a">, Behaviour<[(br $a)]>;
    def JALR : Registers<17, (outs), (ins GPR:$a), "jalr $a", [(call i64:$a)]>;
  }
}
def RET : Pseudo<(outs), (ins), [(JR R31)], [(return)]>;

def HighFirst : InstrInfo { let isBigEndian = true; }
def Wide : Target, Machine {
  let InstructionSet = HighFirst;
  let ZeroRegister = R0;
  let StackPointer = R30;
  let LinkRegister = R31;
  let DelaySlotFiller = NOP;
  let StackAlignment = 16;
  let Arguments = CallingConv<[CCAssignToReg<[R1, R2, R3, R4, R5]>, CCAssignToStack<8, 0>]>;
  let Results = CallingConv<[CCAssignToReg<[R1, R2]>]>;
  let CalleeSaved = CalleeSavedRegs<(sequence "R%u", 16, 29)>;
}
