// The devices. Adding one touches no Java.

def : EnumAttribute<"Generation", ["HD4XXX", "HD5XXX", "HD6XXX", "HD7XXX"], "HD4XXX",
                    "The family of the device.">;
def : NumberAttribute<"WavefrontSize", 64, "How many threads run in step.">;
def : NumberAttribute<"LocalMemoryBytes", 0, "The size of the memory that a group shares.">;
def : NumberAttribute<"GlobalUav", 0, "The UAV through which global memory is reached.">;
def : NumberAttribute<"ConstantUav", 0, "The raw UAV through which constant memory is reached.">;
def : BooleanAttribute<"HasArena", false, "Whether the global UAV is an arena.">;
def : BooleanAttribute<"HasDoubleUnit", false, "Whether the hardware computes with doubles.">;

class Device<string name, string generation, int wavefront, bit doubles,
             list<SubtargetFeature> features>
    : Processor<name, NoItineraries, features # !if(doubles, [FeatureFP64], [])> {
  string Generation = generation;
  int WavefrontSize = wavefront;
  bit HasDoubleUnit = doubles;
}

class HD4XXXDevice<string name, int wavefront, bit doubles = false>
    : Device<name, "HD4XXX", wavefront, doubles, []>;

// Every global pointer goes through the arena, which allows every access.
class ArenaDevice<string name, string generation, int wavefront, bit doubles = false>
    : Device<name, generation, wavefront, doubles, [FeatureByteAddress, FeatureImages]> {
  int LocalMemoryBytes = 32768;
  int GlobalUav = 8;
  int ConstantUav = 11;
  bit HasArena = true;
}

class HD7XXXDevice<string name>
    : Device<name, "HD7XXX", 64, true, [FeatureByteAddress, FeatureImages]> {
  int LocalMemoryBytes = 32768;
  int GlobalUav = 9;
  int ConstantUav = 9;
}

def : HD4XXXDevice<"rv710", 16>;
def : HD4XXXDevice<"rv730", 32>;
def : HD4XXXDevice<"rv770", 64, doubles = true>;
def : ArenaDevice<"cedar", "HD5XXX", 16>;
def : ArenaDevice<"redwood", "HD5XXX", 32>;
def : ArenaDevice<"juniper", "HD5XXX", 64>;
def : ArenaDevice<"cypress", "HD5XXX", 64, doubles = true>;
def : ArenaDevice<"caicos", "HD6XXX", 64>;
def : ArenaDevice<"turks", "HD6XXX", 64>;
def : ArenaDevice<"barts", "HD6XXX", 64>;
def : ArenaDevice<"cayman", "HD6XXX", 64, doubles = true>;
def : HD7XXXDevice<"capeverde">;
def : HD7XXXDevice<"pitcairn">;
def : HD7XXXDevice<"tahiti">;

def IsHD4XXX : Predicate<"subtarget.generation() == Generation.HD4XXX">;
def HasHD5XXX : Predicate<"subtarget.generation().isAtLeast(Generation.HD5XXX)">;
def HasHD7XXX : Predicate<"subtarget.generation().isAtLeast(Generation.HD7XXX)">;
def HasArena : Predicate<"subtarget.hasArena()">;
def HasNoArena : Predicate<"!subtarget.hasArena()">;
def HasLocalMemory : Predicate<"subtarget.localMemoryBytes() > 0">;
def HasByteStores : Predicate<"subtarget.capsOverride(AMDILDeviceInfo.ByteStores)">;
def HasDoubles
    : Predicate<"subtarget.hasDoubleUnit() && subtarget.capsOverride(AMDILDeviceInfo.DoubleOps)">;
def HasFusedMultiplyAdd
    : Predicate<"subtarget.hasDoubleUnit() && subtarget.generation() != Generation.HD4XXX">;

def global_uav : ComputedImmediate<"subtarget.globalUav()">;
def constant_uav : ComputedImmediate<"subtarget.constantUav()">;
