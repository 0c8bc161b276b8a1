; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u32","data":[2141192483,4288676950,291,2146697216,1077936128],"expect":[4288676131,2141193302,291,4294180864,3233808384]}]}
; prints: neg.f32
; omits: abs.f32
; omits: neg.f64
define ptx_kernel void @k(ptr %p) {
  %a = load float, ptr %p
  %negated = fneg float %a
  store float %negated, ptr %p
  %second = getelementptr float, ptr %p, i32 1
  %b = load float, ptr %second
  %absolute = call float @llvm.fabs.f32(float %b)
  store float %absolute, ptr %second
  %third = getelementptr float, ptr %p, i32 2
  %c = load double, ptr %third
  %wide = fneg double %c
  store double %wide, ptr %third
  ; Arithmetic may give any NaN, so the instruction will do here.
  %last = getelementptr float, ptr %p, i32 4
  %d = load float, ptr %last
  %minus = fneg float %d
  %twice = fmul float %minus, 2.0
  store float %twice, ptr %last
  ret void
}
