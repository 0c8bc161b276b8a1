// A big-endian machine of 16 bits, with as much as the simulator's tests need.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"
include "jtblgen/Behaviour.td"
include "jtblgen/Board.td"

def Multiplier : SubtargetFeature<"mul", "HasMul", "true", "Has a multiplier">;
def HasMul : Predicate<"subtarget.hasMul()">;
def : Processor<"generic", NoItineraries, []>;

foreach n = 0...15 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Probe", [i16], 16, (sequence "R%u", 0, 15)>;
def word : WordImmediate<i16>;
def label : BranchTarget<16>;

class I<bits<8> opcode, string text, dag outputs, dag inputs, list<dag> steps>
    : Instruction, Behaviour<steps> {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = false;
  bits<4> a;
  bits<4> b;
  bits<16> x;
  bits<32> Inst = {opcode, a, b, x};
}

def ADD : I<1, "add $a, $b, $x", (outs GPR:$a), (ins GPR:$b, word:$x), [(set $a, (add $b, $x))]>;
let mayLoad = true in
def LD : I<2, "ld $a, $b, $x", (outs GPR:$a), (ins GPR:$b, word:$x), [(set $a, (load (add $b, $x)))]>, Cycles<2>;
let mayStore = true in {
  def ST : I<3, "st $a, $b, $x", (outs), (ins GPR:$a, GPR:$b, word:$x), [(store $a, (add $b, $x))]>;
  def SB : I<4, "sb $a, $b, $x", (outs), (ins GPR:$a, GPR:$b, word:$x), [(truncstorei8 $a, (add $b, $x))]>;
}
let Predicates = [HasMul] in
def MUL : I<5, "mul $a, $b, $x", (outs GPR:$a), (ins GPR:$b, word:$x), [(set $a, (mul $b, $x))]>;
let b = 0 in {
  def BNZ : I<6, "bnz $a, $x", (outs), (ins GPR:$a, label:$x), [(brcond $a, $x)]>, Cycles<1, 3>;
  let a = 0 in {
    def CALL : I<7, "call $x", (outs), (ins label:$x), [(call $x)]>;
    // Tests give these two their effects, by the operand.
    def ROW : I<8, "row $x", (outs), (ins word:$x), ?>;
    let hasDelaySlot = true in
    def DELAYED : I<9, "delayed $x", (outs), (ins word:$x), ?>;
    let x = 0 in {
      let isReturn = true in
      def RET : I<10, "ret", (outs), (ins), [(return)]>;
      def HALT : I<11, "halt", (outs), (ins), [(halt)]>;
      def TRAP : I<12, "trap", (outs), (ins), [(trap)]>;
    }
  }
}

let x = 0, isMoveReg = true in
def MOV : I<13, "mov $a, $b", (outs GPR:$a), (ins GPR:$b), [(set $a, $b)]>;
let b = 0, a = 0, isBarrier = true in
def JUMP : I<14, "jump $x", (outs), (ins label:$x), [(br $x)]>;
let a = 0, b = 0, x = 0 in
def NOP : I<15, "nop", (outs), (ins), []>;
let x = 0, Constraints = "$a = $old" in
def SUM : I<16, "sum $a, $b", (outs GPR:$a), (ins GPR:$old, GPR:$b), [(set $a, (add $old, $b))]>;

// What every Machine must have.
def : Pat<(add i16:$a, i16:$b), (SUM $a, $b)>;
def : Pat<(i16 imm:$x), (ADD R0, $x)>;
def : Pat<(i16 (load i16:$b)), (LD $b, 0)>;
def : Pat<(store i16:$a, i16:$b), (ST $a, $b, 0)>;
def : Pat<(br bb:$x), (JUMP $x)>;
def : Pat<(return), (RET)>;

def : ROM<"rom", 0x100, 0xF00>;
def : RAM<"ram", 0x1000, 0x7000>;
def : Ports {
  let Output = 0xF0;
  let Input = 0xF1;
  let Exit = 0xF2;
  let InputEnded = StatusBits<0xF3, 1>;
}
def : RegistersInMemory<0x20, [R8, R9]>;

def Words : CallingConv<[CCAssignToReg<[R1, R2]>]>;
def Saved : CalleeSavedRegs<(add R8)>;

def Instructions : InstrInfo { let isBigEndian = true; }
def Probe : Target, Machine {
  let InstructionSet = Instructions;
  let StackPointer = R15;
  let StackAlignment = 2;
  let LinkRegister = R14;
  let ZeroRegister = R0;
  let Arguments = Words;
  let Results = Words;
  let CalleeSaved = Saved;
  let DelaySlotFiller = NOP;
}
