// What instructions do, for the simulator and for proofs. Include this file after Machine.td;
// docs/behaviour.md is the guide.
//
// An instruction does what its Pattern says. One that has no pattern, or does more, states a list
// of steps in the same notation:
//
//   def JAL : Jump<"jal">, Behaviour<[(set $rd, next_pc), (br $target)]>;
//   def : BehaviourOf<ADDS, [(as_pattern), (set CF, (add_carry $a, $b)), (set ZF, (seteq $d, 0))]>;
//
// The steps happen in order. A value is a number, a node or a PatFrag of TargetSelectionDAG.td, one
// of the operators below, or one of these:
//
//   $input       what the operand held when the instruction began. A label gives its address, and a
//                list of registers its mask.
//   $output      what the operand holds now, which is the last value that a step gave it
//   $temporary   any other name. One `set` gives it a value, for the rest of the enclosing steps.
//   R1, CF       what a register holds now. A Flag is an i1.
//   EQ           what a ConditionCode or another EnumCase means, or else its Value
//
// Types are inferred, and are stated as in patterns: (i64 (sext $a)), f32:$x. Nothing is converted
// silently, but a shift takes an amount of any width, a condition is any integer that is not 0, and
// an address may have any width. `load` reads the type that is wanted of it, and `store` writes the
// type of its value. A comparison gives an i1 unless another integer is wanted.
//
// A shift by the width or more gives zeros, or copies of the sign for `sra`. Dividing x by zero gives
// all ones, but 1 for `sdiv` of a negative x, and the remainder is x. A quotient that overflows wraps.

#ifndef JTBLGEN_BEHAVIOUR_TD
#define JTBLGEN_BEHAVIOUR_TD

//
// Instructions.
//

// The steps of an instruction. A class may derive from Behaviour<?>, and leave `let Behaviour` to
// those of its instructions that need it. An instruction that has the operand of a Predication does
// its steps only if that condition holds.
class Behaviour<list<dag> steps> {
  list<dag> Behaviour = steps;
}

// The same from outside the instruction, such as in another file. It replaces a Behaviour.
class BehaviourOf<Instruction instruction, list<dag> steps> {
  Instruction Subject = instruction;
  list<dag> Behaviour = steps;
}

// What an instruction costs, and what it costs instead when it jumps or skips. The default is 1.
class Cycles<int cycles, int taken = cycles> {
  int Cycles = cycles;
  int CyclesIfTaken = taken;
}

// The same from outside the instructions. It replaces Cycles.
class CyclesOf<list<Instruction> instructions, int cycles, int taken = cycles> : Cycles<cycles, taken> {
  list<Instruction> Subjects = instructions;
}

// A name for some steps, with parameters as in (ops node:$a). If the last entry is a value, the
// fragment is that value, and its steps happen when it is computed, from the left. Each argument is
// computed once, before the fragment's first step; but a parameter that the fragment sets stands for
// the place that was passed. A fragment sees no other $names of its user.
class BehaviourFrag<dag operands, list<dag> steps> : SDPatternOperator {
  dag Operands = operands;
  list<dag> Behaviour = steps;
}

//
// Steps. These are steps too:
//
//   (set place, value)    A place is an output, a register, a flag or a new temporary; or a `slice`,
//                         a `bit_at` or a `concat` of places; or a `register_at`.
//   (store value, address), (truncstorei8 value, address), (StoreTo<space, type> value, address)
//   (br address), (brind address), (brcond condition, address)
//                         Each chooses the next instruction. The remaining steps still happen.
//   (call address), (return)
//                         These use the Machine's LinkRegister, or else push and pop the address.
//   (trap)                Stops the program as faulty, or in the debugger.
//   (ADD $d, $a, $b)      Does what another instruction does. Outputs come first, and tied inputs may
//                         be left out.
//

class _BehaviourOperator : SDPatternOperator;

// (as_pattern) does what the instruction's Pattern says.
def as_pattern : _BehaviourOperator;

// (when condition, steps...) and (unless condition, steps...).
def when : _BehaviourOperator;
def unless : _BehaviourOperator;

// (in_order steps...) makes one step of any number.
def in_order : _BehaviourOperator;

