; Nothing here allows the error of the hardware's estimates. The loose quotient and root must not
; replace the exact ones that follow them.
; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=rv710
; flags: -march=amdil -mcpu=tahiti -mattr=+macrodb
; flags: -march=ptx32 -mcpu=sm_10
; flags: -march=ptx32 -mcpu=sm_13
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"f32","value":1},{"type":"f32","value":3},{"type":"f32","count":2},{"type":"f32","count":4,"expect":[0.33333334,1.7320508,3,1.7320508]}]}
target triple = "spir"

declare float @_Z4sqrtf(float)

define spir_kernel void @k(float %x, float %y, ptr addrspace(1) %loose, ptr addrspace(1) %out) {
  %a = fdiv float %x, %y, !fpmath !0
  store volatile float %a, ptr addrspace(1) %loose
  %b = call float @llvm.sqrt.f32(float %y), !fpmath !0
  store volatile float %b, ptr addrspace(1) %loose
  %quotient = fdiv nnan ninf contract float %x, %y
  store float %quotient, ptr addrspace(1) %out
  %root = call arcp float @llvm.sqrt.f32(float %y)
  %p1 = getelementptr float, ptr addrspace(1) %out, i32 1
  store float %root, ptr addrspace(1) %p1
  %tight = fdiv float %x, %quotient, !fpmath !1
  %p2 = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %tight, ptr addrspace(1) %p2
  %builtin = call float @_Z4sqrtf(float %y), !fpmath !1
  %p3 = getelementptr float, ptr addrspace(1) %out, i32 3
  store float %builtin, ptr addrspace(1) %p3
  ret void
}

!0 = !{float 3.0}
!1 = !{float 1.0}
