// RV32 with the addressing modes of other machines. Each is written as the RISC-V instructions that
// do the same, so that qemu can run it, and ends in a comment that names it.

include "RV32.td"
include "jtblgen/Addressing.td"

def FeatureBySize : SubtargetFeature<"by-size", "HasBySize", "true", "(a0)+ and -(a0), as on the 68000">;
def FeatureUpdate : SubtargetFeature<"update", "HasUpdate", "true", "lwzu and lwzux, as on PowerPC">;
def FeatureUnaligned : SubtargetFeature<"unaligned", "HasUnaligned", "true", "Words at any address">;
def HasBySize : Predicate<"subtarget.hasBySize()">;
def HasUpdate : Predicate<"subtarget.hasUpdate()">;
def HasUnaligned : Predicate<"subtarget.hasUnaligned()">;

def step : SignedImmediate<i32, 12>;

class Mode<string mode, dag outputs, dag inputs, string text, dag pattern, string ties = ""> : Instruction {
  let Namespace = "RV32";
  let OutOperandList = !con(outputs, (outs GPR:$moved));
  let InOperandList = !con(inputs, (ins GPR:$p));
  let Constraints = "$moved = $p" # ties;
  let AsmString = text # " # " # mode;
  let Pattern = [pattern];
  let Size = 16;
}

multiclass Access<string name, PatFrag access, int size, bit isLoad> {
  defvar outputs = !if(isLoad, (outs GPR:$v), (outs));
  defvar inputs = !if(isLoad, (ins), (ins GPR:$v));
  defvar text = name # " $v, 0($p)";
  foreach each = [["post", "HasBySize"], ["down", "HasBySize"], ["update", "HasUpdate"], ["stride", "HasUpdate"]] in {
    defvar mode = each[0];
    defvar address = !cond(!eq(mode, "post"): (post_inc i32:$p, size), !eq(mode, "down"): (pre_inc i32:$p, !sub(0, size)),
                           !eq(mode, "update"): (pre_inc i32:$p, step:$k), true: (post_inc i32:$p, i32:$k));
    // The stride is read before a load can overwrite its register.
    defvar both = !cond(!eq(mode, "post"): text # "; addi $p, $p, " # size, !eq(mode, "down"): "addi $p, $p, -" # size # "; " # text,
                        !eq(mode, "update"): "addi $p, $p, $k; " # text, true: "mv tp, $p; add $p, $p, $k; " # name # " $v, 0(tp)");
    def mode : Mode<mode, outputs, !con(inputs, !cond(!eq(mode, "update"): (ins step:$k), !eq(mode, "stride"): (ins GPR:$k), true: (ins))),
                    both, !if(isLoad, (set i32:$v, (access address)), (access i32:$v, address))>,
               Requires<[!cast<Predicate>(each[1])]>;
  }
}
defm LW_ : Access<"lw", load, 4, true>;
defm LH_ : Access<"lh", sextloadi16, 2, true>;
defm LHU_ : Access<"lhu", zextloadi16, 2, true>;
defm LB_ : Access<"lb", sextloadi8, 1, true>;
defm LBU_ : Access<"lbu", zextloadi8, 1, true>;
defm SW_ : Access<"sw", store, 4, false>;
defm SH_ : Access<"sh", truncstorei16, 2, false>;
defm SB_ : Access<"sb", truncstorei8, 1, false>;

// Arithmetic with an operand in memory, and a move from memory to memory. These need alignment.
class Copy<string mode, dag outputs, string text, dag from, string ties = "">
    : Mode<mode, outputs, (ins GPR:$q), "lw tp, 0($q); sw tp, 0($p); addi $p, $p, 4" # text,
           (AlignedStore<store> (i32 (AlignedLoad<load> from)), (post_inc i32:$p, 4)), ties>;
let Predicates = [HasBySize] in {
  def SUB_MEMORY : Instruction {
    let Namespace = "RV32";
    let OutOperandList = (outs GPR:$d);
    let InOperandList = (ins GPR:$a, GPR:$p);
    let AsmString = "lw tp, 0($p); sub $d, $a, tp";
    let Pattern = [(set i32:$d, (sub i32:$a, (AlignedLoad<load> i32:$p)))];
    let Size = 8;
  }
  def SUB_POST : Mode<"folded", (outs GPR:$d), (ins GPR:$a), "lw tp, 0($p); sub $d, $a, tp; addi $p, $p, 4",
                      (set i32:$d, (sub i32:$a, (AlignedLoad<load> (post_inc i32:$p, 4))))>;
  def COPY_PLAIN : Instruction {
    let Namespace = "RV32";
    let OutOperandList = (outs);
    let InOperandList = (ins GPR:$q, GPR:$p);
    let AsmString = "lw tp, 0($q); sw tp, 0($p)";
    let Pattern = [(AlignedStore<store> (i32 (AlignedLoad<load> i32:$q)), i32:$p)];
    let AddedComplexity = 10;
    let Size = 8;
  }
  def COPY_BOTH : Copy<"both", (outs GPR:$next), "; addi $q, $q, 4", (post_inc i32:$q, 4), ", $next = $q">;
  let AddedComplexity = 10 in def COPY_TO : Copy<"to", (outs), "", (i32 GPR:$q)>;
}

def : UnalignedAccess<[i32]>, Requires<[HasUnaligned]>;
