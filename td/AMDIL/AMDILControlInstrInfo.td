// Control flow and thread ids. There is no pattern for `br`, so control flow arrives structured.

class Marker<string mnemonic, SDNode operator> : ILInstruction<(outs), (ins), mnemonic, [(operator)]>;

multiclass Conditional<string mnemonic, SDNode operator> {
  def _LOGICALNZ : ILInstruction<(outs), (ins WordIn:$p), mnemonic # "_logicalnz $p",
                                 [(operator i1:$p)]>;
  def _LOGICALZ : ILInstruction<(outs), (ins WordIn:$p), mnemonic # "_logicalz $p",
                                [(operator (not i1:$p))]>;
}

let OpensScope = true in {
  defm IF : Conditional<"if", structured_if>;
  def WHILELOOP : Marker<"whileloop", structured_loop>;
}
let ClosesScope = true in {
  let OpensScope = true in
    def ELSE : Marker<"else", structured_else>;
  def ENDIF : Marker<"endif", structured_end_if>;
  def ENDLOOP : Marker<"endloop", structured_end_loop>;
}

let isBranch = true in {
  defm BREAK : Conditional<"break", structured_break_if>;
  def BREAK : Marker<"break", structured_break>;
  def CONTINUE : Marker<"continue", structured_continue>;
}

let isReturn = true in {
  def RET : Marker<"ret", return>;
  def RET_DYN : Marker<"ret_dyn", structured_return>;
}

def call : SDNode<"AMDILISD::Call", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPSideEffect]>;
let isCall = true in
  def CALL : ILInstruction<(outs), (ins i32imm:$function), "call $function", [(call imm:$function)]>;

// Every macro takes the first two registers that are not allocated, and gives its result in the first.
def macro : SDNode<"AMDILISD::Macro", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPSideEffect]>;
defvar firstPassed = "r" # !add(lastTemporary, 1);
defvar secondPassed = "r" # !add(lastTemporary, 2);
def MCALL : ILInstruction<(outs), (ins i32imm:$macro),
                          !strconcat("mcall($macro)(", firstPassed, "),(", firstPassed, ", ", secondPassed, ")"),
                          [(macro imm:$macro)]>;

//
// Thread ids.
//

let hasSideEffects = false in
  def READ_LAUNCH : ILInstruction<(outs WordOut:$d), (ins LaunchIn:$a), "mov $d, $a">;

class Read<string vector, int dimension> {
  dag Value = (READ_LAUNCH !cast<Register>(!strconcat(vector, "_", lanes[dimension])));
}

// `group` is the group's id within this part of the launch.
multiclass GroupIds<int dimension, dag group> {
  def : Pat<(group_id dimension), (IADD group, Read<"GROUP_OFFSET", dimension>.Value)>;
  def : Pat<(global_id dimension),
            (IADD (IMAD group, Read<"GROUP_SIZE", dimension>.Value, Read<"THREAD_IN_GROUP", dimension>.Value),
                  Read<"ID_OFFSET", dimension>.Value)>;
}

foreach dimension = 0...2 in {
  def : Pat<(local_id dimension), Read<"THREAD_IN_GROUP", dimension>.Value>;
  def : Pat<(local_size dimension), Read<"GROUP_SIZE", dimension>.Value>;
  def : Pat<(num_groups dimension), Read<"GROUP_COUNT", dimension>.Value>;
  def : Pat<(global_size dimension), Read<"GLOBAL_SIZE", dimension>.Value>;
  def : Pat<(global_offset dimension), Read<"GLOBAL_OFFSET", dimension>.Value>;
  // With 64-bit pointers the offset starts one lane later.
  let Predicates = [HasWidePointers] in
    def : Pat<(global_offset dimension), (!cast<Instruction>(!strconcat("CB_LOAD_", lanes[!add(dimension, 1)])) 0, 9)>;

  let Predicates = [HasHD5XXX] in
    defm : GroupIds<dimension, Read<"GROUP", dimension>.Value>;

  // HD4XXX numbers its groups in one dimension.
  defvar rows = !foldl((READ_LAUNCH FLAT_GROUP), !range(dimension), id, lower,
                       (UDIV id, Read<"GROUP_COUNT", lower>.Value));
  let Predicates = [IsHD4XXX] in
    defm : GroupIds<dimension, (UMOD rows, Read<"GROUP_COUNT", dimension>.Value)>;
}

def : Pat<(work_dim), (READ_LAUNCH DIMENSIONS)>;

// These find a thread's and a group's share of emulated memory.
def SDTId : SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>;
def flat_thread_id : SDNode<"AMDILISD::FlatThreadId", SDTId>;
def flat_group_id : SDNode<"AMDILISD::FlatGroupId", SDTId>;
def : Pat<(flat_thread_id), (READ_LAUNCH FLAT_THREAD)>;
def : Pat<(flat_group_id), (READ_LAUNCH FLAT_GROUP)>;
