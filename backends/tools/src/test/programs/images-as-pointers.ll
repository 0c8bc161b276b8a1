; flags: -march=amdil -mcpu=cedar
; flags: -march=amdil -mcpu=tahiti
; flags: -march=amdil -mcpu=cayman -mattr=+no-inline,+multi_uav
; flags: -march=amdil -mcpu=tahiti -mattr=+debug,+macrodb,+64BitPtr
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","image":[2,2,1],"data":[1,2,3,4,2,4,6,8,4,8,12,16,8,16,24,32]},{"type":"f32","image":[1,1,1],"count":4,"expect":[4,8,12,16]},{"type":"i32","value":20}]}

define spir_kernel void @k(ptr addrspace(1) %from, ptr addrspace(1) %to, ptr addrspace(2) %sampler) !kernel_arg_base_type !0 !kernel_arg_access_qual !1 {
  %texel = call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %from, ptr addrspace(2) %sampler, <2 x i32> <i32 -1, i32 5>)
  call void @put(ptr addrspace(1) %to, <4 x float> %texel)
  ret void
}

define void @put(ptr addrspace(1) %to, <4 x float> %texel) noinline {
  call void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(ptr addrspace(1) %to, <2 x i32> zeroinitializer, <4 x float> %texel)
  ret void
}

declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
declare void @_Z12write_imagef14ocl_image2d_woDv2_iDv4_f(ptr addrspace(1), <2 x i32>, <4 x float>)

!0 = !{!"image2d_t", !"image2d_t", !"sampler_t"}
!1 = !{!"read_only", !"write_only", !"none"}
