; flags: -march=nvptx64 -mcpu=sm_80
; prints: fma.rn.f32
; omits: fma.rn.f64
define float @allowed(float %a, float %b, float %c) {
  %product = fmul contract float %a, %b
  %sum = fadd contract float %c, %product
  ret float %sum
}

define double @forbidden(double %a, double %b, double %c) {
  %product = fmul double %a, %b
  %sum = fadd contract double %product, %c
  ret double %sum
}
