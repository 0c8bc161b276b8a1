// Thread ids and barriers, as llvm.nvvm intrinsics and as OpenCL's work-item functions.

let hasSideEffects = false in
  def MOV_SPECIAL : PTXInstruction<(outs Int32Regs:$d), (ins SpecialRegs:$a), "mov.u32 $d, $a;">;

foreach register = specialRegisters in {
  defvar name = "int_nvvm_read_ptx_sreg_" # !tolower(!cast<string>(register));
  def name : Intrinsic<[llvm_i32_ty], [], [IntrNoMem]>;
  def : Pat<(!cast<Intrinsic>(name)), (MOV_SPECIAL register)>;
}

foreach dimension = !range(axes) in {
  defvar axis = !toupper(axes[dimension]);
  def : Pat<(local_id dimension), (MOV_SPECIAL !cast<Register>("TID_" # axis))>;
  def : Pat<(local_size dimension), (MOV_SPECIAL !cast<Register>("NTID_" # axis))>;
  def : Pat<(group_id dimension), (MOV_SPECIAL !cast<Register>("CTAID_" # axis))>;
  def : Pat<(num_groups dimension), (MOV_SPECIAL !cast<Register>("NCTAID_" # axis))>;
}

// A launch has no offset.
def : Expansion<(global_offset $dimension), (i32 0)>;

defvar synchronizes = [IntrConvergent, IntrHasSideEffects];
def int_nvvm_barrier0 : Intrinsic<[], [], synchronizes>;
def int_nvvm_bar_sync : Intrinsic<[], [llvm_i32_ty], synchronizes>;
def int_nvvm_barrier_cta_sync_aligned_all : Intrinsic<[], [llvm_i32_ty], synchronizes>;

def barrier_number : ImmLeaf<i32, "return Imm >= 0 && Imm < 16;">;

let isConvergent = true, isNotDuplicable = true in
  def BAR_SYNC : PTXInstruction<(outs), (ins i32imm:$barrier), "bar.sync $barrier;",
                                [(int_nvvm_barrier_cta_sync_aligned_all barrier_number:$barrier)]>;
def : Pat<(int_nvvm_bar_sync barrier_number:$barrier), (BAR_SYNC $barrier)>;
def : Pat<(int_nvvm_barrier0), (BAR_SYNC 0)>;
def : Pat<(barrier imm), (BAR_SYNC 0)>;

foreach scope = ["cta", "gl", "sys"] in {
  def "int_nvvm_membar_" # scope : Intrinsic<[], [], [IntrHasSideEffects]>;
  defvar fence = !cast<Instruction>("MEMBAR_" # !toupper(scope));
  def : Pat<(!cast<Intrinsic>("int_nvvm_membar_" # scope)), (fence)>, Requires<fence.Predicates>;
}
