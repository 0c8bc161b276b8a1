; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","data":[1,2,3,4]},{"type":"f32","count":6,"expect":[0,0,2,4,6,8]}]}
; prints: ld.global.v4.f32
; prints: st.global.v2.f32
; omits: st.global.v4
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load <4 x float>, ptr %in, align 16
  %twice = fadd <4 x float> %v, %v
  %p = getelementptr float, ptr %out, i32 2
  store <4 x float> %twice, ptr %p, align 8
  ret void
}
