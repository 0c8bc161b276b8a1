; flags: -march=nvptx64
; omits: sampler
target triple = "spir64"
define spir_kernel void @k() {
  %unused = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  ret void
}
declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
