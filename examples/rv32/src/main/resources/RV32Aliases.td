// The other spellings that assemblers take, and that disassemblers print.

def : InstAlias<"nop", (ADDI X0, X0, 0), 3>;
def : InstAlias<"li\t$rd, $imm", (ADDI GPR:$rd, X0, simm12:$imm), 2>;
def : InstAlias<"mv\t$rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0)>;
def : InstAlias<"not\t$rd, $rs", (XORI GPR:$rd, GPR:$rs, -1)>;
def : InstAlias<"neg\t$rd, $rs", (SUB GPR:$rd, X0, GPR:$rs)>;
def : InstAlias<"zext.b\t$rd, $rs", (ANDI GPR:$rd, GPR:$rs, 255)>;
def : InstAlias<"seqz\t$rd, $rs", (SLTIU GPR:$rd, GPR:$rs, 1)>;
def : InstAlias<"snez\t$rd, $rs", (SLTU GPR:$rd, X0, GPR:$rs)>;
def : InstAlias<"sltz\t$rd, $rs", (SLT GPR:$rd, GPR:$rs, X0), 2>;
def : InstAlias<"sgtz\t$rd, $rs", (SLT GPR:$rd, X0, GPR:$rs)>;

def : InstAlias<"beqz\t$rs, $target", (BEQ GPR:$rs, X0, near:$target)>;
def : InstAlias<"bnez\t$rs, $target", (BNE GPR:$rs, X0, near:$target)>;
def : InstAlias<"blez\t$rs, $target", (BGE X0, GPR:$rs, near:$target), 2>;
def : InstAlias<"bgez\t$rs, $target", (BGE GPR:$rs, X0, near:$target)>;
def : InstAlias<"bltz\t$rs, $target", (BLT GPR:$rs, X0, near:$target), 2>;
def : InstAlias<"bgtz\t$rs, $target", (BLT X0, GPR:$rs, near:$target)>;

// These are only read.
foreach pair = [["bgt", "BLT"], ["ble", "BGE"], ["bgtu", "BLTU"], ["bleu", "BGEU"]] in
  def : InstAlias<pair[0] # "\t$a, $b, $target", (!cast<Instruction>(pair[1]) GPR:$b, GPR:$a, near:$target), 0>;

def : InstAlias<"sgt\t$rd, $a, $b", (SLT GPR:$rd, GPR:$b, GPR:$a), 0>;
def : InstAlias<"sgtu\t$rd, $a, $b", (SLTU GPR:$rd, GPR:$b, GPR:$a), 0>;
def : InstAlias<"jalr\t$rd, $rs, $imm", (JALR GPR:$rd, GPR:$rs, simm12:$imm), 0>;
def : InstAlias<"jalr\t$rs, $imm", (JALR X1, GPR:$rs, simm12:$imm), 0>;
def : InstAlias<"jr\t$rs, $imm", (JALR X0, GPR:$rs, simm12:$imm), 0>;
def : MnemonicAlias<"move", "mv">;

// A constant may stand for the last register.
foreach name = ["add", "and", "or", "xor", "slt", "sll", "srl", "sra"] in
  def : InstAlias<name # "\t$rd, $rs, $imm",
                  (!cast<Instruction>(!toupper(name) # "I") GPR:$rd, GPR:$rs, $imm), 0>;
def : InstAlias<"sltu\t$rd, $rs, $imm", (SLTIU GPR:$rd, GPR:$rs, $imm), 0>;

// An offset of 0 may be left out.
foreach name = ["lb", "lh", "lw", "lbu", "lhu", "sb", "sh", "sw", "jalr"] in
  def : InstAlias<name # "\t$r, (${base})", (!cast<Instruction>(!toupper(name)) GPR:$r, GPR:$base, 0), 0>;
def : InstAlias<"jr\t(${rs})", (JALR X0, GPR:$rs, 0), 0>;
def : InstAlias<"jalr\t(${rs})", (JALR X1, GPR:$rs, 0), 0>;

def : InstAlias<"j\t$target", (JAL X0, far:$target)>;
def : InstAlias<"jal\t$target", (JAL X1, far:$target)>;
def : InstAlias<"ret", (JALR X0, X1, 0), 4>;
def : InstAlias<"jr\t$rs", (JALR X0, GPR:$rs, 0), 3>;
def : InstAlias<"jalr\t$rs", (JALR X1, GPR:$rs, 0), 3>;
def : InstAlias<"jr\t${imm}(${rs})", (JALR X0, GPR:$rs, simm12:$imm), 2>;
def : InstAlias<"jalr\t${imm}(${rs})", (JALR X1, GPR:$rs, simm12:$imm), 2>;
def : InstAlias<"jalr\t$rd, $rs", (JALR GPR:$rd, GPR:$rs, 0)>;

def : InstAlias<"fence", (FENCE 15, 15)>;

// These stand for more than an alias can. Of the forms of `li`, the shortest that fits is taken.
def uimm20_shifted : RangedImmediate<i32, word.Least, word.Most, zeros = 12>;
// Loads a constant whose low 12 bits are zero.
def LI_UPPER : Pseudo<(outs GPR:$rd), (ins uimm20_shifted:$value), [(LUI $rd, (hi $value))], [], "li\t$rd, $value">;
def : InstAlias<"li\t$rd, $value", (LI_LONG GPR:$rd, word:$value), 0>;

// Loads the address of a symbol, relative to the program counter.
def LA : Pseudo<(outs GPR:$rd), (ins word:$symbol),
                [(AUIPC $rd, (relative_hi $symbol)), (ADDI $rd, $rd, (relative_lo $symbol))],
                [], "la\t$rd, $symbol">;
def : MnemonicAlias<"lla", "la">;
// Jumps to a function at any distance, which then returns to our caller.
def TAIL : Pseudo<(outs), (ins word:$callee),
                  [(AUIPC X6, (relative_hi $callee)), (JALR X0, X6, (relative_lo $callee))],
                  [], "tail\t$callee">;
