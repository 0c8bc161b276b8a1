; flags: -march=amdil -mcpu=tahiti -mattr=+64BitPtr
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"u8","data":[1,2,3,4,5,6,7,8]},{"type":"u8","count":8,"expect":[0,0,0,2,3,4,5,0]}]}
; prints: uav_byte_store_addr(64)
target datalayout = "e-p:32:32"
target triple = "spir"

; Nothing reads this, so its pointers may grow.
@unused = addrspace(2) constant [2 x ptr addrspace(2)] zeroinitializer

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %from = getelementptr i8, ptr addrspace(1) %in, i32 1
  %word = load i32, ptr addrspace(1) %from, align 1
  %to = getelementptr i8, ptr addrspace(1) %out, i32 3
  store i32 %word, ptr addrspace(1) %to, align 1
  ret void
}
