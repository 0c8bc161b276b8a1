; flags: -march=amdil -mcpu=tahiti
; error: 3: needs 65540 bytes of private memory, and the processor 'tahiti' has 65536; no device can compile this
define spir_kernel void @k(i32 %index) {
  %big = alloca [16384 x i32]
  %p = getelementptr i32, ptr %big, i32 %index
  store volatile i32 0, ptr %p
  ret void
}
