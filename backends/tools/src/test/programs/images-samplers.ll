; flags: -march=amdil -mcpu=cedar
; flags: -march=amdil -mcpu=tahiti
; flags: -march=amdil -mcpu=cayman -mattr=+no-inline,+multi_uav
; flags: -march=amdil -mcpu=tahiti -mattr=+debug,+macrodb,+64BitPtr
; prints: ;image:image:2D:RO:0:1:0
; prints: ;sampler:given:0:0:0
; prints: ;sampler:unknown_22:2:1:22
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","image":[2,2,1],"data":[1,2,3,4,2,4,6,8,4,8,12,16,8,16,24,32]},{"type":"i32","value":20},{"type":"f32","count":24,"expect":[1,2,3,4,2,4,6,8,0,0,0,0,2,4,6,8,1,2,3,4,3.71875,7.4375,11.15625,14.875]}]}
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","image":[2,2,1],"data":[1,2,3,4,2,4,6,8,4,8,12,16,8,16,24,32]},{"type":"i32","value":21},{"type":"f32","count":24,"expect":[8,16,24,32,2,4,6,8,0,0,0,0,2,4,6,8,1,2,3,4,3.71875,7.4375,11.15625,14.875]}]}
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","image":[2,2,1],"data":[1,2,3,4,2,4,6,8,4,8,12,16,8,16,24,32]},{"type":"i32","value":36},{"type":"f32","count":24,"expect":[2.1875,4.375,6.5625,8.75,2,4,6,8,0,0,0,0,2,4,6,8,1,2,3,4,3.71875,7.4375,11.15625,14.875]}]}

; The texels are multiples of 1 2 / 4 8. The given samplers clamp to the edge: nearest, nearest and
; normalized, and linear. The fixed ones: edge, border, repeat, mirror, and linear.
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %given, ptr addrspace(1) %out) {
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %given, <2 x float> <float 0.75, float 0.75>, ptr addrspace(1) %out, i32 0)
  %s0 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %s0, <2 x float> <float 7.5, float 0.25>, ptr addrspace(1) %out, i32 1)
  %s1 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 20)
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %s1, <2 x float> <float -0.5, float 0.25>, ptr addrspace(1) %out, i32 2)
  %s2 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 23)
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %s2, <2 x float> <float 1.75, float 0.25>, ptr addrspace(1) %out, i32 3)
  %s3 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 25)
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %s3, <2 x float> <float 1.75, float 0.25>, ptr addrspace(1) %out, i32 4)
  %s4 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 34)
  call void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %s4, <2 x float> <float 1.25, float 0.875>, ptr addrspace(1) %out, i32 5)
  ret void
}

define void @fetch(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> %at, ptr addrspace(1) %out, i32 %index) noinline {
  %variable = alloca target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
  store target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, ptr %variable
  %loaded = load target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr %variable
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %loaded, target("spirv.Sampler") %sampler, <2 x float> %at)
  %slot = getelementptr <4 x float>, ptr addrspace(1) %out, i32 %index
  store <4 x float> %texel, ptr addrspace(1) %slot
  ret void
}

declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)
