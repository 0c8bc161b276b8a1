// The numbers that GNU's tools give AVR's objects, with which ours mix with avr-gcc's and avr-libc.

include "jtblgen/Objects.td"

def : ElfMachine<83> {
  let AgreedFlags = 0x7F; // The family of processors.
  let SpareTypes = [128, 255];
}
def : ElfFlags<6>; // avr6, whose program counter has three bytes.

// Parts that avr-gcc writes.
def hh8 : Relocation<"hh8(", ")", "Imm >> 16 & 255">;
def hhi8 : Relocation<"hhi8(", ")", "Imm >> 24 & 255">;
def pm_hh8 : Relocation<"pm_hh8(", ")", "Imm >> 17 & 255">;

def R_AVR_7_PCREL : OperandRelocation<2, (BREQ $t)>;
def R_AVR_13_PCREL : OperandRelocation<3, (RJMP $t)>;
def R_AVR_CALL : OperandRelocation<18, (CALL $t)>;
def R_AVR_LDI : OperandRelocation<19, (LDI $k)>;
def R_AVR_6 : OperandRelocation<20, (LDD $q)>;
def R_AVR_6_ADIW : OperandRelocation<21, (ADIW $k)>;
def R_AVR_PORT6 : OperandRelocation<34, (IN $a)>;
def R_AVR_PORT5 : OperandRelocation<35, (SBI $a)>;

// A byte of an address in an instruction such as ldi, and the same byte of the negated address.
multiclass AddressByte<int number, int negated, Relocation part> {
  def "" : OperandRelocation<number, (LDI (part $k))>;
  def _NEG : OperandRelocation<negated, (LDI (part (minus $k)))>;
}
defm R_AVR_LO8_LDI : AddressByte<6, 9, lo8>;
defm R_AVR_HI8_LDI : AddressByte<7, 10, hi8>;
defm R_AVR_HH8_LDI : AddressByte<8, 11, hh8>;
defm R_AVR_MS8_LDI : AddressByte<22, 23, hhi8>;
defm R_AVR_LO8_LDI_PM : AddressByte<12, 15, pm_lo8>;
defm R_AVR_HI8_LDI_PM : AddressByte<13, 16, pm_hi8>;
defm R_AVR_HH8_LDI_PM : AddressByte<14, 17, pm_hh8>;

// Our linker makes no stubs, so it refuses a pointer to a function above 128 KiB.
let WholeBits = 17 in {
  def R_AVR_LO8_LDI_GS : OperandRelocation<24, (LDI (lo8 (gs $k)))>;
  def R_AVR_HI8_LDI_GS : OperandRelocation<25, (LDI (hi8 (gs $k)))>;
  def R_AVR_16_PM : DataRelocation<5, 16, [gs]>;
}

def R_AVR_32 : DataRelocation<1, 32>;
def R_AVR_16 : DataRelocation<4, 16>;
def R_AVR_8 : DataRelocation<26, 8>;
def R_AVR_8_LO8 : DataRelocation<27, 8, [lo8]>;
def R_AVR_8_HI8 : DataRelocation<28, 8, [hi8]>;
def R_AVR_8_HLO8 : DataRelocation<29, 8, [hh8]>;

// The place of a DIFF already holds the difference, which only relaxation would change.
def R_AVR_NONE : MarkerRelocation<0>;
def R_AVR_DIFF8 : MarkerRelocation<30>;
def R_AVR_DIFF16 : MarkerRelocation<31>;
def R_AVR_DIFF32 : MarkerRelocation<32>;
