// What takes more than one instruction. An operation on 16 bits that has no pattern here is done in
// its two bytes, so there are patterns only where the machine has something better.

class Pseudo<dag outputs, dag inputs, list<dag> steps, list<dag> pattern = []>
    : AVRInstruction<outputs, inputs, "", pattern>, Steps<steps>;

//
// Constants and addresses.
//

def lo8 : Relocation<"lo8(", ")", "Imm & 255">;
def hi8 : Relocation<"hi8(", ")", "Imm >> 8 & 255">;
def minus : Relocation<"-(", ")", "-Imm">;

// A pointer to a function numbers words. For one above 128 KiB, gs() makes the linker add a stub below.
def gs : Relocation<"gs(", ")", "Imm >> 1">;
def pm_lo8 : Relocation<"pm_lo8(", ")", "Imm >> 1 & 255">;
def pm_hi8 : Relocation<"pm_hi8(", ")", "Imm >> 9 & 255">;
def : CodePointers<gs>;

let isReMaterializable = true in {
  def ZERO : Pseudo<(outs Byte:$d), (ins), [(MOV $d, R1)], [(set i8:$d, 0)]>;
  def LDIW : Pseudo<(outs UpperWord:$d), (ins imm16:$k), [(LDI (low $d), (lo8 $k)), (LDI (high $d), (hi8 $k))],
                    [(set i16:$d, imm:$k)]>;
}
def : Pat<(i16 tglobaladdr:$symbol), (LDIW $symbol)>;

//
// Arithmetic. Wide sums, differences and shifts are chains of the nodes that carry.
//

def : Pat<(addc i8:$a, i8:$b), (ADD $a, $b)>;
def : Pat<(subc i8:$a, i8:$b), (SUB $a, $b)>;
def : Pat<(srlc i8:$a), (LSR $a)>;
def : Pat<(srac i8:$a), (ASR $a)>;

// No instruction adds any constant, so its negation is subtracted.
def : Pat<(add i8:$a, imm:$k), (SUBI $a, (minus $k))>;
def negative6 : TransformedImmediate<uimm6, "-Imm">;
let AddedComplexity = 1 in
  def : Pat<(add i16:$a, negative6:$k), (SBIW $a, negative6:$k)>;
let Constraints = "$d = $old" in {
  def ADDIW : Pseudo<(outs UpperWord:$d), (ins UpperWord:$old, imm16:$k),
                     [(SUBI (low $d), (low $old), (lo8 (minus $k))), (SBCI (high $d), (high $old), (hi8 (minus $k)))],
                     [(set i16:$d, (add i16:$old, imm:$k))]>;
  def LSL : Pseudo<(outs Byte:$d), (ins Byte:$old), [(ADD $d, $old, $old)], [(set i8:$d, (shl i8:$old, 1))]>;
  def SIGN : Pseudo<(outs Byte:$d), (ins Byte:$old), [(ADD $d, $old, $old), (SBC $d, $d, $d)],
                    [(set i8:$d, (sra i8:$old, 7))]>;
}
def : Pat<(add i16:$a, tglobaladdr:$symbol), (ADDIW $a, $symbol)>;
def : Pat<(shl i8:$a, 4), (ANDI (SWAP $a), 0xF0)>;
def : Pat<(srl i8:$a, 4), (ANDI (SWAP $a), 0x0F)>;

// A product overwrites r1, which must be zero again afterwards.
defvar clearR1 = (EOR R1, R1, R1);
def MUL_LOW : Pseudo<(outs Byte:$d), (ins Byte:$a, Byte:$b), [(MUL $a, $b), (MOV $d, R0), clearR1],
                     [(set i8:$d, (mul i8:$a, i8:$b))]>;
def MUL_HIGH : Pseudo<(outs Byte:$d), (ins Byte:$a, Byte:$b), [(MUL $a, $b), (MOV $d, R1), clearR1],
                      [(set i8:$d, (mulhu i8:$a, i8:$b))]>;
