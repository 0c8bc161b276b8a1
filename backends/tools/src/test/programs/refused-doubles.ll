; flags: -march=amdil -mcpu=juniper
; flags: -march=amdil -mcpu=cypress -mattr=-fp64
; error: 5: has no doubles
define spir_kernel void @k(double %a, ptr addrspace(1) %out) {
  %sum = fadd double %a, %a
  store double %sum, ptr addrspace(1) %out
  ret void
}
