// Loads and stores of vectors. What is missing here, such as the arena, is accessed by lanes.

// A load is known to work only into a mask that starts at x. `unused` is for local memory, whose
// instructions have an operand that nothing reads.
multiclass VectorLoads<string mnemonic, string test, list<Predicate> needs, Addressing mode = ByWord,
                       string unused = ""> {
  foreach length = vectorLengths in {
    defvar record = NAME # "_V" # length # mode.Suffix;
    defvar destination = !if(!eq(length, 2), FirstPairOut, QuadOut);
    let Predicates = needs # mode.Needs in {
      let mayLoad = true, hasSideEffects = false in
        def NAME # "_V" # length # mode.Suffix
            : ILInstruction<(outs destination:$d), (ins i32imm:$id, mode.Source:$address),
                            mnemonic # " ${d:" # !substr("xyzw", 0, length) # "}, $address" # unused>;
      foreach element = [Int, Float] in
        def : Pat<(ILVector<element, length>.VT (Reads<!mul(length, 32), test> mode.VT:$address)),
                  (!cast<Instruction>(record) resource_id, $address)>;
    }
  }
}

multiclass VectorStores<string mnemonic, string test, list<Predicate> needs, Addressing mode = ByWord,
                        string unused = ""> {
  foreach length = vectorLengths in {
    defvar record = NAME # "_V" # length # mode.Suffix;
    defvar mask = !substr("xyzw", 0, length) # !substr("____", length);
    let Predicates = needs # mode.Needs in {
      let mayStore = true, hasSideEffects = false in
        def NAME # "_V" # length # mode.Suffix
            : ILInstruction<(outs), (ins i32imm:$id, mode.Source:$address, SwizzledIn:$a),
                            mnemonic # " mem0." # mask # ", $address" # unused # ", $a">;
      foreach element = [Int, Float] in
        def : Pat<(Writes<!mul(length, 32), test> (ILVector<element, length>.VT swizzled:$a),
                                                  mode.VT:$address),
                  (!cast<Instruction>(record) resource_id, $address, $a)>;
    }
  }
}

foreach mode = [ByWord, ByPair] in {
  defvar id = mode.Option # "_id($id)";
  defm UAV_RAW_LOAD : VectorLoads<"uav_raw_load" # id, Via<"raw">.Test, [], mode>;
  defm UAV_CACHED_LOAD : VectorLoads<"uav_raw_load" # id # "_cached", Via<"cached">.Test, [HasHD5XXX], mode>;
  defm UAV_RAW_STORE : VectorStores<"uav_raw_store" # id, Via<"raw">.Test, [], mode>;
}

defm LDS_LOAD : VectorLoads<"lds_load_vec_id($id)", SharedSpace.Test, [HasLocalMemory], unused = ", $address">;
defm LDS_STORE : VectorStores<"lds_store_vec_id($id)", SharedSpace.Test, [HasLocalMemory], unused = ", $address">;

//
// Whole entries of a constant buffer or of the indexed array, for vectors that start one.
//

defvar entryStart = InLane<0>;

class Aligned<EntryFile file> {
  string Test = file.Test # " && N.access().alignment() >= 16";
}

let hasSideEffects = false in {
  foreach file = [CB, SCRATCH] in
    let mayLoad = true in
      def file # "_LOAD_QUAD"
          : ILInstruction<(outs QuadOut:$d), (ins i32imm:$id, i32imm:$entry), "mov $d, " # file.Text>;
  let mayStore = true in
    def SCRATCH_STORE_QUAD : ILInstruction<(outs), (ins i32imm:$id, i32imm:$entry, SwizzledIn:$a),
                                           "mov x$id[$entry], $a">;
}

foreach file = [CB, SCRATCH] in
  foreach type = [v3i32, v3f32, v4i32, v4f32] in {
    def : Pat<(type (Reads<type.Size, file.Test> entryStart:$entry)),
              (!cast<Instruction>(file # "_LOAD_QUAD") resource_id, entryStart:$entry)>;
    def : Pat<(type (Reads<type.Size, Aligned<file>.Test> i32:$address)),
              (!cast<Instruction>(file # "_LOAD_ENTRY") resource_id, (USHR $address, 4))>;
  }

foreach type = [v4i32, v4f32] in {
  def : Pat<(Writes<128, SCRATCH.Test> (type swizzled:$a), entryStart:$entry),
            (SCRATCH_STORE_QUAD resource_id, entryStart:$entry, $a)>;
  def : Pat<(Writes<128, Aligned<SCRATCH>.Test> type:$a, i32:$address),
            (SCRATCH_STORE_ENTRY resource_id, (USHR $address, 4), $a)>;
}
