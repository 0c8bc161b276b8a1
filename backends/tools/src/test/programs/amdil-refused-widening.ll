; flags: -march=amdil -mcpu=tahiti -mattr=+64BitPtr
; error: 6: this depends on pointers having 32 bits
target datalayout = "e-p:32:32"
define spir_kernel void @k(ptr addrspace(1) %list) {
  %second = getelementptr i8, ptr addrspace(1) %list, i32 4
  store ptr addrspace(1) %list, ptr addrspace(1) %second
  ret void
}
