// Operands whose field is not simply their value. Include this file after Target.td;
// docs/operands.md is the guide.

#ifndef JTBLGEN_ENCODED_OPERANDS_TD
#define JTBLGEN_ENCODED_OPERANDS_TD

// What the classes below share. The instruction's field of the operand's name has `width` bits.
// The three strings are formulas: C's integer expressions, with slices such as Field{7-0}.
class _Encoded<int width, string value> {
  int FieldWidth = width;
  // The operand's value, from `Field`. The operand takes exactly the values that some field gives.
  string Value = value;
  // The field, from the value `Imm`. If empty, the lowest field that gives the value. A field of
  // more than 16 bits needs this formula.
  string Encoding = "";
  // What must hold of `Field` and `Imm`, such as "Imm != 0". If empty, every field is valid.
  string Condition = "";
}

// A number. It is both an operand and the pattern leaf that matches such constants.
class EncodedImmediate<ValueType type, int width, string value>
    : Operand<type>, ImmLeaf<type, [{}]>, _Encoded<width, value> {
  let OperandType = "OPERAND_IMMEDIATE";
}

// An f32 or an f64, whose value is its bits. Assembly has it in decimal.
class EncodedFloat<ValueType type, int width, string value>
    : Operand<type>, PatLeaf<(type fpimm)>, _Encoded<width, value> {
  let OperandType = "OPERAND_IMMEDIATE";
}

// One of a few numbers. The field holds its place in the list.
class ListedImmediate<ValueType type, list<int> values>
    : EncodedImmediate<type, !add(!logtwo(!or(!sub(!size(values), 1), 1)), 1),
                       "pick(Field, " # !interleave(values, ", ") # ")"> {
  int FieldCount = !size(values);
}

class _SignMagnitude<int width, int zeros, bit plus> {
  defvar size = "Field{" # !sub(width, 1) # "-0}" # !if(zeros, " * " # !shl(1, zeros), "");
  string Value = "Field{" # width # "} == " # !if(plus, "1", "0") # " ? " # size # " : -" # size;
  string Encoding = "(Imm " # !if(plus, ">=", "<") # " 0) << " # width # " | abs(Imm)" #
                    !if(zeros, " >> " # zeros, "");
}

// A magnitude of `width` bits, to which `zeros` zeros are appended, and above it one bit that is
// `plus` for a number that is not negative.
class SignMagnitudeImmediate<ValueType type, int width, int zeros = 0, bit plus = 1>
    : EncodedImmediate<type, !add(width, 1), _SignMagnitude<width, zeros, plus>.Value> {
  let Encoding = _SignMagnitude<width, zeros, plus>.Encoding;
}

// A label. The value is its distance in bytes from the origin: the instruction's address, plus
// `origin`, rounded down to a multiple of `alignment`.
class EncodedLabel<int width, string value, int origin = 0, int alignment = 1>
    : Operand<OtherVT>, _Encoded<width, value> {
  int Origin = origin;
  int OriginAlignment = alignment;
  let OperandType = "OPERAND_PCREL";
}

// A label whose distance is held as a SignMagnitudeImmediate is.
class SignMagnitudeLabel<int width, int zeros = 0, bit plus = 1, int origin = 0, int alignment = 1>
    : EncodedLabel<!add(width, 1), _SignMagnitude<width, zeros, plus>.Value, origin, alignment> {
  let Encoding = _SignMagnitude<width, zeros, plus>.Encoding;
}

// Matches a constant if `operand` takes `expression` of it, which is Java over `Imm`. In a result,
// leaf:$x is that expression. `operand` is an EncodedImmediate or a RangedImmediate.
class TransformedImmediate<Operand operand, string expression>
    : ImmLeaf<operand.Type, [{}],
              // The sum widens an int, where a cast of a long would make javac warn.
              SDNodeXForm<imm, "return (0L + (" # expression # ")) << " # !sub(64, operand.Type.Size) #
                               " >> " # !sub(64, operand.Type.Size) # ";">> {
  Operand Taker = operand;
}

// Matches any address as two operands: a base, and an offset that `offset` takes. That is an
// EncodedImmediate or a RangedImmediate, and must take 0.
class BasePlusOffset<Operand offset> : BaseOffsetAddress<0, 0> {
  Operand Offset = offset;
}

// Some of the registers of a class, at least one. The value is a mask, in which bit n stands for the
// member whose HWEncoding is n. The operand is always one of the `ins`.
class _RegisterList<RegisterClass registers, int width, string value, bit isWritten>
    : Operand<i64>, _Encoded<width, value> {
  RegisterClass Registers = registers;
  bit IsWritten = isWritten;

  string Open = "{";
  string Close = "}";
  string Separator = ", ";
  string RangeMark = "-";
  // Whether three or more neighbours are printed as a range. Ranges are always read.
  bit PrintsRanges = false;
}

// A list of registers that the instruction reads, and one of registers that it writes.
class ReadRegisters<RegisterClass registers, int width, string value = "Field">
    : _RegisterList<registers, width, value, false>;
class WrittenRegisters<RegisterClass registers, int width, string value = "Field">
    : _RegisterList<registers, width, value, true>;

// (entry $x), in the result of a pattern or in a step, is the address of `bytes` bytes that hold $x:
// a constant, a float or an address. The compiler keeps them in pools between instructions, within
// reach of the label operand that is given the address. If there is a `prefix`, the assembler reads
// it as in `ldr r0, =x`, and keeps the entry until `.ltorg` or the end of the section.
class PoolEntry<int bytes, string prefix = ""> : Relocation<prefix, "", "Imm"> {
  int Bytes = bytes;
}

// A register that is printed by one of its AltNames.
class AltNameOperand<RegisterClass registers, int index = 0> : RegisterOperand<registers> {
  int AltName = index;
}

// A register whose field is not its HWEncoding. `order` has every register of the class, and `fields`
// the field of each, by default its place in `order`.
class ListedRegister<RegisterClass registers, list<Register> order, list<int> fields = !range(order)>
    : RegisterOperand<registers> {
  list<Register> Order = order;
  list<int> Fields = fields;
  // If set, the register is printed as an AltNameOperand is.
  int AltName = ?;
}

#endif
