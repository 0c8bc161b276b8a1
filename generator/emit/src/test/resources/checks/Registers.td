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

foreach n = 0...3 in def V#n : Register<"v"#n, ["vector"#n]> { let HWEncoding = !add(n, 8); }
def Vectors : Set<(sequence "V%u", 0, 3)>;
def Twos : RegisterTuples<[low, high], [(add Vectors), (shl Vectors, 1)], ["v[0:1]", "v[1:2]", ""]>;
def Fours : RegisterTuples<[pair0, pair1], [(add Twos), (shl Twos, 2)]>;
def EvenTwos : RegisterClass<"Toy", [i64], 64, (add (decimate Twos, 2), D0)>;

def Abi : RegAltNameIndex;
def Terse : RegAltNameIndex { let FallbackRegAltNameIndex = Abi; }
def Sp : Register<"r8", ["stack"]> { let RegAltNameIndices = [Abi]; }
def Lr : Register<"r9", ["l", "link"]> { let RegAltNameIndices = [Terse, Abi]; }

// No register lists a part as `middle`, and none of Quads one as `pair0` or `pair1`.
def fourth : ComposedSubRegIndex<pair1, high>;
def middle : SubRegIndex<64, 32> { let CoveringSubRegIndices = [high, third]; }
def W : Register<"w">, DwarfRegNum<[7, -1]>;
def WHalf : Register<"wh">, DwarfRegAlias<W>;
def WLow : Register<"wl">, DwarfRegAlias<WHalf>;
def Quads : RegisterTuples<[low, high, third, fourth], [(add V1), (add V2), (add V3), (add W)]>;
