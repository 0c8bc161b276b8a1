; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=ptx32 -mcpu=sm_20
; flags: -march=amdil -mcpu=cypress
; launch: {"kernel":"k","grid":[2,1,1],"block":[5,1,1],"args":[{"type":"u8","data":[1,250,3,4],"expect":[1,4,9,4]},{"type":"i32","data":[0,2,6,0],"expect":[2,0,6,11]},{"type":"f32","data":[20.0,-1.0],"expect":[5.0,2.5]}]}
target triple = "spir"

define spir_kernel void @k(ptr addrspace(1) %bytes, ptr addrspace(1) %words, ptr addrspace(1) %floats) {
  %b1 = getelementptr i8, ptr addrspace(1) %bytes, i32 1
  atomicrmw add ptr addrspace(1) %b1, i8 1 monotonic
  %b2 = getelementptr i8, ptr addrspace(1) %bytes, i32 2
  cmpxchg ptr addrspace(1) %b2, i8 3, i8 9 seq_cst seq_cst
  atomicrmw uinc_wrap ptr addrspace(1) %words, i32 3 monotonic
  %w1 = getelementptr i32, ptr addrspace(1) %words, i32 1
  atomicrmw udec_wrap ptr addrspace(1) %w1, i32 3 monotonic
  %w2 = getelementptr i32, ptr addrspace(1) %words, i32 2
  atomicrmw nand ptr addrspace(1) %w2, i32 -1 acq_rel
  atomicrmw fsub ptr addrspace(1) %floats, float 1.5 monotonic
  %f1 = getelementptr float, ptr addrspace(1) %floats, i32 1
  atomicrmw fmax ptr addrspace(1) %f1, float 2.5 monotonic
  %own = alloca i32
  store i32 5, ptr %own
  atomicrmw add ptr %own, i32 6 monotonic
  %sum = load i32, ptr %own
  %w3 = getelementptr i32, ptr addrspace(1) %words, i32 3
  store i32 %sum, ptr addrspace(1) %w3
  ret void
}
