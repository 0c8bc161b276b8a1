// The llvm.nvvm intrinsics, and OpenCL's work-item functions.

include "Intrinsics/Formats.td"
include "Intrinsics/Qualifiers.td"
include "Intrinsics/SpecialRegisters.td"
include "Intrinsics/Integer.td"
include "Intrinsics/Float.td"
include "Intrinsics/Conversions.td"
include "Intrinsics/Warp.td"
include "Intrinsics/Synchronization.td"
include "Intrinsics/MemoryBarriers.td"
include "Intrinsics/BulkCopies.td"
include "Intrinsics/Memory.td"
include "Intrinsics/Fragments.td"
include "Intrinsics/Wmma.td"
include "Intrinsics/Matrix.td"
include "Intrinsics/TensorMemory.td"
include "Intrinsics/Images.td"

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

// NVIDIA's OpenCL driver puts the offset of a launch in %envreg3 to %envreg5, and its
// number of dimensions in %envreg9.
foreach dimension = !range(axes) in
  def : Pat<(global_offset dimension), (!cast<Instruction>("NVVM_READ_PTX_SREG_ENVREG" # !add(3, dimension)))>;
def : Pat<(work_dim), (NVVM_READ_PTX_SREG_ENVREG9)>;

def end_of_thread : CallNode<"Exit", []>;
def : Pat<(end_of_thread), (NVVM_EXIT)>;

def : Pat<(barrier imm), (NVVM_BARRIER_CTA_SYNC_ALIGNED_ALL_FIXED 0)>;

foreach scope = ["cta", "gl", "sys"] in {
  def "int_nvvm_membar_" # scope : Intrinsic<[], [], [IntrHasSideEffects]>;
  defvar fence = !cast<Instruction>("MEMBAR_" # !toupper(scope));
  def : Pat<(!cast<Intrinsic>("int_nvvm_membar_" # scope)), (fence)>, Requires<fence.Predicates>;
}
