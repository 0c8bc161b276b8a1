; flags: -march=nvptx64 -mcpu=sm_80 -mattr=+no-fma
; flags: -march=ptx64 -mcpu=sm_13
; prints: mul.rn.f32
; omits: fma.rn
define ptx_kernel void @k(float %a, ptr %out) {
  %r = call float @llvm.fmuladd.f32(float %a, float %a, float %a)
  store float %r, ptr %out
  ret void
}
declare float @llvm.fmuladd.f32(float, float, float)
