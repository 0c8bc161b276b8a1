// The devices. Adding one touches no Java. A field that has the name of an attribute of
// AMDILCapabilities.td gives its value; a capability that is not named is unsupported.

include "AMDILCapabilities.td"

defvar hardware = "Hardware";
defvar software = "Software";

class Device<string name, string generation, int wavefront, bit doubles, list<SubtargetFeature> features>
    : Processor<name, NoItineraries, features # !if(doubles, [FeatureFP64], [])> {
  string Generation = generation;
  int WavefrontSize = wavefront;
  int UsualGroupSize = 64;
  int DefaultSizeX = UsualGroupSize;

  string HalfOps = software;
  string ByteOps = software;
  string ShortOps = software;
  string LongOps = software;
  string HW64BitDivMod = software;
  string DoubleOps = !if(doubles, hardware, "Unsupported");
  string FMA = software;
  string ConstantMem = hardware;
  string LocalMem = software;
  string ByteLDSOps = software;
  string PrivateMem = hardware;
  string BarrierDetect = software;
  string MacroDB = software;
  string NoInline = software;
}

class HD4XXXDevice<string name, int wavefront, bit doubles = false>
    : Device<name, "HD4XXX", wavefront, doubles, []>;

// What HD5XXX and all later devices have.
class ComputeDevice<string name, string generation, int wavefront, bit doubles,
                    list<SubtargetFeature> features = [FeatureByteAddress, FeatureImages]>
    : Device<name, generation, wavefront, doubles, features> {
  let UsualGroupSize = 256;
  int LocalMemoryBytes = 32768;
  int RegionMemoryBytes = 32768;

  let LongOps = hardware;
  let HW64BitDivMod = hardware;
  let FMA = !if(doubles, hardware, software);
  string Signed24BitOps = software;
  string TmrReg = hardware;
  let LocalMem = hardware;
  let ByteLDSOps = hardware;
  string RegionMem = hardware;
  string CachedMem = hardware;
  string ByteStores = hardware;
  string Images = hardware;
  string MultiUAV = hardware;
  string NoAlias = hardware;
}

class WithArena {
  string ArenaUAV = hardware;
  string ArenaSegment = software;
  string ArenaVectors = hardware;
  int UavCount = 12;
  int RawUavId = 11;
  int GlobalId = 8;
  int LastOwnUavId = 7;
}

class HD5XXXDevice<string name, int wavefront, bit doubles = false>
    : ComputeDevice<name, "HD5XXX", wavefront, doubles>, WithArena;

class HD6XXXDevice<string name, bit doubles = false>
    : ComputeDevice<name, "HD6XXX", 64, doubles>, WithArena {
  let Signed24BitOps = !if(doubles, hardware, software);
}

class HD7XXXDevice<string name> : ComputeDevice<name, "HD7XXX", 64, true> {
  let Signed24BitOps = hardware;
  string PrivateUAV = hardware;
  int UavCount = 1024;
  int RawUavId = 9;
  int GlobalId = 9;
  int ScratchId = 8;
  int FirstOwnUavId = 10;
  int LastOwnUavId = 1023;
}

def : HD4XXXDevice<"rv710", 16>;
def : HD4XXXDevice<"rv730", 32>;
def : HD4XXXDevice<"rv770", 64, doubles = true>;
def : HD5XXXDevice<"cedar", 16>;
def : HD5XXXDevice<"redwood", 32>;
def : HD5XXXDevice<"juniper", 64>;
def : HD5XXXDevice<"cypress", 64, doubles = true>;
def : HD6XXXDevice<"caicos">;
def : HD6XXXDevice<"turks">;
def : HD6XXXDevice<"barts">;
def : HD6XXXDevice<"cayman", doubles = true>;
def : HD6XXXDevice<"kauai", doubles = true>;
def : HD6XXXDevice<"trinity", doubles = true>;
def : HD7XXXDevice<"capeverde">;
def : HD7XXXDevice<"pitcairn">;
def : HD7XXXDevice<"tahiti">;

// Mesa's name for an HD7XXX that it drove as a juniper.
def : ComputeDevice<"SI", "HD7XXX", 64, false, []>, WithArena;
