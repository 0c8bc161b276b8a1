target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.ctlz.i32(i32, i1)
declare i32 @llvm.acme.distance(i32, i32, i32)

define ptx_kernel void @measure(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %zeros = call i32 @llvm.ctlz.i32(i32 %a, i1 false)
  %highest = sub i32 31, %zeros
  %sum = call i32 @llvm.acme.distance(i32 %a, i32 %b, i32 %highest)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
