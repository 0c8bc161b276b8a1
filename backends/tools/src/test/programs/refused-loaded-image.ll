; flags: -march=amdil
; flags: -march=nvptx64
; error: 6: this image cannot be traced to an argument
define spir_kernel void @k(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %unused, ptr addrspace(1) %place) {
  %image = load target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), ptr addrspace(1) %place
  call void @_Z12write_imagei14ocl_image1d_woiDv4_i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %image, i32 0, <4 x i32> zeroinitializer)
  ret void
}
declare void @_Z12write_imagei14ocl_image1d_woiDv4_i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), i32, <4 x i32>)
