// What the subtarget says of a device. AMDILDevices.td gives each device's own values, and the
// formulas here adjust them for the features and the driver.

def : EnumAttribute<"Generation", ["HD4XXX", "HD5XXX", "HD6XXX", "HD7XXX"], "HD4XXX",
                    "The family of the device.">;
def : NumberAttribute<"WavefrontSize", 64, "How many threads run in step.">;
def : NumberAttribute<"UsualGroupSize", 64, "How many threads a group has if nothing says otherwise.">;

//
// The driver.
//

let Key = "cal", Formula = "value == 0 ? 0xFFFFFFFFL : value" in
  def : NumberAttribute<"CalVersion", 0xFFFFFFFF, "The version of the CAL driver; 0 is the newest.">;

class DriverFrom<int version> {
  string Test = "subtarget.calVersion() >= " # version;
}

foreach axis = ["X", "Y", "Z"] in
  let Key = "group_" # !tolower(axis), Formula = "Math.max(1, value)" in
    def : NumberAttribute<"DefaultSize" # axis, 1,
                          "A group's size in " # !tolower(axis) # ", for a kernel that requires none.">;

//
// Capabilities.
//

class Capability<string name, string description, string formula = "">
    : EnumAttribute<name, ["Unsupported", "Software", "Hardware"], "Unsupported", description> {
  let EnumName = "Support";
  let Formula = formula;
}

class Asked<string capability> {
  string Test = "subtarget.capsOverride(AMDILDeviceInfo." # capability # ")";
}
class Provided<string test> {
  string Formula = test # " ? value : Support.Unsupported";
}
class NativeIf<string test> {
  string Formula = "value != Support.Hardware || " # test # " ? value : Support.Software";
}

// One that is there only while the feature of the same name is on.
class OptionalCapability<string name, string description>
    : Capability<name, description, Provided<Asked<name>.Test>.Formula>;
class Memory<string name, string description>
    : Capability<name, description, NativeIf<"!" # Asked<"Debug">.Test>.Formula>;

def : Capability<"HalfOps", "Arithmetic on halves.">;
def : Capability<"ByteOps", "Arithmetic on bytes.">;
def : Capability<"ShortOps", "Arithmetic on shorts.">;
def : Capability<"Signed24BitOps", "Signed 24-bit multiplication.">;
def : Capability<"LongOps", "Arithmetic on 64-bit integers.",
                 NativeIf<"!subtarget.hasArena() || " # DriverFrom<1332>.Test>.Formula>;
def : Capability<"HW64BitDivMod", "Division of 64-bit integers.", NativeIf<DriverFrom<1400>.Test>.Formula>;
def : OptionalCapability<"DoubleOps", "Arithmetic on doubles.">;
def : Capability<"FMA", "Fused multiply-add.", NativeIf<Asked<"DoubleOps">.Test>.Formula>;
def : Capability<"TmrReg", "The cycle counter.">;

def : Memory<"ConstantMem", "Constant buffers.">;
def : Memory<"LocalMem", "Memory that a group shares.">;
def : Memory<"PrivateMem", "Memory of each thread.">;
def : Memory<"RegionMem", "On-chip memory that the device shares.">;
def : Capability<"PrivateUAV", "Private memory is a UAV.">;
def : Capability<"ArenaUAV", "A UAV that allows accesses of bytes and shorts.">;
def : Capability<"ArenaSegment", "Separate parts of the arena.">;
def : Capability<"ArenaVectors", "Vector accesses to the arena.", NativeIf<DriverFrom<983>.Test>.Formula>;
def : Capability<"ByteLDSOps", "Accesses of bytes and shorts in local memory.",
                 NativeIf<"!subtarget.hasArena() || " # DriverFrom<983>.Test>.Formula>;
def : Capability<"CachedMem", "Loads through the read cache.", Provided<DriverFrom<991>.Test>.Formula>;
def : OptionalCapability<"ByteStores", "Stores of bytes and shorts to global memory.">;
def : OptionalCapability<"Images", "Images and samplers.">;
def : OptionalCapability<"MultiUAV", "A UAV for each group of pointers.">;
def : OptionalCapability<"NoAlias", "The kernel's pointers do not overlap.">;

def : OptionalCapability<"BarrierDetect", "A search for barriers that were copied.">;
def : OptionalCapability<"MacroDB", "Helper routines as macros.">;
def : OptionalCapability<"NoInline", "Functions and calls.">;

class InHardware<string accessor> {
  string Test = "subtarget." # accessor # "() == Support.Hardware";
}
class Fact<string name, string description, string formula> : BooleanAttribute<name, false, description> {
  let Formula = formula;
}

