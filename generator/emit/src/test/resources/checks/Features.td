include "Base.td"

def Simd : SubtargetFeature<"simd", "HasSimd", "true", "Vectors">;
def Wide : SubtargetFeature<"wide", "HasWide", "true", "Wide vectors", [Simd]>;
def Wider : SubtargetFeature<"wider", "HasWider", "true", "Wider vectors", [Wide]>;

def : BooleanAttribute<"Inlines", true>;
def NoInline : SubtargetFeature<"no-inline", "Inlines", "false", "Keep calls">;
let NoWarn = ["feature-case"] in
def Pointers : SubtargetFeature<"64BitPtr", "mIs64bit", "true", "Wide pointers">;

// Declared: the order is the list's, not the names'.
def : EnumAttribute<"Level", ["Low", "Middle", "High"], "Low"> { let Spellings = ["l", "m", "h"]; }
def High : SubtargetFeature<"high", "Level", "High", "">;
def Middle : SubtargetFeature<"middle", "Level", "Toy::Middle", "">;

// Undeclared: V9 is below V10, and Alpha is above what it implies.
def V9 : SubtargetFeature<"v9", "Version", "V9", "">;
def V10 : SubtargetFeature<"v10", "Version", "V10", "">;
def Zulu : SubtargetFeature<"zulu", "Family", "Zulu", "">;
def Alpha : SubtargetFeature<"alpha", "Family", "Alpha", "", [Zulu]>;

def : NumberAttribute<"Lanes", 4>;
let NoWarn = ["idle-feature"] in
def Lanes2 : SubtargetFeature<"lanes2", "Lanes", "2", "">;
def Lanes16 : SubtargetFeature<"lanes16", "Lanes", "0x10", "">;
def Lanes8 : SubtargetFeature<"lanes8", "Lanes", "8", "">;
def Cache : SubtargetFeature<"cache", "CacheBytes", "8589934592", "">;

def Images : SubtargetFeature<"images", "Caps[Device::Images]", "true", "">;
def Doubles : SubtargetFeature<"doubles", "Caps[Device::Doubles]", "true", "">;
def Banks : SubtargetFeature<"banks", "Size[2]", "64", "">;
def Marker : SubtargetFeature<"marker", "", "", "Sets nothing">;

def : Processor<"generic", NoItineraries, []>;
def : ProcessorModel<"big-2", NoSchedModel, [Wider], [Marker]> { int Lanes = 12; }
