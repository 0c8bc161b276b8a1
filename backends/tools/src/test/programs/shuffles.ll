; flags: -march=amdil -mcpu=cypress
; flags: -march=ptx32 -mcpu=sm_20
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"i32","data":[10,11,12,13]},{"type":"u32","data":[7,2,4294967289,12]},{"type":"i32","count":8,"expect":[13,12,11,10,23,12,11,20]}]}
target triple = "spir"
declare <4 x i32> @_Z7shuffleDv4_iDv4_j(<4 x i32>, <4 x i32>)
declare <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32>, <4 x i32>, <4 x i32>)

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %masks, ptr addrspace(1) %out) {
  %v = load <4 x i32>, ptr addrspace(1) %in
  %mask = load <4 x i32>, ptr addrspace(1) %masks
  %one = call <4 x i32> @_Z7shuffleDv4_iDv4_j(<4 x i32> %v, <4 x i32> %mask)
  %two = call <4 x i32> @_Z8shuffle2Dv4_iS_Dv4_j(<4 x i32> %v, <4 x i32> <i32 20, i32 21, i32 22, i32 23>, <4 x i32> %mask)
  store <4 x i32> %one, ptr addrspace(1) %out
  %second = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  store <4 x i32> %two, ptr addrspace(1) %second
  ret void
}
