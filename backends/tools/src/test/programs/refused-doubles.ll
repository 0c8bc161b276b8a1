; flags: -march=amdil -mcpu=juniper
; flags: -march=amdil -mcpu=cypress -mattr=-fp64
; error: 6: has no doubles
define spir_kernel void @k(ptr addrspace(1) %out) {
  %a = load double, ptr addrspace(1) %out
  %sum = fadd double %a, %a
  store double %sum, ptr addrspace(1) %out
  ret void
}
