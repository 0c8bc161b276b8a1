// Kinds of operand for which LLVM needs C++.

// Takes a register, or a constant in its place. One instruction then does the work of the usual
// rr, ri and ir forms.
class RegisterOrImmediate<RegisterClass registers, string printMethod = "printOperand">
    : RegisterOperand<registers, printMethod>;

// Matches any address as two operands: a base, and an offset from `least` to `most`.
class BaseOffsetAddress<int least, int most> : ComplexPattern<iPTR, 2, ""> {
  int LeastOffset = least;
  int MostOffset = most;

  // Whether a global's symbol may be the base. If not, its address is put in a register.
  bit SymbolBase = false;
}

// In a result, a constant that is a Java expression over `subtarget`. In a pattern it may also use
// the root node `N`, and in an Expansion `Width`, the bits of the type that the constant takes.
class ComputedImmediate<string expression> {
  string Expression = expression;
}
