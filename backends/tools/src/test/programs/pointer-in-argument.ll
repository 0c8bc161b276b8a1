; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":1,"expect":[9]}]}
; prints: st.global.u32
; omits: __local_depot
define ptx_kernel void @k(ptr byval({ ptr }) align 8 %p) {
  %out = load ptr, ptr %p
  store i32 9, ptr %out
  ret void
}
