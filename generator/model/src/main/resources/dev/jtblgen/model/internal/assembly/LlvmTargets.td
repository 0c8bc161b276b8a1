// What the targets of LLVM's tree decide in C++ about their machine code. Each def has the name of
// a Target. A list of features holds if every "+key" is on and every "-key" is off.

// How instructions are stored. The first three fields are those of the bundled InstrInfo.
class Storage<bit big, string architectures, int unit, list<string> features> {
  bit isBigEndian = big;
  int UnitSize = unit;
  bit isHighUnitFirst = !or(big, !ne(unit, 0));
  // A regular expression for the first part of a triple.
  string Architectures = architectures;
  list<string> Features = features;
  // For the sizes that follow no such rule, the bytes in memory. `a` is the highest digit of Inst.
  list<string> Shuffles = [];
  bit hasBigEndianData = false;
}
class Big<string architectures = ".*"> : Storage<true, architectures, 0, []>;
// With a unit, an instruction is cut into little-endian words, and the highest word comes first.
class Little<string architectures = ".*", int unit = 0, list<string> features = []>
    : Storage<false, architectures, unit, features>;

// The namespaces that match a regular expression, in name order.
class Try<string names, list<string> features = []> {
  string Names = names;
  list<string> Features = features;
}

// A feature string that the name of an architecture implies.
class Mode<string architectures, string features> {
  string Architectures = architectures;
  string Features = features;
}

class Conventions<list<Storage> storages, list<Try> namespaces = [Try<"">]> {
  // The last that fits is used. If none fits, the hooks must give the byte order.
  list<Storage> Storages = storages;
  // In the order that the decoder tries them.
  list<Try> Namespaces = namespaces;
  list<Mode> Modes = [];

  // These say where C++ has a part although the description names no method. The first three are
  // regular expressions. These instructions are decoded only with the hook finishDecoding.
  string Unfinished = "";
  // These instructions are longer than their Inst, so their encodings are left out.
  string Incomplete = "";
  // The bits of these register classes are not their HWEncoding, so the classes need hooks.
  string HookedClasses = "";
  // The PostEncoderMethod of every instruction that has none.
  string PostEncoderMethod = "";

  string Comment = "#";
  // The bytes of .word, and whether .align counts bytes or takes a power of two.
  int WordSize = 4;
  bit alignsInBytes = false;
}

def BigEndianAArch64 : Little<".*_be"> { let hasBigEndianData = true; }
def AArch64 : Conventions<[Little<>, BigEndianAArch64], [Try<"">, Try<"Fallback">]> {
  let Comment = "//";
}

def AMDGPU : Conventions<[Little<>], [
  Try<"GFX10_B", ["+gfx10_b-encoding"]>,
  Try<"GFX80_UNPACKED", ["+unpacked-d16-vmem"]>,
  Try<"GFX9_DL", ["+fma-mix-insts"]>,
  Try<"GFX950", ["+gfx950-insts"]>,
  Try<"GFX940", ["+gfx940-insts"]>,
  Try<"GFX90A", ["+gfx90a-insts"]>,
  Try<"GFX8", ["+gfx8-insts", "-gfx10-insts"]>,
  Try<"AMDGPU">,
  Try<"GFX9", ["+gfx9-insts", "-gfx10-insts"]>,
  Try<"GFX10", ["+gfx10"]>,
  Try<"GFX11(_FAKE16|W64)?", ["+gfx11"]>,
  Try<"GFX1250(_FAKE16)?", ["+gfx1250-insts"]>,
  Try<"GFX12(_FAKE16|W64)?", ["+gfx12"]>
]> {
  // An image's registers grow with its mask. An atomic that returns gets a bit of cache policy.
  let Unfinished = "IMAGE_.*|.*ATOMIC_.*_RTN.*";
  let Comment = ";";
  let alignsInBytes = true;
}

// A long immediate is in the high bits of Inst, but follows the instruction.
def MiddleEndianARC : Little<".*", 2> {
  let Shuffles = ["kl ij cd ab gh ef", "kl ij op mn cd ab gh ef"];
}
def ARC : Conventions<[MiddleEndianARC]> {
  let Comment = ";";
  let alignsInBytes = true;
}

// Big-endian ARM has two orders for instructions, BE8 and BE32, and a triple does not tell which.
defvar littleArm = "(?!.*eb).*";
def ARM : Conventions<[
  Little<littleArm, 0, ["-big-endian-instructions"]>,
  Little<littleArm, 2, ["-big-endian-instructions", "+thumb-mode"]>
], [
  Try<"ARM", ["-thumb-mode"]>,
  Try<"Thumb", ["+thumb-mode"]>,
  Try<"ThumbSBit", ["+thumb-mode"]>,
  Try<"MVE", ["+thumb-mode"]>,
  Try<"Thumb2", ["+thumb-mode"]>,
  Try<"VFP">,
  Try<"VFPV8">,
  Try<"NEONData|NEONLoadStore|NEONDup|v8NEON|v8Crypto", ["-thumb-mode"]>,
  Try<"CoProc", ["-thumb-mode"]>,
  Try<"Thumb2CDE", ["+thumb-mode"]>,
  Try<"Thumb2CoProc", ["+thumb-mode"]>
]> {
  let Modes = [Mode<"thumb.*", "+thumb-mode">];
  // C++ puts the sign on these offsets.
  let Unfinished = "ADR|BLXi";
  // A Q register is stored as the number of its first D register.
  let HookedClasses = "QPR(_.*)?";
  let Comment = "@";
}

