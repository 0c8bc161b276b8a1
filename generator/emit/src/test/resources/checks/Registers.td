include "Base.td"

class Set<dag members> : RegisterClass<"Toy", [i32], 32, members>;
def Add : Set<(add R3, R1, R3, (add R0))>;
def Sub : Set<(sub GPR, Add, R7)>;
def And : Set<(and GPR, Add)>;
def Shl : Set<(shl GPR, 6)>;
def Trunc : Set<(trunc GPR, 2)>;
def Rotl : Set<(rotl Add, 1)>;
def Rotr : Set<(rotr Add, 1)>;
def Decimate : Set<(decimate GPR, 3)>;
def Interleave : Set<(interleave Trunc, Shl)>;
def Down : Set<(sequence "R%u", 5, 3)>;

def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
def pair0 : SubRegIndex<64>;
def pair1 : SubRegIndex<64, 64>;
def third : ComposedSubRegIndex<pair1, low>;
let SubRegIndices = [low, high] in {
  def D0 : RegisterWithSubRegs<"d0", [R0, R1]>;
  def D1 : RegisterWithSubRegs<"d1", [R2, R3]>;
  def Straddle : RegisterWithSubRegs<"s", [R1, R2]>;
}
def Q0 : RegisterWithSubRegs<"q0", [D0, D1]> { let SubRegIndices = [pair0, pair1]; }
def Shadow : Register<""> { let Aliases = [R3]; let HWEncoding = 0xFFFF; }

def Pairs : RegisterClass<"Toy", [i64, v2f32], 128, (add D0, D1)> { let isAllocatable = false; }
