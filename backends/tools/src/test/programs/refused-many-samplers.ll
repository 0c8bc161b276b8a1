; flags: -march=amdil
; error: 20: at most 16 samplers
define spir_kernel void @k(ptr addrspace(1) %image) !kernel_arg_base_type !0 {
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 16, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 17, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 18, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 19, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 20, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 21, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 22, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 23, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 24, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 25, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 32, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 33, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 34, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 35, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 36, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 37, float 0.0)
  call <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1) %image, i32 38, float 0.0)
  ret void
}
declare <4 x float> @_Z11read_imagef14ocl_image1d_ro11ocl_samplerf(ptr addrspace(1), i32, float)
!0 = !{!"image1d_t"}
