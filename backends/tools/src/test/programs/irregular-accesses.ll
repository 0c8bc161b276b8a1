; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=tahiti
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u8","data":[0,1,2,3,4,5,6,7,8,9,10,11]},{"type":"u8","count":16,"expect":[0,3,4,5,6,7,8,9,10,2,3,4,0,160,1,0]}]}
target triple = "spir"

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %from = getelementptr i8, ptr addrspace(1) %in, i32 3
  %double = load double, ptr addrspace(1) %from, align 1
  %to = getelementptr i8, ptr addrspace(1) %out, i32 1
  store double %double, ptr addrspace(1) %to, align 1
  %even = getelementptr i8, ptr addrspace(1) %in, i32 2
  %three = load i24, ptr addrspace(1) %even, align 2
  %odd = getelementptr i8, ptr addrspace(1) %out, i32 9
  store i24 %three, ptr addrspace(1) %odd, align 1
  %fifth = getelementptr i8, ptr addrspace(1) %in, i32 5
  %bits = load <8 x i1>, ptr addrspace(1) %fifth
  %reversed = shufflevector <8 x i1> %bits, <8 x i1> poison, <8 x i32> <i32 7, i32 6, i32 5, i32 4, i32 3, i32 2, i32 1, i32 0>
  %mask = getelementptr i8, ptr addrspace(1) %out, i32 13
  store <8 x i1> %reversed, ptr addrspace(1) %mask
  %bit = extractelement <8 x i1> %bits, i32 0
  %flag = getelementptr i8, ptr addrspace(1) %out, i32 14
  store i1 %bit, ptr addrspace(1) %flag
  ret void
}