// (choose selector, case, entry, case, entry, ..., default) is the entry whose case, an EnumCase or
// a number, equals the selector. The entries are all steps or all values. With no default, no step
// happens, or the value is the last entry.
def choose : _BehaviourOperator;

// (for_each $list, $register, $index, steps...) does the steps for each register of a list, from the
// lowest HWEncoding up. It makes two names: a place, and a count from 0 that fits any integer type.
def for_each : _BehaviourOperator;

// (skip_next) passes over the next instruction, (system_call) asks the host for a service, and
// (halt) ends the program normally.
def skip_next : _BehaviourOperator;
def system_call : _BehaviourOperator;
def halt : _BehaviourOperator;

//
// Values.
//

// The address of this instruction in bytes, and of the one that follows it in memory.
def this_pc : _BehaviourOperator;
def next_pc : _BehaviourOperator;

// (slice value, high, low) has high - low + 1 bits. Both are numbers, and bit 0 is the lowest.
def slice : _BehaviourOperator;
// (bit_at value, index) and (sign_of value) are an i1. The index may be computed.
def bit_at : _BehaviourOperator;
def sign_of : _BehaviourOperator;
// (concat high, ..., low) joins integers.
def concat : _BehaviourOperator;

// Each is an i1 that describes a + b + c or a - b - c, as in (add_carry a, b, c). c is an i1 and
// may be left out. The overflows are those of signed numbers.
def add_carry : _BehaviourOperator;
def add_overflow : _BehaviourOperator;
def sub_borrow : _BehaviourOperator;
def sub_overflow : _BehaviourOperator;

// (number_of $operand) is the HWEncoding of the operand's register, or the operand's number without
// any Meaning. It fits any integer type.
def number_of : _BehaviourOperator;
// (register_at Class, number) is the member of a RegisterClass that has this HWEncoding.
def register_at : _BehaviourOperator;

//
// Operands and conditions.
//

// What an Operand, a RegisterOperand, an EnumCase or a ConditionCode gives when a step reads it. For
// an operand, $value is what it would give otherwise; one with MIOperandInfo has the names of its
// parts. An EnumOperand whose cases have meanings gives that of its case.
//
//   def NE : ConditionCode<[ZF]>, Means<(not ZF)>;
//   def upper20 : UnsignedImmediate<i32, 20>, Means<(shl $value, 12)>;
class Means<dag value> {
  dag Meaning = value;
}

// The same from outside the record. A single flag is written (i1 ZF).
class CaseMeaning<EnumCase case, dag value> : Means<value> {
  EnumCase Subject = case;
}
class OperandMeaning<DAGOperand operand, dag value> : Means<value> {
  DAGOperand Subject = operand;
}

//
// Registers. One has the width of its class or of its SubRegs, a Flag has one bit, and any other has
// the width of the stack pointer. All start at 0. The Machine's ZeroRegister ignores what is written
// to it, unless an instruction has it in Defs: then it is 0 only by convention.
//

// The width of registers that are in no class.
class RegisterWidth<list<Register> registers, int width> {
  list<Register> Registers = registers;
  int Width = width;
}

// Where flags, or other registers, lie in a wider one: each part starts at its bit of `offsets`. The
// other bits keep what is written to them. With no such record, a status register has its flags from
// bit 0 up, in the order of the source.
class RegisterLayout<Register whole, list<Register> parts, list<int> offsets = !range(parts)> {
  Register Whole = whole;
  list<Register> Parts = parts;
  list<int> Offsets = offsets;
}

// The register always reads as this number, and ignores what is written to it.
class ConstantRegister<Register register, int value> {
  Register Subject = register;
  int Value = value;
}

// The register reads as the instruction's address plus `ahead`, and a write to it is a jump.
class ProgramCounter<Register register, int ahead = 0> {
  Register Subject = register;
  int Ahead = ahead;
}

// The registers also lie in memory, one after another from `address`, in the target's byte order.
class RegistersInMemory<int address, list<Register> registers, int space = 0> {
  int Address = address;
  list<Register> Registers = registers;
  int Space = space;
}

// The class keeps a narrow float in the format of its widest one. Without this record, a narrow
// value is the low bits of its register, and a write clears the others.
class WidensFloats<RegisterClass registers> {
  RegisterClass Subject = registers;
}

#endif
