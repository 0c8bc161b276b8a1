target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

declare float @scale(float)

define ptx_kernel void @apply(ptr %values) {
  %x = load float, ptr %values
  %y = call float @scale(float %x)
  store float %y, ptr %values
  ret void
}

!llvm.ident = !{!0}
!0 = !{!"caller"}
