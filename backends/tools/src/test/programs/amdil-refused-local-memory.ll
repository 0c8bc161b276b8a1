; flags: -march=amdil -mcpu=cypress
; error: 3: needs 32772 bytes of local memory, and the processor 'cypress' has 32768; 'cypress' with +debug can compile this
@big = addrspace(3) global [8193 x i32] undef
define spir_kernel void @k() {
  store volatile i32 0, ptr addrspace(3) @big
  ret void
}