def AVR : Conventions<[Little<".*", 2>], [Try<"AVRTiny", ["+tinyencoding"]>, Try<"">]> {
  let Comment = ";";
  let WordSize = 2;
  let alignsInBytes = true;
}

// The opcode, two registers, an offset and a number. Each field has the byte order on its own.
def LittleEndianBPF : Little<> { let Shuffles = ["ab cd gh ef op mn kl ij"]; }
def BigEndianBPF : Big<".*eb"> { let Shuffles = ["ab dc ef gh ij kl mn op"]; }
def BPF : Conventions<[LittleEndianBPF, BigEndianBPF], [Try<"BPFALU32", ["+alu32"]>, Try<"BPF">]> {
  let Incomplete = "LD_imm64|LD_pseudo";
  let alignsInBytes = true;
}

def CSKY : Conventions<[Little<".*", 2>], [Try<"">, Try<"FPUV3">]>;

def DirectX : Conventions<[Little<>]>;

def Hexagon : Conventions<[Little<>], [Try<"">, Try<"EXT_mmvec">]> {
  // Two bits of each word, which Inst leaves unset, say where its packet ends.
  let Unfinished = ".*";
  let PostEncoderMethod = "setParseBits";
  let Comment = "//";
  let alignsInBytes = true;
}

def Lanai : Conventions<[Big<>], [Try<"Lanai">]> {
  let Comment = "!";
  let alignsInBytes = true;
}

def LoongArch : Conventions<[Little<>]>;

def M68k : Conventions<[Big<>]> {
  let Comment = ";";
  let alignsInBytes = true;
}

// By the source operand: a register, a generated constant, an extension word, and a pointer.
def MSP430 : Conventions<[Little<>],
                         [Try<"Alpha">, Try<"Beta">, Try<"Gamma">, Try<"Delta">, Try<"">]> {
  // C++ puts the sign on these offsets, and numbers the conditions.
  let Unfinished = "JCC|JMP";
  let Comment = ";";
  let WordSize = 2;
}

def Mips : Conventions<[Big<>, Little<".*el">, Little<".*el", 2, ["+micromips"]>], [
  Try<"MicroMipsR6", ["+micromips", "+mips32r6"]>,
  Try<"MicroMips", ["+micromips"]>,
  Try<"MicroMipsFP64", ["+micromips", "+fp64"]>,
  Try<"COP3_", ["-micromips", "-mips32", "-mips3"]>,
  Try<"Mips32r6_64r6_GP64", ["-micromips", "+mips32r6", "+gp64"]>,
  Try<"Mips32r6_64r6_PTR64", ["-micromips", "+mips32r6", "+ptr64"]>,
  Try<"Mips32r6_64r6", ["-micromips", "+mips32r6"]>,
  Try<"Mips32_64_PTR64", ["-micromips", "+mips2", "+ptr64"]>,
  Try<"CnMips", ["-micromips", "+cnmips"]>,
  Try<"CnMipsP", ["-micromips", "+cnmipsp"]>,
  Try<"Mips64", ["-micromips", "+gp64"]>,
  Try<"MipsFP64", ["-micromips", "+fp64"]>,
  Try<"Mips", ["-micromips"]>
]>;

def NVPTX : Conventions<[Little<>]>;

def PPC : Conventions<[Big<>, Little<".*le", 4>], [Try<"SPE", ["+spe"]>, Try<"">]> {
  let WordSize = 2;
}

// Every named namespace is an extension, whose instructions have predicates.
def RISCV : Conventions<[Little<>], [Try<".+">, Try<"">]>;

def SPIRV : Conventions<[Little<>]>;

def Sparc : Conventions<[Big<>, Little<".*el">], [
  Try<"SparcV9", ["+v9"]>,
  Try<"SparcV8", ["-v9"]>,
  Try<"Sparc">
]> {
  let Comment = "!";
  let alignsInBytes = true;
}

def SystemZ : Conventions<[Big<>]> {
  let WordSize = 2;
  let alignsInBytes = true;
}

def VE : Conventions<[Little<>], [Try<"VE">]> {
  let alignsInBytes = true;
}

def WebAssembly : Conventions<[Little<>]>;

def X86 : Conventions<[Little<>]> {
  let WordSize = 2;
  let alignsInBytes = true;
}

def XCore : Conventions<[Little<>]> {
  let alignsInBytes = true;
}

def Xtensa : Conventions<[Little<>]>;
