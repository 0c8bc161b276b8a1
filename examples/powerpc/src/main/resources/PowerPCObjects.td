// The numbers of the 32-bit PowerPC ELF ABI, for code that is linked statically.

include "jtblgen/Objects.td"

def : ElfMachine<20> {
  let SpareTypes = [201, 215];
  let ThreadPointerOffset = 0x7000;
}

// The upper half as it is, for `oris`.
def upper_half : Relocation<"", "@h", "Imm >> 16 & 0xFFFF">;

def R_PPC_REL24 : OperandRelocation<10, (B $target)>;
def R_PPC_REL14 : OperandRelocation<11, (BC $target)>;
// A static program needs no PLT, and the addend is only for that.
def R_PPC_PLTREL24 : OperandRelocation<18, (B $target)> { let UsesAddend = false; }
def R_PPC_LOCAL24PC : OperandRelocation<23, (B $target)> { let IsWritten = false; }

// An instruction's constant is its second half, so it takes the relocations of 16-bit data.
def R_PPC_ADDR32 : DataRelocation<1, 32>;
def R_PPC_ADDR16 : DataRelocation<3, 16>;
def R_PPC_ADDR16_LO : DataRelocation<4, 16, [lo]>;
def R_PPC_ADDR16_HI : DataRelocation<5, 16, [upper_half]>;
def R_PPC_ADDR16_HA : DataRelocation<6, 16, [ha]>;
let IsWritten = false in {
  def R_PPC_UADDR32 : DataRelocation<24, 32>;
  def R_PPC_UADDR16 : DataRelocation<25, 16>;
}

let IsRelative = true in {
  def R_PPC_REL32 : DataRelocation<26, 32>;
  def R_PPC_REL16_LO : DataRelocation<250, 16, [lo]>;
  def R_PPC_REL16_HI : DataRelocation<251, 16, [upper_half]>;
  def R_PPC_REL16_HA : DataRelocation<252, 16, [ha]>;
}

let Base = ThreadPointerOffset in {
  def R_PPC_TPREL16_LO : DataRelocation<70, 16, [tprel_lo]>;
  def R_PPC_TPREL16_HA : DataRelocation<72, 16, [tprel_ha]>;
}

// The ABI counts from 0x8000 bytes into a thread's variables. Compilers add that much back.
def thread_block : Relocation<"", "@dtprel", "Imm - 0x8000">;
def R_PPC_DTPREL32 : DataRelocation<78, 32, [thread_block]> { let Base = ThreadBlockOffset; }

def R_PPC_NONE : MarkerRelocation<0>;
