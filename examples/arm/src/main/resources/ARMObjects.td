// The numbers of "ELF for the Arm Architecture". Those for Thumb are left out with its instructions.

include "jtblgen/Objects.td"

def : ElfMachine<40> {
  let AgreedFlags = 0xFF000000; // The version of the EABI.
  let HasAddends = false;
  let SpareTypes = [112, 127];
  let ThreadControlBlock = 8;
  let CodeSymbol = "$a";
}
def : ElfFlags<0x05000000>;

// .personality and .handlerdata stay refused, so no frame has a handler.
foreach directive = [".fnstart", ".fnend", ".cantunwind", ".save $x", ".vsave $x", ".setfp $x", ".pad $x"] in
  def : HarmlessDirective<directive, "only exceptions need the tables for unwinding">;

// A linker may turn a call into blx, which has no condition.
def R_ARM_CALL : OperandRelocation<28, (BL $t, AL:$p)>;
def R_ARM_JUMP24 : OperandRelocation<29, (B $t)>;
let IsWritten = false in {
  def R_ARM_PC24 : OperandRelocation<1, (B $t)>;
  def R_ARM_PLT32 : OperandRelocation<27, (B $t)>;
}
def R_ARM_LDR_PC_G0 : OperandRelocation<4, (LDRpc $l)>;

def R_ARM_MOVW_ABS_NC : OperandRelocation<43, (MOVW (lower $i))>;
def R_ARM_MOVT_ABS : OperandRelocation<44, (MOVT (upper $i))>;
let IsRelative = true in {
  def R_ARM_MOVW_PREL_NC : OperandRelocation<45, (MOVW (lower $i))>;
  def R_ARM_MOVT_PREL : OperandRelocation<46, (MOVT (upper $i))>;
}

def R_ARM_ABS32 : DataRelocation<2, 32>;
def R_ARM_ABS16 : DataRelocation<5, 16>;
def R_ARM_ABS8 : DataRelocation<8, 8>;
def R_ARM_TARGET1 : DataRelocation<38, 32> { let IsWritten = false; }
def R_ARM_TLS_LDO32 : DataRelocation<106, 32> { let Base = ThreadBlockOffset; }
def R_ARM_TLS_LE32 : DataRelocation<108, 32, [tpoff]> { let Base = ThreadPointerOffset; }
let IsRelative = true in {
  def R_ARM_REL32 : DataRelocation<3, 32>;
  def R_ARM_PREL31 : DataRelocation<42, 31>;
  def R_ARM_GOT_PREL : DataRelocation<96, 32> { let Base = GOTEntry; }
  def R_ARM_TLS_IE32 : DataRelocation<107, 32> { let Base = GOTThreadEntry; }
}

def R_ARM_NONE : MarkerRelocation<0>;
def R_ARM_V4BX : MarkerRelocation<40>;
