// Intrinsics on integers and their bits.

// Intrinsics are named for C's types: .i is an int, .ull an unsigned long long.
class CInteger<string suffix, Slot slot> {
  string Suffix = suffix;
  Slot Type = slot;
  int Bits = slot.Type.VT.Size;
}

foreach integer = [CInteger<"s", Short>, CInteger<"i", Word>, CInteger<"ll", Long>] in {
  defvar type = integer.Type;
  defvar signed = "." # integer.Suffix;
  defvar unsigned = ".u" # integer.Suffix;

  def : Means<"abs" # signed, [type], [type], (abs $a0)>;
  def : Means<"min" # signed, [type], [type, type], (smin $a0, $a1)>;
  def : Means<"min" # unsigned, [type], [type, type], (umin $a0, $a1)>;
  def : Means<"max" # signed, [type], [type, type], (smax $a0, $a1)>;
  def : Means<"max" # unsigned, [type], [type, type], (umax $a0, $a1)>;
  def : Means<"mulhi" # signed, [type], [type, type], (mulhs $a0, $a1)>;
  def : Means<"mulhi" # unsigned, [type], [type, type], (mulhu $a0, $a1)>;
  defm "" : Plain<"sad" # signed, [type], [type, type, type], "sad.s" # integer.Bits>;
  defm "" : Plain<"sad" # unsigned, [type], [type, type, type], "sad.u" # integer.Bits>;
  defm "" : Plain<"move.i" # integer.Bits, [type], [type], "mov.b" # integer.Bits>;
}

defm "" : Plain<"mul24.i", [Word], [Word, Word], "mul24.lo.s32">;
defm "" : Plain<"mul24.ui", [Word], [Word, Word], "mul24.lo.u32">;

// The flag of a dot product of two lanes says which half of the four bytes it takes.
foreach left = ["s", "u"] in
  foreach right = ["s", "u"] in {
    defvar signs = "." # left # "." # right;
    defvar types = "." # left # "32." # right # "32";
    defm "" : Plain<"idp4a" # signs, [Word], [Word, Word, Word], "dp4a" # types, Since<61>>;
    foreach half = ["lo", "hi"] in
      defm "" : Spelled<"idp2a" # signs, [Word], [Word, Word, !if(!eq(half, "lo"), Clear, Set), Word],
                        "dp2a." # half # types # " $d0, $a0, $a1, $a3;", Since<61>, pure, "." # half>;
  }

//
// Bits.
//

def : Means<"brev32", [Word], [Word], (bitreverse $a0)>;
def : Means<"brev64", [Long], [Long], (bitreverse $a0)>;
def : Means<"clz.i", [Word], [Word], (ctlz $a0)>;
def : Means<"clz.ll", [Word], [Long], (trunc (ctlz $a0))>;
def : Means<"popc.i", [Word], [Word], (ctpop $a0)>;
def : Means<"popc.ll", [Word], [Long], (trunc (ctpop $a0))>;
def : Means<"rotate.b32", [Word], [Word, Word], (rotl $a0, $a1)>;
def : Means<"rotate.b64", [Long], [Long, Word], (rotl $a0, (zext $a1))>;
def : Means<"rotate.right.b64", [Long], [Long, Word], (rotr $a0, (zext $a1))>;
def : Means<"swap.lo.hi.b64", [Long], [Long], (rotl $a0, 32)>;

defm "" : Plain<"prmt", [Word], [Word, Word, Word], "prmt.b32", Since<20>>;
foreach mode = ["f4e", "b4e"] in
  defm "" : Plain<"prmt." # mode, [Word], [Word, Word, Word], "prmt.b32." # mode, Since<20>>;
foreach mode = ["rc8", "ecl", "ecr", "rc16"] in
  defm "" : Spelled<"prmt." # mode, [Word], [Word, Word], "prmt.b32." # mode # " $d0, $a0, 0, $a1;",
                    Since<20>, pure>;

defm "" : Plain<"fns", [Word], [Word, Word, Word], "fns.b32", Since<30, 60>>;

// The flag asks for the shift that brings the leading bit to the top, not for its position.
foreach sign = ["s", "u"] in
  foreach type = [Word, Long] in
    foreach mode = ["", ".shiftamt"] in {
      defvar width = type.Type.VT.Size;
      defm "" : Spelled<"flo." # sign # ".i" # width, [Word], [type, !if(!empty(mode), Clear, Set)],
                        "bfind" # mode # "." # sign # width # " $d0, $a0;", Since<20>, pure, mode>;
    }

// shf takes the low word first.
foreach direction = ["l", "r"] in
  defm "" : Spelled<"fsh" # direction # ".clamp.i32", [Word], [Word, Word, Word],
                    "shf." # direction # ".clamp.b32 $d0, $a1, $a0, $a2;", Since<32>, pure>;

foreach mode = [".clamp", ".wrap"] in {
  defm "" : Plain<"bmsk" # mode, [Word], [Word, Word], "bmsk" # mode # ".b32", Since<70, 76>>;
  defm "" : Plain<"sext" # mode, [Word], [Word, Word], "szext" # mode # ".s32", Since<70, 76>>;
  defm "" : Plain<"zext" # mode, [Word], [Word, Word], "szext" # mode # ".u32", Since<70, 76>>;
}
