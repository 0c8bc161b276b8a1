// Whole arguments in consecutive registers, further calling conventions, tail calls, and library
// routines with registers of their own. docs/calls.md is the guide.

#ifndef JTBLGEN_CONVENTIONS_TD
#define JTBLGEN_CONVENTIONS_TD

include "jtblgen/ArgumentTests.td"
include "jtblgen/Machine.td"

// (tailcall callee) jumps to a function, which returns to this function's caller. Like `call`, it
// matches `tglobaladdr` or a register. The frame is gone by then.
def tailcall : GenericNode<"TAIL_CALL", SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>, [SDNPSideEffect]>;

// (return_and_pop bytes) returns, and removes that many bytes of arguments from the stack.
def return_and_pop : GenericNode<"RETURN_AND_POP", SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>, [SDNPSideEffect]>;

// Places a whole argument in consecutive members of `registers`: a number, an array, a structure or
// what a `byval` pointer points to. The argument is cut into pieces of `type`, in the order of memory.
// If the pieces do not fit, the next action is tried.
class CCAssignToConsecutiveRegs<
    ValueType type, list<Register> registers,
    // The first piece starts at a multiple of the argument's alignment, as if the list were memory.
    bit aligned = false,
    // What does not fit continues on the stack, unless an earlier argument is on the stack.
    bit split = false,
    // Registers that earlier arguments skipped may be taken.
    bit backFill = false,
    // Arguments take registers from the end of the list. The pieces of each still ascend.
    bit downward = false,
    // Each argument uses up a multiple of this many registers.
    int roundTo = 1,
    // Once an argument did not fit, no later one gets any of these registers.
    bit closes = true> : CCAction {
  ValueType PieceType = type;
  list<Register> RegList = registers;
  bit Aligned = aligned;
  bit Split = split;
  bit BackFill = backFill;
  bit Downward = downward;
  int RoundTo = roundTo;
  bit Closes = closes;
}

// If `action` places the argument, the registers or the stack that `shadow` would give it are used up too.
class CCAlsoUseUp<CCAction action, CCAction shadow> : CCAction {
  CCAction Place = action;
  CCAction Shadow = shadow;
}

class _TypesInJava<list<ValueType> types> {
  string Text = !interleave(!foreach(type, types, "ValueType.named(\"" # !cast<string>(type) # "\")"), ", ");
}

// The argument has at most `most` numbers, and each has one of `types`. A float that no register holds
// counts as an integer. This never holds for a `byval` argument.
class CCIfAllOfType<list<ValueType> types, CCAction action, int most = 4>
    : CCIf<"call.consistsOf(" # most # ", " # _TypesInJava<types>.Text # ")", action>;

// Each earlier argument is one number that has one of `types`.
class CCIfOnlyAfter<list<ValueType> types, CCAction action>
    : CCIf<"call.followsOnly(" # _TypesInJava<types>.Text # ")", action>;

// The whole argument has more than so many bytes.
class CCIfLargerThan<int bytes, CCAction action> : CCIf<"call.whole().bytes() > " # bytes, action>;

// The argument is a pointer in the IR.
class CCIfPointer<CCAction action> : CCIf<"call.has(Argument.Attribute.POINTER)", action>;

// How the functions and calls that have one of `names` in the IR pass values. C's name is "ccc".
// A field that is not set is that of the Convention for "ccc" with no conditions, or else the Machine's.
class Convention<list<string> names> {
  list<string> Names = names;

  // Conditions. A Convention that has some is preferred to one that has none, and a later to an earlier.
  list<Predicate> Predicates = [];
  // The module's `target-abi` is one of these, or its triple ends in one.
  list<string> ABIs = [];

  // The library routines that follow this convention in place of C's. A last * matches any ending.
  list<string> Routines = [];

  CallingConv Arguments = ?;
  CallingConv Results = ?;
  CalleeSavedRegs CalleeSaved = ?;

  // Bytes at the stack pointer that every caller leaves free, for the back chain and the like.
  int LinkageArea = ?;
  // Bytes above those, below the first argument on the stack, where the callee may store its registers.
  int HomeArea = ?;

  // The callee removes its arguments from the stack with `return_and_pop`, unless it is variadic.
  bit CalleePops = ?;
  // The callee removes only the address of its result, if that is its first argument on the stack.
  bit CalleePopsResultPointer = ?;
  // A function whose result goes to memory leaves the address of the result in this register.
  Register ResultPointer = ?;
}

// A routine that takes its operands in `inputs` and leaves the result in `outputs`. Each number takes the
// next registers of its list, in the order of memory. Besides those two lists the routine changes only
// `clobbers`, or if that list is empty, whatever a C function may change.
class RegisterLibraryCall<string name, GenericNode node, ValueType result, list<ValueType> operands,
                          list<Register> inputs, list<Register> outputs, list<Register> clobbers = []>
    : LibraryCall<name, node, result, operands> {
  list<Register> Inputs = inputs;
  list<Register> Outputs = outputs;
  list<Register> Clobbers = !if(!empty(clobbers), ?, clobbers);
}

// What the libraries of the platform are like. A description has at most one.
class LibraryProperties {
  // What a LibraryComparison returns. If unset, a C int.
  ValueType ComparisonResult = ?;

  // Whether `sin` and the other functions of <math.h> may be called. If not, they are computed in line.
  bit HasMath = true;
  // The types of C's `double` and `long double`, which decide between `sinf`, `sin` and `sinl`.
  ValueType Double = f64;
  ValueType LongDouble = f128;

  // A copy or fill of more bytes, or of a variable number, calls memcpy, memmove or memset. If unset, none does.
  int LongestInlineCopy = ?;
}

#endif
