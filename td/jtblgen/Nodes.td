// Generic nodes that SelectionDAG leaves to each target.

// Leaves the function. The results are in place by then.
def return : GenericNode<"RETURN", SDTNone, [SDNPSideEffect]>;

// A float from the halves of its bits, (build_pair low, high), and one half of it:
// (extract_element value, 0) is the low one. Made where no register holds an integer so wide.
def build_pair : GenericNode<"BUILD_PAIR", SDTypeProfile<1, 2, [SDTCisInt<1>, SDTCisSameAs<1, 2>]>>;
def extract_element : GenericNode<"EXTRACT_ELEMENT", SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<2>]>>;

// A target with no pattern for `br` gets its control flow in these, properly nested. Its functions
// end in one `return`.
def _SDTCondition : SDTypeProfile<0, 1, [SDTCisInt<0>]>;
let Properties = [SDNPSideEffect] in {
  def structured_if : GenericNode<"IF", _SDTCondition>;
  def structured_else : GenericNode<"ELSE", SDTNone>;
  def structured_end_if : GenericNode<"END_IF", SDTNone>;
  def structured_loop : GenericNode<"LOOP", SDTNone>;
  def structured_end_loop : GenericNode<"END_LOOP", SDTNone>;
  def structured_break : GenericNode<"BREAK", SDTNone>;
  def structured_break_if : GenericNode<"BREAK_IF", _SDTCondition>;
  def structured_continue : GenericNode<"CONTINUE", SDTNone>;
  def structured_return : GenericNode<"EARLY_RETURN", SDTNone>;
}

// OpenCL's work-item functions. The operand is the dimension, a constant from 0 to 2.
def _SDTWorkItem : SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
foreach name = ["global_id", "global_offset", "global_size", "group_id", "local_id", "local_size",
                "num_groups"] in
  def name : GenericNode<!toupper(name), _SDTWorkItem>;
def work_dim : GenericNode<"WORK_DIM", SDTypeProfile<1, 0, [SDTCisVT<0, i32>]>>;

// Waits for the whole group. The constant says what it orders: 1 shared memory, 2 global, 3 both.
def barrier : GenericNode<"BARRIER", SDTypeProfile<0, 1, [SDTCisVT<0, i32>]>, [SDNPSideEffect]>;

// The operand is the text, as a symbol. The instruction gets the registers as its variable_ops.
def inline_asm : GenericNode<"INLINE_ASM", SDTypeProfile<0, 1, []>, [SDNPSideEffect]>;
