; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=ptx64
; launch: {"kernel":"k","grid":[1,1,1],"block":[4,1,1],"args":[{"type":"u32","data":[1],"expect":[9]},{"type":"u32","value":2}]}
define ptx_kernel void @k(ptr %p, i32 %bits) {
  %x = bitcast i32 %bits to float
  %old = atomicrmw fadd ptr %p, float %x seq_cst
  ret void
}
