// The numbers of the RISC-V ELF psABI, with which our objects mix with those of clang and gcc.

include "jtblgen/Objects.td"

def : ElfMachine<243> {
  let AgreedFlags = 0xE; // The floating-point ABI, and RVE.
  let SpareTypes = [192, 255];
  let CodeSymbol = "$x";
  let AttributeSection = ".riscv.attributes";
  let AttributeVendor = "riscv";
}

// Parts that other compilers write. The first two lead to an entry of the global offset table.
let IsRelative = true in {
  def got_hi : High<"%got_pcrel_hi(">;
  def thread_got_hi : High<"%tls_ie_pcrel_hi(">;
}
def thread_add : Relocation<"%tprel_add(", ")", "0">;

// Adds the thread pointer. The last operand only tells a linker that relaxes what the sum is for.
def ADD_THREAD : Pseudo<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2, word:$symbol), [(ADD $rd, $rs1, $rs2)], [],
                        "add\t$rd, $rs1, $rs2, $symbol">;
// Loads the address of a symbol from the global offset table.
def LGA : Pseudo<(outs GPR:$rd), (ins word:$symbol),
                 [(AUIPC $rd, (got_hi $symbol)), (LW $rd, $rd, (relative_lo $symbol))], [], "lga\t$rd, $symbol">;
// Jumps any distance, and overwrites rt.
def JUMP_FAR : Pseudo<(outs GPR:$rt), (ins word:$symbol),
                      [(AUIPC $rt, (relative_hi $symbol)), (JALR X0, $rt, (relative_lo $symbol))], [],
                      "jump\t$symbol, $rt">;

def R_RISCV_BRANCH : OperandRelocation<16, (BEQ $target)>;
def R_RISCV_JAL : OperandRelocation<17, (JAL $target)>;
def R_RISCV_CALL : OperandRelocation<18, (CALL $callee)> { let IsWritten = false; }
def R_RISCV_CALL_PLT : OperandRelocation<19, (CALL $callee)>;

def R_RISCV_HI20 : OperandRelocation<26, (LUI (hi $imm))>;
def R_RISCV_LO12_I : OperandRelocation<27, (ADDI (lo $imm))>;
def R_RISCV_LO12_S : OperandRelocation<28, (SW (lo $imm))>;

def R_RISCV_GOT_HI20 : OperandRelocation<20, (AUIPC (got_hi $imm))> { let Base = GOTEntry; }
def R_RISCV_TLS_GOT_HI20 : OperandRelocation<21, (AUIPC (thread_got_hi $imm))> { let Base = GOTThreadEntry; }
def R_RISCV_PCREL_HI20 : OperandRelocation<23, (AUIPC (relative_hi $imm))>;
let Base = PairedDistance in {
  def R_RISCV_PCREL_LO12_I : OperandRelocation<24, (ADDI (relative_lo $imm))>;
  def R_RISCV_PCREL_LO12_S : OperandRelocation<25, (SW (relative_lo $imm))>;
}

let Base = ThreadPointerOffset in {
  def R_RISCV_TPREL_HI20 : OperandRelocation<29, (LUI (thread_hi $imm))>;
  def R_RISCV_TPREL_LO12_I : OperandRelocation<30, (ADDI (thread_lo $imm))>;
  def R_RISCV_TPREL_LO12_S : OperandRelocation<31, (SW (thread_lo $imm))>;
}

def R_RISCV_32 : DataRelocation<1, 32>;
def R_RISCV_64 : DataRelocation<2, 64>;
def R_RISCV_TLS_DTPREL32 : DataRelocation<8, 32> { let Base = ThreadBlockOffset; }
let IsRelative = true in {
  def R_RISCV_32_PCREL : DataRelocation<57, 32>;
  def R_RISCV_PLT32 : DataRelocation<59, 32> { let IsWritten = false; }
}

// A difference of two labels is a pair of these, since relaxation may move either label.
let IsChecked = false in {
  foreach n = 0...3 in {
    defvar width = !shl(8, n);
    def R_RISCV_ADD # width : DataRelocation<!add(33, n), width> { let Action = AddsToDatum; }
    def R_RISCV_SUB # width : DataRelocation<!add(37, n), width> { let Action = SubtractsFromDatum; }
  }
  def R_RISCV_SUB6 : DataRelocation<52, 6> { let Action = SubtractsFromDatum; }
  let IsWritten = false in {
    def R_RISCV_SET6 : DataRelocation<53, 6>;
    def R_RISCV_SET8 : DataRelocation<54, 8>;
    def R_RISCV_SET16 : DataRelocation<55, 16>;
    def R_RISCV_SET32 : DataRelocation<56, 32>;
  }
}
def R_RISCV_SET_ULEB128 : LEB128Relocation<60>;
def R_RISCV_SUB_ULEB128 : LEB128Relocation<61> { let Action = SubtractsFromDatum; }

def R_RISCV_NONE : MarkerRelocation<0>;
def R_RISCV_TPREL_ADD : MarkerRelocation<32>;
def R_RISCV_RELAX : MarkerRelocation<51>;
def R_RISCV_ALIGN : PaddingRelocation<43, nopBytes = 4>;
