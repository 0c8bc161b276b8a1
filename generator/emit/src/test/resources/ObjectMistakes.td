// Faulty relocation types
include "jtblgen/Objects.td"
include "jtblgen/EncodedOperands.td"
def : ElfMachine<1> { let SpareTypes = [200, 255]; }
def uimm3 : UnsignedImmediate<i32, 3>;
def low : Relocation<"low(", ")", "Imm & 7">;
def away : Relocation<"away(", ")", "Imm & 7"> { let IsRelative = true; }
def entry : PoolEntry<4>;
def A : One<uimm3>;
def B : Three<2, "b">;
def Right : OperandRelocation<1, (A (low $x))>;
def Twice : DataRelocation<1, 32>; // error [name-clash] both have the number 1
def Large : DataRelocation<256, 32>; // error [objects] Number must be from 0 to 255, not 256
def Spare : DataRelocation<200, 32>; // error [objects] 200 is among the SpareTypes
def Wide : DataRelocation<2, 65>; // error [objects] Width must be from 1 to 64, not 65
def NoInstruction : OperandRelocation<3, (low $x)>; // error [objects] low is no instruction
def NoOperand : OperandRelocation<4, (A $y)>; // error [objects] 'A' has no operand $y
def NoName : OperandRelocation<5, (A 1)>; // error [objects] needs the $name of an operand
def Nothing : OperandRelocation<6, (A)>; // error [objects] name an operand
def InRegister : OperandRelocation<7, (B $a)>; // error [objects] $a of 'B' is not a number
def NoPart : OperandRelocation<8, (A (add $x))>; // error [objects] is not a Relocation of one $name
def Pooled : DataRelocation<9, 32, [entry]>; // error [objects] 'entry' is a PoolEntry
def Outer : OperandRelocation<10, (A (away (low $x)))>; // error [objects] must be innermost
def Unpaired : DataRelocation<11, 32> { let Base = PairedDistance; } // error [objects] needs a relative part
def NoValue : OperandRelocation<12, (A $x, R0:$x)>; // error [objects] neither a number nor an EnumCase

// A number for a machine that has none
include "jtblgen/Objects.td"
def B : Three<2, "b">;
def Word : DataRelocation<1, 32>; // error [objects] needs an ElfMachine record

// Spare numbers that are no range
include "jtblgen/Objects.td"
def B : Three<2, "b">;
def : ElfMachine<1> { let SpareTypes = [9, 8]; } // error [objects] a first and a last number
