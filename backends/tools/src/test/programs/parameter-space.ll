; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i64","value":30064771077},{"type":"i32","count":1,"expect":[7]}]}
target triple = "nvptx64-nvidia-cuda"
define ptx_kernel void @k(ptr byval([2 x i32]) align 8 %pair, ptr %out) {
  %parameter = addrspacecast ptr %pair to ptr addrspace(101)
  %second = getelementptr i32, ptr addrspace(101) %parameter, i32 1
  %v = load i32, ptr addrspace(101) %second
  store i32 %v, ptr %out
  ret void
}