defvar addToHigh = (ADD (high $d), (high $d), R0);
let Constraints = "@earlyclobber $d" in
  def MULW : Pseudo<(outs Word:$d), (ins Word:$a, Word:$b),
                    [(MUL (low $a), (low $b)), (MOVW $d, W0), (MUL (low $a), (high $b)), addToHigh,
                     (MUL (high $a), (low $b)), addToHigh, clearR1],
                    [(set i16:$d, (mul i16:$a, i16:$b))]>;

def : Pat<(compare i8:$a, 0), (CP $a, R1)>;
def : Pat<(test i8:$a, 0), (CP $a, R1)>;
foreach condition = [EQ, NE, LO, SH, LT, GE] in
  def : Pat<(brcond condition, bb:$target), (!cast<Instruction>("BR" # condition) $target)>;

def TAIL : Pseudo<(outs), (ins anywhere:$t), [(JMP $t)], [(tailcall tglobaladdr:$t)]>;

//
// Memory.
//

def : UnalignedAccess<[i16]>;
def : Pat<(i8 (load tglobaladdr:$symbol)), (LDS $symbol)>;
def : Pat<(store i8:$value, tglobaladdr:$symbol), (STS $value, $symbol)>;

// The 64 I/O registers lie at the addresses from 32 on.
def port : TransformedImmediate<uimm6, "Imm - 32">;
def : Pat<(i8 (load port:$a)), (IN port:$a)>;
def : Pat<(store i8:$value, port:$a), (OUT $value, port:$a)>;

// A timer's register of 16 bits must be written high byte first. Halves would go in the other order.
def wordAddress : BaseOffsetAddress<0, 62>;
def STDW : Pseudo<(outs), (ins Word:$d, Base:$p, uimm6:$q), [(STD (high $d), $p, (add $q, 1)), (STD (low $d), $p, $q)]>;
def STSW : Pseudo<(outs), (ins Word:$d, imm16:$k), [(STS (high $d), (add $k, 1)), (STS (low $d), $k)]>;
def : Pat<(store i16:$value, wordAddress:$a), (STDW $value, $a)>;
def STDW_ZERO : Pseudo<(outs), (ins Base:$p, uimm6:$q), [(STD R1, $p, (add $q, 1)), (STD R1, $p, $q)]>;
def : Pat<(store (i16 0), wordAddress:$a), (STDW_ZERO $a)>;
let AddedComplexity = 10 in
  foreach address = [imm, tglobaladdr] in
    def : Pat<(store i16:$value, (i16 address:$k)), (STSW $value, $k)>;

// C's __flash is the first 64 KiB of the program memory.
def Flash : MemorySpace<1, ".progmem.data">;
def : Pat<(i8 (LoadFrom<Flash, i8> i16:$p)), (LPM $p)>;
def : Pat<(i8 (LoadFrom<Flash, i8> (post_inc i16:$p, 1))), (LPM_INC $p)>;

//
// The stack pointer, and interrupt handlers.
//

defvar ioBase = 32;
defvar ioRAMPZ = 59;
defvar ioEIND = 60;
defvar ioSPL = 61;
defvar ioSPH = 62;
defvar ioSREG = 63;

// No interrupt may see half of a new stack pointer. One more instruction runs after SREG allows them.
let isMoveReg = true in {
  def READ_SP : Pseudo<(outs Word:$d), (ins OnlySP:$sp), [(IN (low $d), ioSPL), (IN (high $d), ioSPH)]>;
  def WRITE_SP : Pseudo<(outs OnlySP:$sp), (ins Word:$r),
                        [(IN R0, ioSREG), (CLI), (OUT (high $r), ioSPH), (OUT R0, ioSREG), (OUT (low $r), ioSPL)]>,
                 RestoresFlags;
}

def ENTER_SIGNAL : Pseudo<(outs), (ins), [(PUSH R1), (PUSH R0), (IN R0, ioSREG), (PUSH R0), (IN R0, ioRAMPZ), (PUSH R0), clearR1]>;
def ENTER_INTERRUPT : Pseudo<(outs), (ins), [(SEI), (ENTER_SIGNAL)]>;
def LEAVE_HANDLER : Pseudo<(outs), (ins), [(POP R0), (OUT R0, ioRAMPZ), (POP R0), (OUT R0, ioSREG), (POP R0), (POP R1)]>;
