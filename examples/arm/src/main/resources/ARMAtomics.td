// The atomic updates, for jcc. Those of libgcc call code that only Linux maps into a program.

// `start` puts the operands where `update` wants them. That makes the new value in r4, or in r4 and r5,
// from the old one in r0, or in r0 and r1.
class Atomic<string operation, int size, list<string> start, list<string> update> : AssemblyRoutines<[], ""> {
  defvar symbol = "__sync_" # operation # "_" # size;
  defvar suffix = !cond(!eq(size, 1): "b", !eq(size, 2): "h", !eq(size, 4): "", true: "d");
  let Symbols = [symbol];
  let Text = !interleave(!listconcat(
      [symbol # ": push {r4-r6, lr}", "mov ip, r0"], start,
      ["dmb ish", "1: ldrex" # suffix # !if(!eq(size, 8), " r0, r1, [ip]", " r0, [ip]")], update,
      ["strex" # suffix # !if(!eq(size, 8), " r6, r4, r5, [ip]", " r6, r4, [ip]"), "cmp r6, #0", "bne 1b",
       "2: dmb ish", "pop {r4-r6, pc}"]), "\n");
}

// A long long comes in r2 and r3, and any other operand in r1.
foreach size = [1, 2, 4, 8] in {
  defvar isLong = !eq(size, 8);
  defvar start = !if(isLong, []<string>, ["mov r2, r1"]);
  foreach each = [["add", "adds", "adc"], ["sub", "subs", "sbc"], ["and", "and", "and"], ["or", "orr", "orr"], ["xor", "eor", "eor"]] in
    def : Atomic<"fetch_and_" # each[0], size, start, [each[1] # " r4, r0, r2", each[2] # " r5, r1, r3"]>;
  def : Atomic<"fetch_and_nand", size, start, ["and r4, r0, r2", "mvn r4, r4", "and r5, r1, r3", "mvn r5, r5"]>;
  def : Atomic<"lock_test_and_set", size, start, ["mov r4, r2", "mov r5, r3"]>;
  def : Atomic<"val_compare_and_swap", size,
               !if(isLong, ["ldrd r4, r5, [sp, #16]"], ["mov r4, r2", "ubfx r2, r1, #0, #" # !mul(size, 8)]),
               !listconcat(["cmp r0, r2"], !if(isLong, ["cmpeq r1, r3"], []<string>), ["bne 2f"])>;
}
