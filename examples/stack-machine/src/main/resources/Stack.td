// A machine with a stack of 32-bit words, numbered locals, and a memory of bytes.
//
// Instructions are selected as if they read and wrote locals. The pass `stackify` then puts a `get`
// before each instruction for each local that it reads, and a `set` after it for its result. So an
// AsmString shows none of those operands.

include "llvm/Target/Target.td"
include "jtblgen/BackEnd.td"
include "jtblgen/TargetProperties.td"

def : BackEnd<"example.stack.StackTargets">;

def : Processor<"generic", NoItineraries, []>;

def : TargetProperties {
  let IsSingleThreaded = true;
  let AssemblerAddsOffsets = true;
  let HasOpenCLBuiltins = false;
  let ComputesConstants = true;
}

// A function has any number of locals, so the class's one member is never used.
def L0 : Register<"l0">;
def Local : RegisterClass<"Stack", [i32], 32, (add L0)> {
  let VirtualPrefix = "l";
}

class StackInstruction<dag results, dag operands, string text, list<dag> pattern> : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  let Pattern = pattern;

  // The two instructions that move a word between a local and the stack.
  bit IsGet = false;
  bit IsSet = false;
  let TSFlags{0} = IsGet;
  let TSFlags{1} = IsSet;
}

// The nodes that StackLowering.java builds.
def Takes : SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>;
def Gives : SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>;
def stack_push : SDNode<"StackISD::Push", Takes, [SDNPSideEffect]>;
def stack_pop : SDNode<"StackISD::Pop", Gives, [SDNPSideEffect]>;
def stack_call : SDNode<"StackISD::Call", Takes, [SDNPSideEffect]>;
def stack_frame : SDNode<"StackISD::Frame", Gives>;

let IsGet = true in
  def GET : StackInstruction<(outs), (ins Local:$a), "get $a", [(stack_push i32:$a)]>;
let IsSet = true in
  def SET : StackInstruction<(outs Local:$d), (ins), "set $d", [(set i32:$d, (stack_pop))]>;

// A copy is its `get` and its `set`, so it is never printed.
let isMoveReg = true in
  def MOVE : StackInstruction<(outs Local:$d), (ins Local:$a), "", []>;

def CONST : StackInstruction<(outs Local:$d), (ins i32imm:$value), "const $value",
                             [(set i32:$d, imm:$value)]>;
def : Pat<(i32 tglobaladdr:$symbol), (CONST $symbol)>;
def FRAME : StackInstruction<(outs Local:$d), (ins), "frame", [(set i32:$d, (stack_frame))]>;

// The other operations, and those on other widths, are derived from these.
class Binary<string text, SDPatternOperator operator>
    : StackInstruction<(outs Local:$d), (ins Local:$a, Local:$b), text,
                       [(set i32:$d, (operator i32:$a, i32:$b))]>;

foreach name = ["add", "sub", "mul", "sdiv", "udiv", "and", "or", "xor", "shl", "srl", "sra"] in
  def !toupper(name) : Binary<name, !cast<SDPatternOperator>(name)>;
foreach name = ["eq", "ne", "lt", "ult"] in
  def !toupper(name) : Binary<name, !cast<SDPatternOperator>("set" # name)>;

class Load<string text, PatFrag operator>
    : StackInstruction<(outs Local:$d), (ins Local:$address), text,
                       [(set i32:$d, (operator i32:$address))]>;
class Store<string text, PatFrag operator>
    : StackInstruction<(outs), (ins Local:$value, Local:$address), text,
                       [(operator i32:$value, i32:$address)]>;

def LOAD8 : Load<"load8", zextloadi8>;
def LOAD16 : Load<"load16", zextloadi16>;
def LOAD32 : Load<"load32", load>;
def STORE8 : Store<"store8", truncstorei8>;
def STORE16 : Store<"store16", truncstorei16>;
def STORE32 : Store<"store32", store>;

def Label : Operand<OtherVT>;

let isBranch = true, isTerminator = true in {
  let isBarrier = true in
    def JUMP : StackInstruction<(outs), (ins Label:$to), "jump $to", [(br bb:$to)]>;
  def JUMP_IF : StackInstruction<(outs), (ins Local:$condition, Label:$to), "jump_if $to",
                                 [(brcond i32:$condition, bb:$to)]>;
}

// The arguments are on the stack under the callee's address, and the results take their place.
let isCall = true in
  def CALL : StackInstruction<(outs), (ins Local:$callee), "call", [(stack_call i32:$callee)]>;
let isReturn = true, isTerminator = true, isBarrier = true in
  def RETURN : StackInstruction<(outs), (ins), "return", [(return)]>;
let isTrap = true in
  def TRAP : StackInstruction<(outs), (ins), "trap", [(trap)]>;

def Stack : Target;
