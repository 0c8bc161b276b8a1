// The numbers that clang and ld.lld give MSP430's objects.

include "jtblgen/Objects.td"

def : ElfMachine<105> { let SpareTypes = [128, 255]; }

def R_MSP430_NONE : MarkerRelocation<0>;
def R_MSP430_10_PCREL : OperandRelocation<2, (JMP $target)>;

// The second word of an instruction takes the relocations of data. BYTE means at any alignment.
def R_MSP430_32 : DataRelocation<1, 32>;
def R_MSP430_16 : DataRelocation<3, 16> { let IsWritten = false; }
def R_MSP430_16_BYTE : DataRelocation<5, 16>;
def R_MSP430_8 : DataRelocation<9, 8>;

// A distance wraps around, as the addresses do.
let IsRelative = true, IsChecked = false in {
  def R_MSP430_16_PCREL : DataRelocation<4, 16> { let IsWritten = false; }
  def R_MSP430_16_PCREL_BYTE : DataRelocation<6, 16>;
}
