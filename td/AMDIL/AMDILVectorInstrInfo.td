// Moving the lanes of vectors. Their arithmetic is with that of scalars.

defm SWIZZLE : VectorForms<"mov", [Int]>;
defm VSELECT : VectorForms<"cmov_logical", [Truth, Int, Int]>;

defvar laneIndices = [lane_x, lane_y, lane_z, lane_w];

multiclass LanePats<ILType element, int length> {
  defvar vector = ILVector<element, length>;
  defvar type = vector.VT;
  defvar constant = !if(element.VT.isFP, fpimm, imm);
  def : Pat<(type constant:$value), (!cast<Instruction>("MOV" # vector.Suffix) $value)>;

  // These are needed only where no source operand can take the swizzle, as for a phi.
  defvar swizzle = !cast<Instruction>("SWIZZLE" # vector.Suffix);
  def : Pat<(type (splat_vector unswizzled:$a)), (swizzle $a, 0)>;
  def : Pat<(type (vector_shuffle unswizzled:$a, (i32 imm:$mask))), (swizzle $a, $mask)>;

  defvar names = !foreach(lane, !range(length), "lane" # lane);
  def : Pat<(type !dag(build_vector, !listsplat(element.VT, length), names)),
            !foldl((REG_SEQUENCE vector.Class), !range(length), start, lane,
                   !con(start, !dag(REG_SEQUENCE, [element.VT], [names[lane]]),
                        (REG_SEQUENCE laneIndices[lane])))>;

  foreach lane = !range(length) in {
    def : Pat<(element.VT (extractelt type:$v, lane)), (EXTRACT_SUBREG $v, laneIndices[lane])>;
    def : Pat<(insertelt type:$v, element.VT:$a, lane), (INSERT_SUBREG $v, $a, laneIndices[lane])>;
  }
}

foreach element = [Int, Float, Truth] in {
  defm : VectorPats<"VSELECT", vselect, element, [Truth, element, element]>;
  foreach length = vectorLengths in
    defm : LanePats<element, length>;
}

foreach length = vectorLengths in {
  defvar ints = ILVector<Int, length>.VT;
  defvar floats = ILVector<Float, length>.VT;
  def : Pat<(ints (bitconvert floats:$a)), (COPY $a)>;
  def : Pat<(floats (bitconvert ints:$a)), (COPY $a)>;
  def : Pat<(ints (sext ILVector<Truth, length>.VT:$a)), (COPY $a)>;
}
