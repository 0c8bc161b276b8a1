; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"u64","count":2,"expect":[4294967296,7]}],"offset":[4294967295,7,0]}
; prints: .ptr .global .align 8 k_param_0
target triple = "nvptx64-nvidia-nvcl"
declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z17get_global_offsetj(i32)
define ptx_kernel void @k(ptr addrspace(1) align 8 %out) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %old = atomicrmw umax ptr addrspace(1) %out, i64 %id monotonic
  %offset = call i64 @_Z17get_global_offsetj(i32 1)
  %second = getelementptr i64, ptr addrspace(1) %out, i32 1
  store i64 %offset, ptr addrspace(1) %second
  ret void
}
