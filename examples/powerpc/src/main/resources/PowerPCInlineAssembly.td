// The letters of GCC's inline assembly for PowerPC. `r`, `i` and registers in braces need no record.

def : RegisterConstraint<"b", [Base]>;
foreach letter = ["f", "d"] in
  def : RegisterConstraint<letter, [FPR]>;
def : RangeConstraint<"I", -32768, 32767>;
def : RangeConstraint<"K", 0, 65535>;
def : RangeConstraint<"O", 0, 0>;
let Base = Base in {
  def : MemoryConstraint<"m", "$offset($base)">;
  def : MemoryConstraint<"Z", "0, $base">;
}

// The compiler keeps nothing in the other fields of the condition register.
foreach number = 1...7 in
  def : RegisterName<"cr" # number, []>;

def : PartModifier<"L", 0, 32>;  // The second register of a long long, which has the low word.
def : OperandModifier<"y">;      // An operand of the constraint Z.
// %U and %X would end a mnemonic in u or x, for kinds of address that these operands never have.
foreach letter = ["U", "X"] in
  def : OperandModifier<letter> { let Memory = ""; }
