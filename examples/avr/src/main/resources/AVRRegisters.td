// 32 registers of 8 bits. Each even one makes a pair with the next.

foreach number = 0...31 in
  def R # number : Register<"r" # number> { let HWEncoding = number; }

def low : SubRegIndex<8, 0>;
def high : SubRegIndex<8, 8>;

// A pair is written as its low register. The pointers have a letter too, and a code in the bits 7-5.
def letters : RegAltNameIndex;
class Pair<int number, list<string> letter = [], bits<3> pointer = 0> : Register<"r" # number, letter> {
  let HWEncoding = !or(number, !shl(pointer, 5));
  let RegAltNameIndices = !if(!empty(letter), [], [letters]);
  let SubRegs = [!cast<Register>("R" # number), !cast<Register>("R" # !add(number, 1))];
  let SubRegIndices = [low, high];
  let CoveredBySubRegs = true;
}
foreach number = !range(0, 26, 2) in
  def W # number : Pair<number>;
def X : Pair<26, ["X"], 0b111>;
def Y : Pair<28, ["Y"], 0b010>;
def Z : Pair<30, ["Z"], 0b000>;

// Those that a function need not save come first, and among them the pointers last.
class Bytes<dag members> : RegisterClass<"AVR", [i8], 8, members>;
def Upper : Bytes<(add R24, R25, (sequence "R%u", 18, 23), R26, R27, R30, R31, R28, R29, R17, R16)>; // For constants.
def Byte : Bytes<(add Upper, (sequence "R%u", 15, 0))>;
def Middle : Bytes<(sequence "R%u", 16, 23)>; // For fractional products.

class Pairs<dag members> : RegisterClass<"AVR", [i16], 8, members>;
def UpperWord : Pairs<(add W24, W18, W20, W22, X, Z, Y, W16)>;
def Word : Pairs<(add UpperWord, W14, W12, W10, W8, W6, W4, W2, W0)>;
def TopWord : Pairs<(add W24, X, Z, Y)>; // For adiw and sbiw.
def Pointer : Pairs<(add Z, X, Y)>;
def Base : Pairs<(add Z, Y)>; // The pointers that take an offset.
def OnlyZ : Pairs<(add Z)>;

def pointer : AltNameOperand<Pointer>;
def base : AltNameOperand<Base>;
def z : AltNameOperand<OnlyZ>;

// The stack pointer and the status register are I/O registers, which only `in` and `out` reach.
def SP : Register<"SP">, DwarfRegNum<[32]>;
def OnlySP : Pairs<(add SP)> { let isAllocatable = false; }

def SREG : Register<"SREG">;
foreach name = ["CF", "ZF", "NF", "VF", "SF", "HF", "TF", "IF"] in
  def name : Flag<SREG>;
defvar logicFlags = [ZF, NF, VF, SF];
defvar shiftFlags = logicFlags # [CF];
defvar sumFlags = shiftFlags # [HF];

def EQ : ConditionCode<[ZF]>;
def NE : ConditionCode<[ZF]>;
def LO : ConditionCode<[CF]>;
def SH : ConditionCode<[CF]>;
def LT : ConditionCode<[SF]>;
def GE : ConditionCode<[SF]>;
