// Data and address registers, as on the 68000. Only data registers have parts, no class has both
// kinds, sums are made in address registers, and nothing divides.

include "llvm/Target/Target.td"
include "jtblgen/Machine.td"

def : Processor<"generic", NoItineraries, []>;

def low : SubRegIndex<16>;
foreach n = 0...3 in {
  def W # n : Register<"w" # n>;
  let SubRegs = [!cast<Register>("W" # n)], SubRegIndices = [low] in
    def D # n : Register<"d" # n>;
  def A # n : Register<"a" # n>;
}
def Half : RegisterClass<"Banks", [i16], 16, (sequence "W%u", 0, 3)>;
def Data : RegisterClass<"Banks", [i32], 32, (sequence "D%u", 0, 3)>;
def Address : RegisterClass<"Banks", [i32], 32, (sequence "A%u", 0, 3)>;

def word : WordImmediate<i32>;
def label : Operand<OtherVT>;

class I<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

let isMoveReg = true, hasSideEffects = false in
  foreach pair = [[Half, Half], [Data, Data], [Data, Address], [Address, Data], [Address, Address]] in
    def MOVE_ # pair[0] # _ # pair[1] : I<(outs pair[0]:$d), (ins pair[1]:$s), "move $d, $s">;

def SET : I<(outs Data:$d), (ins word:$k), "set $d, $k", [(set i32:$d, imm:$k)]>;
def ADD : I<(outs Address:$d), (ins Address:$a, Data:$b), "add $d, $a, $b", [(set i32:$d, (add i32:$a, i32:$b))]>;
def ADDI : I<(outs Address:$d), (ins Address:$a, word:$k), "add $d, $a, $k", [(set i32:$d, (add i32:$a, imm:$k))]>;
def AND : I<(outs Data:$d), (ins Data:$a, Data:$b), "and $d, $a, $b", [(set i32:$d, (and i32:$a, i32:$b))]>;
def : Pat<(i16 (trunc i32:$x)), (EXTRACT_SUBREG $x, low)>;
def : Pat<(i32 (zext i16:$x)), (INSERT_SUBREG (SET 0), $x, low)>;

foreach kind = [Half, Data] in {
  def LOAD_ # kind : I<(outs kind:$d), (ins Address:$p), "load $d, $p", [(set kind:$d, (load i32:$p))]>;
  def STORE_ # kind : I<(outs), (ins kind:$v, Address:$p), "store $v, $p", [(store kind:$v, i32:$p)]>;
}

def JUMP : I<(outs), (ins label:$to), "jump $to", [(br bb:$to)]>;
def CALL : I<(outs), (ins word:$to), "call $to", [(call tglobaladdr:$to)]>;
def RET : I<(outs), (ins), "ret", [(return)]>;

def CC_Banks : CallingConv<[CCIfType<[i16], CCAssignToReg<[W0, W1]>>, CCAssignToReg<[D0, D1]>]>;

def Banks : Target, Machine {
  let StackPointer = A3;
  let Arguments = CC_Banks;
  let Results = CC_Banks;
}
