; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","value":16},{"type":"f32","count":1,"expect":[8.5],"tolerance":1e-6},{"type":"f64","data":[8],"expect":[0.125]}]}
; prints: rcp.approx.f32
; omits: sqrt.rn
; prints: rsqrt.approx.f32
; prints: div.approx.f32
; prints: rcp.rn.f32
; prints: rcp.rn.f64
; omits: div.rn
define ptx_kernel void @k(float %x, ptr %out, ptr %wide) {
  %root = call afn float @llvm.sqrt.f32(float %x)
  %a = fdiv afn arcp float 8.0, %root
  %b = fdiv afn float %a, %x
  %c = fdiv float 1.0, %b
  %quarter = fdiv afn arcp float %c, 4.0
  %inverse = fdiv afn float 1.0, %quarter
  %sum = fadd float %inverse, %c
  store float %sum, ptr %out
  %y = load double, ptr %wide
  %d = fdiv afn double 1.0, %y
  store double %d, ptr %wide
  ret void
}
declare float @llvm.sqrt.f32(float)
