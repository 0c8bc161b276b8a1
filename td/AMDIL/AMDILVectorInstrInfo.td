// Moving the lanes of vectors. Their arithmetic is with that of scalars.

defm SWIZZLE : VectorForms<"mov", [Int]>;
defm VSELECT : VectorForms<"cmov_logical", [Truth, Int, Int]>;

let hasSideEffects = false in {
def LANE : ILInstruction<(outs WordOut:$d), (ins SwizzledIn:$a), "mov $d, $a">;
foreach k = 0...3 in let Constraints = "$v = $d" in
  def SET_QUAD # k : ILInstruction<(outs QuadOut:$d), (ins Quad:$v, WordIn:$a), "mov ${d:" # !substr("xyzw", k, 1) # "}, $a">;
foreach k = 0...1 in let Constraints = "$v = $d" in
  def SET_PAIR # k : ILInstruction<(outs FirstPairOut:$d), (ins FirstPair:$v, WordIn:$a), "mov ${d:" # !substr("xyzw", k, 1) # "}, $a">;
}

foreach element = [Int, Float, Truth] in {
  defm : VectorPats<"VSELECT", vselect, element, [Truth, element, element]>;

  foreach length = vectorLengths in {
    defvar vector = ILVector<element, length>;
    defvar type = vector.VT;
    defvar swizzle = !cast<Instruction>("SWIZZLE" # vector.Suffix);
    def : Pat<(type !if(element.VT.isFP, fpimm, imm):$value), (!cast<Instruction>("MOV" # vector.Suffix) $value)>;
    def : Pat<(type (splat_vector unswizzled:$a)), (swizzle $a, 0)>;
    def : Pat<(type (vector_shuffle unswizzled:$a, (i32 imm:$mask))), (swizzle $a, $mask)>;
    defvar names = !foreach(k, !range(length), "e" # k);
    def : Pat<(type !dag(build_vector, [unswizzled] # !listsplat(element.VT, !sub(length, 1)), names)),
       !foldl((swizzle $e0, 0), !range(1, length), acc, k, !con((!cast<Instruction>("SET" # vector.Suffix # k) acc), !dag(!cast<Instruction>("SET" # vector.Suffix # k), ?, [names[k]])))>;
    foreach lane = !range(length) in {
      def : Pat<(element.VT (extractelt (type unswizzled:$v), lane)), (LANE $v, !mul(lane, 0x1111))>;
      def : Pat<(insertelt type:$v, element.VT:$a, lane), (!cast<Instruction>("SET" # vector.Suffix # lane) $v, $a)>;
    }
  }
}

foreach length = vectorLengths in {
  defvar ints = ILVector<Int, length>;
  defvar floats = ILVector<Float, length>.VT;
  defvar move = !cast<Instruction>("MOV" # ints.Suffix);
  def : Pat<(ints.VT (bitconvert floats:$a)), (move $a)>;
  def : Pat<(floats (bitconvert ints.VT:$a)), (move $a)>;
  def : Pat<(ints.VT (sext ILVector<Truth, length>.VT:$a)), (move $a)>;
}
