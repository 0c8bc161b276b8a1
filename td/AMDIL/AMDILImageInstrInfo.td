// Images. The back end turns OpenCL's functions into these intrinsics, once it knows the ids.

def Floats4 : LLVMType<v4f32>;
def Integers4 : LLVMType<v4i32>;

// An entry of cb1, which has the sizes and format of an image, or the bits of a sampler.
def int_amdil_argument_entry : Intrinsic<[Integers4], [llvm_i32_ty], [IntrNoMem]>;

let Predicates = [HasImages], hasSideEffects = false in {
  def ARGUMENT_ENTRY : ILInstruction<(outs QuadOut:$d), (ins i32imm:$entry), "mov $d, cb1[$entry]",
                                     [(set v4i32:$d, (int_amdil_argument_entry imm:$entry))]>;

  let mayLoad = true in
    foreach kind = ["normalized", "unnormalized"] in
      def SAMPLE_ # !toupper(kind)
          : ILInstruction<(outs QuadOut:$d), (ins i32imm:$image, i32imm:$sampler, QuadIn:$position),
                          "sample_resource($image)_sampler($sampler)_coordtype(" # kind # ") $d, $position">;

  let mayStore = true in
    def IMAGE_STORE : ILInstruction<(outs), (ins i32imm:$image, QuadIn:$position, QuadIn:$texel),
                                    "uav_store_id($image) $position, $texel">;
}

// The format that is bound at run time decides what a texel's lanes mean.
multiclass Texels<LLVMType type> {
  foreach kind = ["normalized", "unnormalized"] in {
    def int_amdil_sample_ # kind # _ # NAME
        : Intrinsic<[type], [llvm_i32_ty, llvm_i32_ty, Floats4], [IntrReadMem]>;
    def : Pat<(!cast<Intrinsic>("int_amdil_sample_" # kind # "_" # NAME) imm:$image, imm:$sampler, v4f32:$position),
              (!cast<Instruction>("SAMPLE_" # !toupper(kind)) $image, $sampler, $position)>,
          Requires<[HasImages]>;
  }

  def int_amdil_image_store_ # NAME : Intrinsic<[], [llvm_i32_ty, Integers4, type], [IntrWriteMem]>;
  def : Pat<(!cast<Intrinsic>("int_amdil_image_store_" # NAME) imm:$image, v4i32:$position, type.VT:$texel),
            (IMAGE_STORE $image, $position, $texel)>,
        Requires<[HasImages]>;
}

defm "float" : Texels<Floats4>;
defm "int" : Texels<Integers4>;
