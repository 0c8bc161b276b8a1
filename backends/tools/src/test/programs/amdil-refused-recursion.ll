; flags: -march=amdil -mcpu=cayman
; flags: -march=amdil -mcpu=cayman -mattr=+no-inline
; error: 5: this call of '@f' is recursive, and the processor 'cayman' has no stack; no device can compile this
define void @f() {
  call void @f()
  ret void
}
define spir_kernel void @k() {
  call void @f()
  ret void
}
