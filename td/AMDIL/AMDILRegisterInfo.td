// A register has four 32-bit lanes. A value takes one lane, or for a double or two elements the
// pair xy or zw. Three or four elements take a whole register.

include "AMDILDevices.td"

let Namespace = "AMDIL" in {
  def lane_x : SubRegIndex<32, 0>;
  def lane_y : SubRegIndex<32, 32>;
  def pair_xy : SubRegIndex<64, 0>;
  def pair_zw : SubRegIndex<64, 64>;

  // The lanes of either pair are its lane_x and lane_y.
  def lane_z : ComposedSubRegIndex<pair_zw, lane_x>;
  def lane_w : ComposedSubRegIndex<pair_zw, lane_y>;
}

defvar lanes = ["X", "Y", "Z", "W"];

// All parts of a register have its name. The encoding has a bit for each lane, x lowest, from which
// the print hooks make swizzles and write masks.
class Lanes<string name, int mask> : Register<name> {
  let Namespace = "AMDIL";
  let HWEncoding = mask;
}

class Composite<string name, int mask, list<string> parts, list<SubRegIndex> indices>
    : Lanes<name, mask> {
  let SubRegs = !foreach(part, parts, !cast<Register>(part));
  let SubRegIndices = indices;
  let CoveredBySubRegs = true;
}

defvar lastTemporary = 127;

foreach number = 0...lastTemporary in {
  defvar name = "r" # number;
  defvar record = "R" # number;
  foreach lane = !range(lanes) in
    def !strconcat(record, "_", lanes[lane]) : Lanes<name, !shl(1, lane)>;
  def record # "_XY" : Composite<name, 0b0011, [record # "_X", record # "_Y"], [lane_x, lane_y]>;
  def record # "_ZW" : Composite<name, 0b1100, [record # "_Z", record # "_W"], [lane_x, lane_y]>;
  def record : Composite<name, 0b1111, [record # "_XY", record # "_ZW"], [pair_xy, pair_zw]>;
}

class Every<string part> {
  dag Registers = (sequence "R%u_" # part, 0, lastTemporary);
}

// A truth value is all ones or zero.
defvar wordTypes = [i32, f32, i1];

def Word : RegisterClass<"AMDIL", wordTypes, 32,
                         !dag(interleave, !foreach(lane, lanes, Every<lane>.Registers), ?)>;
def Pair : RegisterClass<"AMDIL", [f64, v2i32, v2f32, v2i1], 64,
                         (interleave Every<"XY">.Registers, Every<"ZW">.Registers)>;
def Quad : RegisterClass<"AMDIL", [v4i32, v4f32, v4i1, v3i32, v3f32, v3i1], 128,
                         (sequence "R%u", 0, lastTemporary)>;

// Loads are known to work only into masks that start at x.
def FirstWord : RegisterClass<"AMDIL", wordTypes, 32, Every<"X">.Registers>;
def FirstPair : RegisterClass<"AMDIL", Pair.RegTypes, 64, Every<"XY">.Registers>;

// What the hardware and the runtime say of the launch: x, y and z are the dimensions.
multiclass LaunchVector<string name> {
  foreach lane = 0...2 in
    def !strconcat("_", lanes[lane]) : Lanes<name, !shl(1, lane)>;
}

defset list<Register> launchRegisters = {
  defm THREAD_IN_GROUP : LaunchVector<"vTidInGrp">;
  defm GROUP : LaunchVector<"vThreadGrpId">;
  defm GLOBAL_SIZE : LaunchVector<"cb0[0]">;
  defm GROUP_SIZE : LaunchVector<"cb0[1]">;
  defm GROUP_COUNT : LaunchVector<"cb0[2]">;
  defm ID_OFFSET : LaunchVector<"cb0[6]">;
  defm GROUP_OFFSET : LaunchVector<"cb0[7]">;
  defm GLOBAL_OFFSET : LaunchVector<"cb0[9]">;
  def FLAT_GROUP : Lanes<"vThreadGrpIdFlat", 0b0001>;
  def DIMENSIONS : Lanes<"cb0[0]", 0b1000>;
  def FLAT_THREAD : Lanes<"vAbsTidFlat", 0b0001>;
}

let isAllocatable = false in
  def Launch : RegisterClass<"AMDIL", [i32], 32, (add launchRegisters)>;
