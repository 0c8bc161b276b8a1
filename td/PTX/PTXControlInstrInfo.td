// Branches, calls, the stack and inline assembly.

let isTerminator = true in {
  let isBranch = true in {
    let isBarrier = true in
      def BRA : PTXInstruction<(outs), (ins Label:$target), "bra $target;", [(br bb:$target)]>;
    def BRA_IF : PTXInstruction<(outs), (ins PredRegs:$p, Label:$target), "@$p bra $target;",
                                [(brcond i1:$p, bb:$target)]>;
    def BRA_UNLESS : PTXInstruction<(outs), (ins PredRegs:$p, Label:$target), "@!$p bra $target;",
                                    [(brcond (not i1:$p), bb:$target)]>;
  }
  let isReturn = true, isBarrier = true in
    def RET : PTXInstruction<(outs), (ins), "ret;", [(return)]>;
}

let isTrap = true in
  def TRAP : PTXInstruction<(outs), (ins), "trap;", [(trap)]>;

def _debugtrap : Intrinsic<[], [], [IntrHasSideEffects], "llvm.debugtrap">;
let Predicates = [HasSM11] in
  def _BRKPT : PTXInstruction<(outs), (ins), "brkpt;", [(_debugtrap)]>;

// A call stands in a scope of its own, which declares param0, param1 and so on, and retval0.

class CallNode<string name, list<ValueType> operands>
    : SDNode<"PTXISD::" # name,
             SDTypeProfile<0, !size(operands), !foreach(i, !range(operands), SDTCisVT<i, operands[i]>)>,
             [SDNPSideEffect]>;

def begin_call : CallNode<"BeginCall", []>;
def end_call : CallNode<"EndCall", []>;
def declare_scalar : CallNode<"DeclareScalar", [iPTR, i32]>;
def declare_array : CallNode<"DeclareArray", [iPTR, i32, i32]>;
def declare_prototype : CallNode<"DeclarePrototype", [iPTR]>;
def call_indirect_void : CallNode<"CallIndirectVoid", [iPTR, i32]>;
def call_indirect_with_result : CallNode<"CallIndirectWithResult", [iPTR, i32]>;
def call_void : CallNode<"CallVoid", [iPTR, i32]>;
def call_with_result : CallNode<"CallWithResult", [iPTR, i32]>;

// A number of arguments, printed as their names.
let PrintMethod = "printArguments" in
  def Arguments : Operand<i32>;

let Predicates = [HasSM20] in {
  def BEGIN_CALL : PTXInstruction<(outs), (ins), "\\{", [(begin_call)]>;
  def END_CALL : PTXInstruction<(outs), (ins), "\\}", [(end_call)]>;
  def DECLARE_SCALAR
      : PTXInstruction<(outs), (ins Symbol:$name, i32imm:$bits), ".param .b$bits $name;",
                       [(declare_scalar globaladdr:$name, imm:$bits)]>;
  def DECLARE_ARRAY
      : PTXInstruction<(outs), (ins Symbol:$name, i32imm:$alignment, i32imm:$bytes),
                       ".param .align $alignment .b8 $name[$bytes];",
                       [(declare_array globaladdr:$name, imm:$alignment, imm:$bytes)]>;

  let isCall = true in {
    def CALL_VOID : PTXInstruction<(outs), (ins Symbol:$callee, Arguments:$arguments),
                                   "call $callee, ($arguments);",
                                   [(call_void globaladdr:$callee, imm:$arguments)]>;
    def CALL_WITH_RESULT : PTXInstruction<(outs), (ins Symbol:$callee, Arguments:$arguments),
                                          "call (retval0), $callee, ($arguments);",
                                          [(call_with_result globaladdr:$callee, imm:$arguments)]>;
  }
}

let Predicates = [HasSM20], MinVersion = 21 in {
  def DECLARE_PROTOTYPE : PTXInstruction<(outs), (ins Symbol:$signature),
                                         "prototype: .callprototype $signature;",
                                         [(declare_prototype globaladdr:$signature)]>;
  let isCall = true in {
    def CALL_INDIRECT_VOID : PTXInstruction<(outs), (ins ptr_rc:$callee, Arguments:$arguments),
                                            "call $callee, ($arguments), prototype;",
                                            [(call_indirect_void $callee, imm:$arguments)]>;
    def CALL_INDIRECT_WITH_RESULT
        : PTXInstruction<(outs), (ins ptr_rc:$callee, Arguments:$arguments),
                         "call (retval0), $callee, ($arguments), prototype;",
                         [(call_indirect_with_result $callee, imm:$arguments)]>;
  }
}

// Before sm_20 a device function has its parameters and its result in registers with names.
def read_parameter : SDNode<"PTXISD::ReadParameter", SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisPtrTy<1>]>>;
def write_result
    : SDNode<"PTXISD::WriteResult", SDTypeProfile<0, 2, [SDTCisPtrTy<0>, SDTCisInt<1>]>, [SDNPSideEffect]>;

foreach type = [I32, I64] in {
  def READ_PARAMETER_ # type
      : PTXInstruction<(outs type.Registers:$d), (ins Symbol:$name), "mov.b" # type.Bits # " $d, $name;",
                       [(set type.VT:$d, (read_parameter globaladdr:$name))]>;
  def WRITE_RESULT_ # type
      : PTXInstruction<(outs), (ins Symbol:$name, type.Source:$a), "mov.b" # type.Bits # " $name, $a;",
                       [(write_result globaladdr:$name, type.VT:$a)]>;
}

//
// The stack, for allocas whose size is known only at run time.
//

def int_stacksave : Intrinsic<[llvm_anyptr_ty]>;
def int_stackrestore : Intrinsic<[], [llvm_anyptr_ty]>;

let Predicates = [HasSM<52>], MinVersion = 73 in
  foreach type = [I32, I64] in {
    def ALLOCA_ # type
        : PTXInstruction<(outs type.Registers:$d), (ins type.Registers:$bytes, Symbol:$alignment),
                         "alloca.u" # type.Bits # " $d, $bytes, $alignment;",
                         [(set type.VT:$d, (dynamic_stackalloc $bytes, imm:$alignment))]>;
    def STACKSAVE_ # type : PTXInstruction<(outs type.Registers:$d), (ins),
                                           "stacksave.u" # type.Bits # " $d;",
                                           [(set type.VT:$d, (int_stacksave))]>;
    def STACKRESTORE_ # type : PTXInstruction<(outs), (ins type.Registers:$a),
                                              "stackrestore.u" # type.Bits # " $a;",
                                              [(int_stackrestore type.VT:$a)]>;
  }

//
// Inline assembly.
//

let PrintMethod = "printInlineAssembly" in
  def AssemblyText : Operand<iPTR>;

def INLINE_ASM : PTXInstruction<(outs), (ins AssemblyText:$text, variable_ops), "$text",
                                [(inline_asm globaladdr:$text)]>;
