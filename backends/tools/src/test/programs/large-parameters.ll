; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=ptx64
; prints: .version 8.1
define ptx_kernel void @k(i8 %first, ptr byval([544 x i64]) align 8 %rest) {
  ret void
}
