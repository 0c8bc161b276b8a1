; flags: -march=nvptx64 -mcpu=sm_80
; prints: _Z4stepff, (param0, param1);
; prints: call _Z7barrieri, (param0);
target triple = "nvptx64-nvidia-cuda"
declare float @_Z4stepff(float, float)
declare void @_Z7barrieri(i32)
define float @f(float %x) {
  %r = call float @_Z4stepff(float %x, float %x)
  call void @_Z7barrieri(i32 1)
  ret float %r
}
