// The 32 integer registers. They are printed by their ABI names, and may also be written x0 to x31.

class Numbered<string letter, int first, int last> {
  list<string> Names = !foreach(number, !range(first, !add(last, 1)), letter # number);
}

defvar abiNames = !listconcat(["zero", "ra", "sp", "gp", "tp"], Numbered<"t", 0, 2>.Names, ["s0", "s1"],
                              Numbered<"a", 0, 7>.Names, Numbered<"s", 2, 11>.Names,
                              Numbered<"t", 3, 6>.Names);

foreach number = 0...31 in
  def X # number : Register<abiNames[number], ["x" # number] # !if(!eq(number, 8), ["fp"], [])> {
    let HWEncoding = number;
  }

// In allocation order: those that need no saving come first.
def GPR : RegisterClass<"RV32", [i32], 32,
                        (add (sequence "X%u", 10, 17), (sequence "X%u", 5, 7), (sequence "X%u", 28, 31),
                             X8, X9, (sequence "X%u", 18, 27), (sequence "X%u", 0, 4))>;
