// Routines for what neither a pattern nor a short expansion computes. Included by Machine.td.

// The amount of a shift is passed as a C int, whatever `operands` says.
class LibraryCall<string name, GenericNode node, ValueType result, list<ValueType> operands> {
  string Name = name;
  string Operation = node.Operation;
  ValueType Result = result;
  list<ValueType> Operands = operands;
}

// The routine gives a C int, and `condition` holds if that stands in the relation `test` to 0.
class LibraryComparison<string name, CondCode condition, ValueType type, CondCode test>
    : LibraryCall<name, setcc, i1, [type, type]> {
  CondCode Condition = condition;
  CondCode Test = test;
}

// How libgcc and compiler-rt spell a type in the name of a routine.
class MachineMode<ValueType type, string letters> {
  ValueType VT = type;
  string Letters = letters;
}

class BinaryRoutine<string stem, GenericNode node, MachineMode mode>
    : LibraryCall<"__" # stem # mode.Letters # "3", node, mode.VT, [mode.VT, mode.VT]>;

class IntegerRoutines<MachineMode mode> {
  list<LibraryCall> Arithmetic = [
    BinaryRoutine<"mul", mul, mode>, BinaryRoutine<"div", sdiv, mode>, BinaryRoutine<"udiv", udiv, mode>,
    BinaryRoutine<"mod", srem, mode>, BinaryRoutine<"umod", urem, mode>];
  list<LibraryCall> Shifts = [
    BinaryRoutine<"ashl", shl, mode>, BinaryRoutine<"ashr", sra, mode>, BinaryRoutine<"lshr", srl, mode>];
}

class ComparisonRoutine<string stem, CondCode condition, CondCode test, MachineMode mode>
    : LibraryComparison<"__" # stem # mode.Letters # "2", condition, mode.VT, test>;

class FloatRoutines<MachineMode mode, string root, list<MachineMode> integers> {
  list<LibraryCall> Calls = [
    BinaryRoutine<"add", fadd, mode>, BinaryRoutine<"sub", fsub, mode>,
    BinaryRoutine<"mul", fmul, mode>, BinaryRoutine<"div", fdiv, mode>,
    LibraryCall<root, fsqrt, mode.VT, [mode.VT]>,
    ComparisonRoutine<"eq", SETOEQ, SETEQ, mode>, ComparisonRoutine<"ne", SETUNE, SETNE, mode>,
    ComparisonRoutine<"lt", SETOLT, SETLT, mode>, ComparisonRoutine<"le", SETOLE, SETLE, mode>,
    ComparisonRoutine<"gt", SETOGT, SETGT, mode>, ComparisonRoutine<"ge", SETOGE, SETGE, mode>,
    ComparisonRoutine<"unord", SETUO, SETNE, mode>] #
    !listflatten(!foreach(integer, integers, [
      LibraryCall<"__fix" # mode.Letters # integer.Letters, fp_to_sint, integer.VT, [mode.VT]>,
      LibraryCall<"__fixuns" # mode.Letters # integer.Letters, fp_to_uint, integer.VT, [mode.VT]>,
      LibraryCall<"__float" # integer.Letters # mode.Letters, sint_to_fp, mode.VT, [integer.VT]>,
      LibraryCall<"__floatun" # integer.Letters # mode.Letters, uint_to_fp, mode.VT, [integer.VT]>]));
}

def StandardLibrary {
  defvar half = MachineMode<i16, "hi">;
  defvar word = MachineMode<i32, "si">;
  defvar long = MachineMode<i64, "di">;
  list<LibraryCall> Integers =
      IntegerRoutines<half>.Arithmetic # IntegerRoutines<word>.Arithmetic # IntegerRoutines<word>.Shifts #
      IntegerRoutines<long>.Arithmetic # IntegerRoutines<long>.Shifts;
  list<LibraryCall> Floats =
      FloatRoutines<MachineMode<f32, "sf">, "sqrtf", [word, long]>.Calls #
      FloatRoutines<MachineMode<f64, "df">, "sqrt", [word, long]>.Calls #
      [LibraryCall<"__extendsfdf2", fpextend, f64, [f32]>, LibraryCall<"__truncdfsf2", fpround, f32, [f64]>];
  list<LibraryCall> Calls = !listconcat(Integers, Floats);
}
