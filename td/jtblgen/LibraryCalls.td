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
class _MachineMode<ValueType type, string letters> {
  ValueType VT = type;
  string Letters = letters;
}

class _BinaryRoutine<string stem, GenericNode node, _MachineMode mode>
    : LibraryCall<"__" # stem # mode.Letters # "3", node, mode.VT, [mode.VT, mode.VT]>;

class _IntegerRoutines<_MachineMode mode> {
  list<LibraryCall> Arithmetic = [
    _BinaryRoutine<"mul", mul, mode>, _BinaryRoutine<"div", sdiv, mode>, _BinaryRoutine<"udiv", udiv, mode>,
    _BinaryRoutine<"mod", srem, mode>, _BinaryRoutine<"umod", urem, mode>];
  list<LibraryCall> Shifts = [
    _BinaryRoutine<"ashl", shl, mode>, _BinaryRoutine<"ashr", sra, mode>, _BinaryRoutine<"lshr", srl, mode>];
}

class _ComparisonRoutine<string stem, CondCode condition, CondCode test, _MachineMode mode>
    : LibraryComparison<"__" # stem # mode.Letters # "2", condition, mode.VT, test>;

class _FloatRoutines<_MachineMode mode, list<_MachineMode> integers> {
  list<LibraryCall> Calls = [
    _BinaryRoutine<"add", fadd, mode>, _BinaryRoutine<"sub", fsub, mode>,
    _BinaryRoutine<"mul", fmul, mode>, _BinaryRoutine<"div", fdiv, mode>,
    _ComparisonRoutine<"eq", SETOEQ, SETEQ, mode>, _ComparisonRoutine<"ne", SETUNE, SETNE, mode>,
    _ComparisonRoutine<"lt", SETOLT, SETLT, mode>, _ComparisonRoutine<"le", SETOLE, SETLE, mode>,
    _ComparisonRoutine<"gt", SETOGT, SETGT, mode>, _ComparisonRoutine<"ge", SETOGE, SETGE, mode>,
    _ComparisonRoutine<"unord", SETUO, SETNE, mode>] #
    !listflatten(!foreach(integer, integers, [
      LibraryCall<"__fix" # mode.Letters # integer.Letters, fp_to_sint, integer.VT, [mode.VT]>,
      LibraryCall<"__fixuns" # mode.Letters # integer.Letters, fp_to_uint, integer.VT, [mode.VT]>,
      LibraryCall<"__float" # integer.Letters # mode.Letters, sint_to_fp, mode.VT, [integer.VT]>,
      LibraryCall<"__floatun" # integer.Letters # mode.Letters, uint_to_fp, mode.VT, [integer.VT]>]));
}

// The routines of libgcc and compiler-rt: Integers, Floats, Quads for f128, and all three as Calls.
def StandardLibrary {
  defvar half = _MachineMode<i16, "hi">;
  defvar word = _MachineMode<i32, "si">;
  defvar long = _MachineMode<i64, "di">;
  list<LibraryCall> Integers =
      _IntegerRoutines<half>.Arithmetic # _IntegerRoutines<word>.Arithmetic # _IntegerRoutines<word>.Shifts #
      _IntegerRoutines<long>.Arithmetic # _IntegerRoutines<long>.Shifts;
  list<LibraryCall> Floats =
      _FloatRoutines<_MachineMode<f32, "sf">, [word, long]>.Calls #
      _FloatRoutines<_MachineMode<f64, "df">, [word, long]>.Calls #
      [LibraryCall<"__extendsfdf2", fpextend, f64, [f32]>, LibraryCall<"__truncdfsf2", fpround, f32, [f64]>,
       LibraryCall<"sqrtf", fsqrt, f32, [f32]>, LibraryCall<"sqrt", fsqrt, f64, [f64]>];
  list<LibraryCall> Quads =
      _FloatRoutines<_MachineMode<f128, "tf">, [word, long, _MachineMode<i128, "ti">]>.Calls #
      !listflatten(!foreach(mode, [_MachineMode<f16, "hf">, _MachineMode<f32, "sf">, _MachineMode<f64, "df">], [
        LibraryCall<"__extend" # mode.Letters # "tf2", fpextend, f128, [mode.VT]>,
        LibraryCall<"__trunctf" # mode.Letters # "2", fpround, mode.VT, [f128]>]));
  list<LibraryCall> Calls = !listconcat(Integers, Floats, Quads);
}
