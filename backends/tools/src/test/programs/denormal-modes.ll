; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=nvptx64 -mcpu=sm_20
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u32","data":[2147483649,1904214016]},{"type":"u32","count":12,"expect":[2147483648,1,2147483648,2147483648,2147483648,2147483648,2801795072,0,2147483648,1,0,2147483648]}]}
; prints: mul.rn.ftz.f32
; prints: fma.rn.ftz.f32
; prints: mul.rn.f32
; The input is the negative subnormal number that is nearest to zero.
define internal float @keeping(float %x, float %y) alwaysinline {
  %r = fmul float %x, %y
  ret float %r
}
define internal float @positive(float %x, float %y) alwaysinline "denormal-fp-math"="positive-zero" {
  %r = fmul float %x, %y
  ret float %r
}
define internal double @doubles(double %x) "denormal-fp-math"="preserve-sign" {
  %r = fmul double %x, 0x7000000000000000
  ret double %r
}
define ptx_kernel void @k(ptr %in, ptr %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = load float, ptr %in
  %second = getelementptr float, ptr %in, i32 1
  %big = load float, ptr %second
  %r0 = fmul float %x, %big
  %other = fcmp une float %x, 0.0
  %zero = xor i1 %other, true
  %one = zext i1 %zero to i32
  %r1 = bitcast i32 %one to float
  %r2 = call float @llvm.floor.f32(float %x)
  %r3 = call float @llvm.minimum.f32(float %x, float 0.0)
  %r4 = call float @llvm.fmuladd.f32(float %x, float %big, float -0.0)
  %r5 = call float @llvm.sqrt.f32(float %x)
  ; Inlined code keeps its own mode.
  %r6 = call float @keeping(float %x, float %big)
  %r7 = call float @positive(float %x, float %big)
  %wide = fpext float %x to double
  %scaled = fmul double %wide, 0x4630000000000000
  %r8 = fptrunc double %scaled to float
  ; A change of sign is no arithmetic.
  %r9 = fneg float %x
  %bits = bitcast float %x to i32
  %long = zext i32 %bits to i64
  %signed = or i64 %long, -9223372036854775808
  %tiny = bitcast i64 %signed to double
  %r10 = call double @doubles(double %tiny)
  %p0 = getelementptr float, ptr %out, i32 0
  store float %r0, ptr %p0
  %p1 = getelementptr float, ptr %out, i32 1
  store float %r1, ptr %p1
  %p2 = getelementptr float, ptr %out, i32 2
  store float %r2, ptr %p2
  %p3 = getelementptr float, ptr %out, i32 3
  store float %r3, ptr %p3
  %p4 = getelementptr float, ptr %out, i32 4
  store float %r4, ptr %p4
  %p5 = getelementptr float, ptr %out, i32 5
  store float %r5, ptr %p5
  %p6 = getelementptr float, ptr %out, i32 6
  store float %r6, ptr %p6
  %p7 = getelementptr float, ptr %out, i32 7
  store float %r7, ptr %p7
  %p8 = getelementptr float, ptr %out, i32 8
  store float %r8, ptr %p8
  %p9 = getelementptr float, ptr %out, i32 9
  store float %r9, ptr %p9
  %p10 = getelementptr float, ptr %out, i32 10
  store double %r10, ptr %p10
  ret void
}
