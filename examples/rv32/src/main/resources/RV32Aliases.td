// The rows for RV32I in the table of pseudo-instructions of the RISC-V Assembly Programmer's Manual,
// in that table's order. Where several rows fit an instruction, the one with the fewest operands is
// printed.

class Row<string mnemonic, string operands, dag base, int priority = 1>
    : InstAlias<mnemonic # !if(!empty(operands), "", "\t" # operands), base, priority>;
// Wins over a row with as many operands.
class Preferred<string mnemonic, string operands, dag base> : Row<mnemonic, operands, base, 2>;
// A row that the assembler reads, and that is never printed.
class Unprinted<string mnemonic, string operands, dag base> : Row<mnemonic, operands, base, 0>;

// Reaches a symbol at any distance: `register` gets the high part of the distance, and `last` adds the low part.
class Distant<string text, dag outputs, dag inputs, dag register, dag last>
    : Pseudo<outputs, !con(inputs, (ins word:$symbol)),
             [!con(!setdagop(register, AUIPC), (AUIPC (relative_hi $symbol))),
              !con(last, !setdagop(!con(register, (ops (relative_lo $symbol))), !getdagop(last)))],
             [], text>;

//
// Globals.
//

// Loads the address of a symbol, relative to the program counter.
def LA : Distant<"la\t$rd, $symbol", (outs GPR:$rd), (ins), (ops $rd), (ADDI $rd)>;
def : MnemonicAlias<"lla", "la">;
foreach load = [LB, LH, LW, LBU, LHU] in
  // Loads a global variable.
  def load # _GLOBAL : Distant<!tolower(!cast<string>(load)) # "\t$rd, $symbol", (outs GPR:$rd), (ins), (ops $rd), (load $rd)>;
foreach store = [SB, SH, SW] in
  // Stores a global variable, and overwrites rt.
  def store # _GLOBAL : Distant<!tolower(!cast<string>(store)) # "\t$rs, $symbol, $rt", (outs GPR:$rt), (ins GPR:$rs),
                                (ops $rt), (store $rs)>;

//
// Constants and arithmetic.
//

def : Row<"nop", "", (ADDI X0, X0, 0), 3>;

// Of the three forms of `li`, the assembler takes the shortest that fits.
def uimm20_shifted : RangedImmediate<i32, word.Least, word.Most, zeros = 12>;
// Loads a constant whose low 12 bits are zero.
def LI_UPPER : Pseudo<(outs GPR:$rd), (ins uimm20_shifted:$value), [(LUI $rd, (hi $value))], [], "li\t$rd, $value">;
def : Preferred<"li", "$rd, $value", (ADDI $rd, X0, $value)>;
def : Unprinted<"li", "$rd, $value", (LI_LONG $rd, $value)>;

// Moves the low bits to the top of the register and back.
class Extension<string mnemonic, int width, Instruction back>
    : Pseudo<(outs GPR:$rd), (ins GPR:$rs), [(SLLI $rd, $rs, !sub(32, width)), (back $rd, $rd, !sub(32, width))],
             [], mnemonic # "\t$rd, $rs">;

def        : Row<"mv",         "$rd, $rs", (ADDI $rd, $rs, 0)>;
def        : Row<"not",        "$rd, $rs", (XORI $rd, $rs, -1)>;
def        : Row<"neg",        "$rd, $rs", (SUB $rd, X0, $rs)>;
def SEXT_B : Extension<"sext.b", 8, SRAI>; // Extends the sign of the low byte.
def SEXT_H : Extension<"sext.h", 16, SRAI>;  // Extends the sign of the low 16 bits.
def        : Row<"zext.b",     "$rd, $rs", (ANDI $rd, $rs, 255)>;
def ZEXT_H : Extension<"zext.h", 16, SRLI>;  // Clears all but the low 16 bits.
def        : Row<"seqz",       "$rd, $rs", (SLTIU $rd, $rs, 1)>;
def        : Row<"snez",       "$rd, $rs", (SLTU $rd, X0, $rs)>;
def        : Preferred<"sltz", "$rd, $rs", (SLT $rd, $rs, X0)>;
def        : Row<"sgtz",       "$rd, $rs", (SLT $rd, X0, $rs)>;

//
// Branches and jumps. The table's `call` and `tail` are instructions that the compiler selects.
//

def : Row<"beqz",       "$rs, $offset",      (BEQ $rs, X0, $offset)>;
def : Row<"bnez",       "$rs, $offset",      (BNE $rs, X0, $offset)>;
def : Preferred<"blez", "$rs, $offset",      (BGE X0, $rs, $offset)>;
def : Row<"bgez",       "$rs, $offset",      (BGE $rs, X0, $offset)>;
def : Preferred<"bltz", "$rs, $offset",      (BLT $rs, X0, $offset)>;
def : Row<"bgtz",       "$rs, $offset",      (BLT X0, $rs, $offset)>;
def : Unprinted<"bgt",  "$rs, $rt, $offset", (BLT $rt, $rs, $offset)>;
def : Unprinted<"ble",  "$rs, $rt, $offset", (BGE $rt, $rs, $offset)>;
def : Unprinted<"bgtu", "$rs, $rt, $offset", (BLTU $rt, $rs, $offset)>;
def : Unprinted<"bleu", "$rs, $rt, $offset", (BGEU $rt, $rs, $offset)>;
def : Row<"j",          "$offset",           (JAL X0, $offset)>;
def : Row<"jal",        "$offset",           (JAL X1, $offset)>;

// `jr` keeps no return address, and `jalr` keeps it in x1. The table has only the form with one operand.
foreach jump = [["jr", "X0"], ["jalr", "X1"]] in {
  defvar link = !cast<Register>(jump[1]);
  def : Row<jump[0],       "$rs",              (JALR link, $rs, 0)>;
  def : Row<jump[0],       "${offset}(${rs})", (JALR link, $rs, $offset)>;
  def : Unprinted<jump[0], "(${rs})",          (JALR link, $rs, 0)>;
  def : Unprinted<jump[0], "$rs, $offset",     (JALR link, $rs, $offset)>;
}
def : Row<"ret", "", (JALR X0, X1, 0)>;

def : Row<"fence", "", (FENCE 15, 15)>;
def : Unprinted<"pause", "", (FENCE 1, 0)>;

//
// What the table lacks, but programs for GNU's assembler use.
//

def : MnemonicAlias<"move", "mv">;
def : Unprinted<"sgt",  "$rd, $rs, $rt",     (SLT $rd, $rt, $rs)>;
def : Unprinted<"sgtu", "$rd, $rs, $rt",     (SLTU $rd, $rt, $rs)>;
def : Row<"jalr",       "$rd, $rs",          (JALR $rd, $rs, 0)>;
def : Unprinted<"jalr", "$rd, $rs, $offset", (JALR $rd, $rs, $offset)>;

// The `i` of an instruction with a constant may be left out.
foreach base = [ADDI, SLTI, SLTIU, XORI, ORI, ANDI, SLLI, SRLI, SRAI] in
  def : Unprinted<!tolower(!subst("I", "", !cast<string>(base))), "$rd, $rs, $value", (base $rd, $rs, $value)>;

// An offset of 0 may be left out.
foreach base = [LB, LH, LW, LBU, LHU, SB, SH, SW, JALR] in
  def : Unprinted<!tolower(!cast<string>(base)), "$r, (${rs})", (base $r, $rs, 0)>;
