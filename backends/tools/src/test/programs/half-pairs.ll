; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u16","data":[15360,16384],"expect":[16384,17920]}]}
; prints: ld.global.v2.b16
; prints: st.global.v2.b16
; prints: fma.rn.f16
define ptx_kernel void @k(ptr %p) {
  %x = load <2 x half>, ptr %p
  %square = fmul contract <2 x half> %x, %x
  %sum = fadd contract <2 x half> %square, %x
  store <2 x half> %sum, ptr %p
  ret void
}
