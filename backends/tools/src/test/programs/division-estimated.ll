; Each operation allows the error of the hardware's estimate, so none is refined and rounded.
; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=rv770
; flags: -march=ptx32 -mcpu=sm_10
; omits: round_nearest
; omits: cvt.rni
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"f32","data":[81,162,243,3e38],"expect":[0.125,0.17677670,0.21650635,2.4056261e17],"tolerance":3e-6},{"type":"f32","value":2}]}
target triple = "spir"

declare <4 x float> @_Z4sqrtDv4_f(<4 x float>)
declare <4 x float> @_Z13native_divideDv4_fS_(<4 x float>, <4 x float>)
declare float @_Z12native_rsqrtf(float)

define spir_kernel void @k(ptr addrspace(1) %p, float %two) {
  %x = load <4 x float>, ptr addrspace(1) %p
  %root = call <4 x float> @_Z4sqrtDv4_f(<4 x float> %x), !fpmath !1
  %third = fdiv <4 x float> %root, splat (float 3.0), !fpmath !0
  %ninth = call <4 x float> @_Z13native_divideDv4_fS_(<4 x float> %third, <4 x float> splat (float 3.0))
  %a = call afn float @llvm.sqrt.f32(float %two)
  %other = fmul float %a, %a
  %b = call float @_Z12native_rsqrtf(float %other)
  %c = fdiv arcp float %b, %a
  %d = fdiv afn float 4.0, %c
  %first = insertelement <4 x float> poison, float %d, i32 0
  %eights = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> zeroinitializer
  %result = fdiv fast <4 x float> %ninth, %eights
  store <4 x float> %result, ptr addrspace(1) %p
  ret void
}

!0 = !{float 2.5}
!1 = !{float 3.0}
