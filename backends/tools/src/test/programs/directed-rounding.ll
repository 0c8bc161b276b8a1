; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=amdil -mcpu=tahiti
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","data":[1.0001,-1.0001,10000000000.0,-1e-10]},{"type":"u16","count":12,"expect":[15361,48128,31744,32768,15360,48129,31743,32769,15360,48128,31743,32768]}]}
target triple = "spir"
define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <4 x float>, ptr addrspace(1) %in
  %up = call <4 x half> @llvm.fptrunc.round.v4f16.v4f32(<4 x float> %v, metadata !"round.upward")
  %down = call <4 x half> @llvm.fptrunc.round.v4f16.v4f32(<4 x float> %v, metadata !"round.downward")
  %zero = call <4 x half> @llvm.fptrunc.round.v4f16.v4f32(<4 x float> %v, metadata !"round.towardzero")
  %r0 = insertvalue [3 x <4 x half>] poison, <4 x half> %up, 0
  %r1 = insertvalue [3 x <4 x half>] %r0, <4 x half> %down, 1
  %r2 = insertvalue [3 x <4 x half>] %r1, <4 x half> %zero, 2
  store [3 x <4 x half>] %r2, ptr addrspace(1) %out
  ret void
}
