// Programs run as those of Linux do, so qemu-riscv32 runs them too.

include "jtblgen/Board.td"

def : SystemCalls<ECALL, X17, [X10, X11, X12], X10> {
  let Exit = [93, 94];
  let Write = 64;
  let Read = 63;
}

def : ClangTarget<"riscv32-unknown-elf", ["-march=rv32i", "-mabi=ilp32"]>;
def : ClangTarget<"riscv32-unknown-elf", ["-march=rv32im", "-mabi=ilp32"], [FeatureM]>;

// Libraries that were built with -msave-restore, as picolibc is, call these with the link in t0. Each
// keeps ra and the first registers of s0-s11, in a multiple of 16 bytes.
defvar keptRegisters = ["ra"] # !foreach(number, !range(12), "s" # number);
class SaveAndRestore<int first, int bytes> {
  defvar numbers = !filter(number, !range(first, !add(first, 4)), !le(number, 12));
  defvar slots = !foreach(slot, !range(!add(numbers[!sub(!size(numbers), 1)], 1)),
                          keptRegisters[slot] # ", " # !sub(bytes, !mul(!add(slot, 1), 4)) # "(sp)");
  list<string> Saves = !foreach(number, numbers, "__riscv_save_" # number);
  list<string> Restores = !foreach(number, numbers, "__riscv_restore_" # number);
  list<string> Lines =
      !foreach(name, Saves, name # ":") # ["addi sp, sp, -" # bytes] # !foreach(slot, slots, "sw " # slot) # ["jalr zero, 0(t0)"] #
      !foreach(name, Restores, name # ":") # !foreach(slot, slots, "lw " # slot) # ["addi sp, sp, " # bytes, "ret"];
}
foreach first = [0, 4, 8, 12] in {
  defvar group = SaveAndRestore<first, !mul(!add(first, 4), 4)>;
  def : AssemblyRoutines<group.Saves # group.Restores, !interleave(group.Lines, "\n")>;
}
