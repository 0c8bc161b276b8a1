// Memory that is made of four-lane entries and is reached with `mov`: constant buffers, the indexed
// array, and the registers in which calls and macros pass values.

def entry_of : SDNodeXForm<imm, "return Imm / 16;">;

class InLane<int lane>
    : ImmLeaf<i32, "return Imm >= 0 && Imm < 65536 && Imm % 16 == " # !mul(lane, 4) # ";", entry_of>;

class Lane<int lane> {
  string Letter = !tolower(lanes[lane]);
  string Swizzle = !interleave(!listsplat(Letter, 4), "");
  string Mask = !interleave(!foreach(each, !range(lanes), !if(!eq(each, lane), Letter, "_")), "");
}

// Text is how assembly names entry $entry. Some files have several ids.
class EntryFile<string kind, bit hasId> {
  string Test = Via<kind>.Test;
  string Text = kind # !if(hasId, "$id[$entry]", "$entry");
  dag IdOperand = !if(hasId, (ins i32imm:$id), (ins));
  dag Id = !if(hasId, (ins resource_id), (ins));
}
def CB : EntryFile<"cb", true>;
def SCRATCH : EntryFile<"x", true>;
def TRANSFER : EntryFile<"r", false>;
def MACRO_IN : EntryFile<"in", false>;
def MACRO_OUT : EntryFile<"out", false>;

//
// Known addresses.
//

foreach lane = !range(lanes) in {
  defvar offset = InLane<lane>;
  foreach file = [CB, SCRATCH, TRANSFER, MACRO_IN] in {
    defvar record = file # "_LOAD_" # !toupper(Lane<lane>.Letter);
    let mayLoad = true, hasSideEffects = false in
      def record : ILInstruction<(outs WordOut:$d), !con(file.IdOperand, (ins i32imm:$entry)),
                                 "mov $d, " # file.Text # "." # Lane<lane>.Swizzle>;
    def : Pat<(i32 (Reads<32, file.Test> offset:$entry)),
              !setdagop(!con(file.Id, (ins offset:$entry)), !cast<Instruction>(record))>;
  }
  foreach file = [SCRATCH, TRANSFER, MACRO_OUT] in {
    defvar record = file # "_STORE_" # !toupper(Lane<lane>.Letter);
    let mayStore = true, hasSideEffects = false in
      def record : ILInstruction<(outs), !con(file.IdOperand, (ins i32imm:$entry, WordIn:$a)),
                                 "mov " # file.Text # "." # Lane<lane>.Mask # ", $a">;
    def : Pat<(Writes<32, file.Test> i32:$a, offset:$entry),
              !setdagop(!con(file.Id, (ins offset:$entry, i32:$a)), !cast<Instruction>(record))>;
  }
}

//
// Other addresses. A lane cannot be named at run time, so bits 2 and 3 of the address select it.
//

class Choice<DAGOperand destination, DAGOperand source, string ifSet, string ifClear>
    : ILInstruction<(outs destination:$d), (ins WordIn:$p, source:$a),
                    "cmov_logical $d, $p, ${a:" # ifSet # "}, ${a:" # ifClear # "}">;

let hasSideEffects = false in {
  def PICK_HALF : Choice<QuadOut, QuadIn, "cdcd", "abab">;
  def PICK_LANE : Choice<WordOut, QuadIn, "bbbb", "aaaa">;
  def MARK_LANES : Choice<QuadOut, WordIn, "0a0a", "a0a0">;
  def MARK_HALF : Choice<QuadOut, QuadIn, "00cd", "ab00">;
  def REPLACE_MARKED : ILInstruction<(outs QuadOut:$d), (ins QuadIn:$marks, WordIn:$a, QuadIn:$entry),
                                     "cmov_logical $d, $marks, $a, $entry">;

  foreach file = [CB, SCRATCH] in
    let mayLoad = true in
      def file # "_LOAD_ENTRY"
          : ILInstruction<(outs QuadOut:$d), (ins i32imm:$id, IndexIn:$entry),
                          "mov $d, " # !subst("$entry", "${entry:a}", file.Text)>;
  let mayStore = true in
    def SCRATCH_STORE_ENTRY : ILInstruction<(outs), (ins i32imm:$id, IndexIn:$entry, QuadIn:$a),
                                            "mov x$id[${entry:a}], $a">;
}

foreach file = [CB, SCRATCH] in
  def : Pat<(i32 (Reads<32, file.Test> i32:$address)),
            (PICK_LANE (IAND $address, 4),
                       (PICK_HALF (IAND $address, 8),
                                  (!cast<Instruction>(file # "_LOAD_ENTRY") resource_id, (USHR $address, 4))))>;

def : Pat<(Writes<32, SCRATCH.Test> i32:$a, i32:$address),
          (SCRATCH_STORE_ENTRY resource_id, (USHR $address, 4),
            (REPLACE_MARKED (MARK_HALF (IAND $address, 8), (MARK_LANES (IAND $address, 4), -1)), $a,
                            (SCRATCH_LOAD_ENTRY resource_id, (USHR $address, 4))))>;

//
// Spills. IL has as many registers as a program wants, so a slot is one beyond those allocated. A
// source is printed with its lanes repeated, which lets it come back to any place.
//

multiclass Spills<DAGOperand destination, DAGOperand source> {
  let hasSideEffects = false in {
    let IsSpill = true, mayStore = true in
      def SPILL_ # NAME : ILInstruction<(outs), (ins source:$a, i32imm:$slot), "mov r$slot, $a">;
    let IsSpill = true, mayLoad = true in
      def RELOAD_ # NAME : ILInstruction<(outs destination:$d), (ins i32imm:$slot), "mov $d, r$slot">;
  }
}
defm WORD : Spills<WordOut, WordIn>;
defm PAIR : Spills<PairOut, PairIn>;
defm QUAD : Spills<QuadOut, QuadIn>;
