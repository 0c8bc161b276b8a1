; flags: -march=amdil
; error: 6: this image cannot be traced to one argument
define spir_kernel void @k(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %a, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %b, i32 %x) {
  %first = icmp eq i32 %x, 0
  %image = select i1 %first, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %a, target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %b
  call void @_Z12write_imagei14ocl_image1d_woiDv4_i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) %image, i32 0, <4 x i32> zeroinitializer)
  ret void
}
declare void @_Z12write_imagei14ocl_image1d_woiDv4_i(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), i32, <4 x i32>)
