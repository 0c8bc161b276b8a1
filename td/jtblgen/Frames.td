// How a function makes its frame, and how an interrupt handler is entered and left. Include this
// file after Machine.td; docs/frames.md is the guide.
//
// Each instruction that is named here has one operand or none. An instruction with Steps supplies
// what the real one takes besides, such as the stack pointer or a condition.

#ifndef JTBLGEN_FRAMES_TD
#define JTBLGEN_FRAMES_TD

// `push` moves the stack pointer down and stores its operand there, and `pop` undoes that. The
// operand is a register or a list of registers. Each register takes the size of the operand's class,
// and in a list the one with the lowest HWEncoding has the lowest address.
class PushAndPop<Instruction push, Instruction pop> {
  Instruction Push = push;
  Instruction Pop = pop;

  // If this is set, a function returns by popping the saved link register into it with PopAndReturn.
  Register ProgramCounter = ?;
  Instruction PopAndReturn = pop;
}

// A description has at most one.
class FrameLayout {
  // A register is saved by the first of these that takes it, or its parts. Any other is stored.
  list<PushAndPop> Pushes = [];

  // The base of a frame whose stack pointer moves, and of every frame if a load cannot take the
  // stack pointer as its base. Other functions allocate it. If unset, a callee-saved one is chosen.
  Register FramePointer = ?;

  // If this is set, frames can be chained through records: the caller's FramePointer, and the return
  // address just above it. FramePointer then points this many bytes above the start of the record.
  int FrameRecordOffset = ?;

  // The bytes from where the stack pointer points up to the last used byte. It is 1 if the stack
  // pointer points at the first free byte.
  int StackBias = 0;

  // What a call pushes, if that is not simply a pointer. Only for a Machine with no LinkRegister.
  int ReturnAddressBytes = ?;

  // The lowest word of each frame holds the caller's stack pointer.
  bit HasBackChain = false;

  // Each adds its operand, a negative number or a register that holds one, to the stack pointer, and
  // stores the back chain as well. The first that can take the size of a frame makes that frame.
  list<Instruction> PushFrame = [];

  // If this is set, the link register is saved in the caller's frame, this far above its last byte.
  int LinkSaveOffset = ?;
}

// One kind of interrupt handler. Such a function saves every register that it or its callees write.
class InterruptHandler {
  // A function is of this kind if it has the attribute with one of Kinds as its value, or with any
  // value if Kinds is empty. One with no such attribute is of this kind if it has one of Conventions.
  string Attribute = "interrupt";
  list<string> Kinds = [];
  list<string> Conventions = [];

  // Entry comes before the prologue and Exit after the epilogue, and Return replaces the usual
  // return. None has operands.
  Instruction Entry = ?;
  Instruction Exit = ?;
  Instruction Return = ?;

  // What the hardware and Entry push together. If unset, as much as a call does.
  int PushedBytes = ?;

  // The registers that the hardware, or Entry and Exit, save and restore.
  list<Register> Kept = [];
  // Registers that no pattern writes but that are to be saved too, such as those of a coprocessor.
  list<Register> Saved = [];

  // The section that gets the handler's address, if any. $x stands for the attribute's value.
  string VectorSection = "";
}

#endif