def : Fact<"HasArena", "Whether there is an arena.", InHardware<"arenaUAV">.Test>;
def : Fact<"HasTypelessUavs", "Whether global buffers are typeless UAVs.",
           "subtarget.generation() == Generation.HD7XXX && !subtarget.hasArena()">;
def : Fact<"NeedsExactGroupSize", "Whether a kernel must declare its group's size, not only a bound.",
           "subtarget.generation() == Generation.HD4XXX">;
def : Fact<"HasBarriersAcrossWavefronts", "Whether a barrier can hold more than one wavefront.",
           "subtarget.generation().isAtLeast(Generation.HD5XXX)">;
def : Fact<"KeepsAtomicsInArena", "Whether a pointer that atomics use belongs in the arena.",
           "subtarget.hasArena() && " # DriverFrom<1700>.Test>;

//
// Pointers.
//

def : Fact<"HasWidePointers", "Whether the ABI passes pointers in 64 bits.",
           "subtarget.is64bit() || subtarget.is32on64bit()">;
def : Fact<"HasWideAddresses", "Whether global memory is addressed by all 64 bits of a pointer.",
           "subtarget.is64bit() && !subtarget.is32on64bit() && subtarget.hasTypelessUavs()">;

let Formula = [{(subtarget.hasWidePointers() ? "e-p:64:64:64" : "e-p:32:32:32") + value}] in
  def : TextAttribute<"DataLayout",
    "-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-f32:32:32-f64:64:64-f80:32:32-v16:16:16-v24:32:32" #
    "-v32:32:32-v48:64:64-v64:64:64-v96:128:128-v128:128:128-v192:256:256-v256:256:256-v512:512:512" #
    "-v1024:1024:1024-v2048:2048:2048-n8:16:32:64",
    "The layout of a module that states none.">;

//
// Limits and resource ids.
//

class Limit<string name, int bytes, string memory, string description>
    : NumberAttribute<name, bytes, description # " It is 0 where that memory is emulated."> {
  let Formula = InHardware<memory>.Test # " ? value : 0";
}
def : Limit<"LocalMemoryBytes", 0, "localMem", "The size of the LDS.">;
def : Limit<"ConstantBufferBytes", 65536, "constantMem", "The size of a constant buffer.">;
def : Limit<"ConstantBufferCount", 8, "constantMem", "How many constant buffers pointers can have.">;
def : NumberAttribute<"RegionMemoryBytes", 0,
                      "The size of the GDS. A kernel's own variables stay there under emulation.">;
def : NumberAttribute<"PrivateMemoryBytes", 65536, "The most private memory that a thread can have.">;
def : NumberAttribute<"UavCount", 1, "How many UAVs there are.">;

let Formula = "subtarget.hasArena() && !(" # DriverFrom<990>.Test # ") ? 7 : value" in
  def : NumberAttribute<"RawUavId", 0, "The usual UAV of global memory, and of emulated constant memory.">;
def : NumberAttribute<"GlobalId", 0, "The UAV that allows every access, which holds other emulated memory.">;
def : NumberAttribute<"FirstOwnUavId", 0, "The first UAV that a group of pointers can have to itself.">;
def : NumberAttribute<"LastOwnUavId", 0, "The last such UAV.">;

class MemoryId<string name, int id, string memory, string description>
    : NumberAttribute<name, id, description> {
  let Formula = InHardware<memory>.Test # " ? value : subtarget.globalId()";
}
def : MemoryId<"LdsId", 1, "localMem", "The id of local memory.">;
def : MemoryId<"GdsId", 1, "regionMem", "The id of region memory.">;
def : MemoryId<"ScratchId", 1, "privateMem", "The id of private memory.">;

//
// Predicates.
//

class Native<string accessor> : Predicate<InHardware<accessor>.Test>;

def IsHD4XXX : Predicate<"subtarget.generation() == Generation.HD4XXX">;
def HasHD5XXX : Predicate<"subtarget.generation().isAtLeast(Generation.HD5XXX)">;
def HasHD7XXX : Predicate<"subtarget.generation().isAtLeast(Generation.HD7XXX)">;
def HasArena : Predicate<"subtarget.hasArena()">;
def HasTypelessUavs : Predicate<"subtarget.hasTypelessUavs()">;
def HasWidePointers : Predicate<"subtarget.hasWidePointers()">;
def HasWideAddresses : Predicate<"subtarget.hasWideAddresses()">;
def HasDoubles : Native<"doubleOps">;
def HasFusedMultiplyAdd : Native<"fma">;
def HasImages : Native<"images">;
def HasByteStores : Native<"byteStores">;
def HasLocalMemory : Native<"localMem">;
def HasLocalBytes : Native<"byteLDSOps">;
// Even where it is emulated, a kernel with variables in it has them in the GDS.
def HasRegionMemory : Predicate<"subtarget.regionMem() != Support.Unsupported">;
