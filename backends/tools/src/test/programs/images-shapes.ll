; flags: -march=amdil -mcpu=cedar
; flags: -march=amdil -mcpu=tahiti
; flags: -march=amdil -mcpu=cayman -mattr=+no-inline,+multi_uav
; prints: ;image:rows:1DA:WO:1:1:192
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","image":[2,1,1],"data":[1,2,3,4,2,4,6,8]},{"type":"i32","image":[2,3,1],"data":[10,20,30,40,11,22,33,44,12,24,36,48,13,26,39,52,14,28,42,56,15,30,45,60]},{"type":"u32","image":[2,1,1],"data":[20,40,60,80,21,42,63,84]},{"type":"i32","image":[1,2,2],"data":[30,60,90,120,31,62,93,124,32,64,96,128,33,66,99,132]},{"type":"f32","image":[1,2,3],"data":[40,80,120,160,41,82,123,164,42,84,126,168,43,86,129,172,44,88,132,176,45,90,135,180]},{"type":"i32","image":[2,4,1],"count":32,"expect":[2,4,6,8,2,4,6,8,10,20,30,40,15,30,45,60,21,42,63,84,20,40,60,80,32,64,96,128,33,66,99,132]},{"type":"f32","image":[1,2,1],"count":8,"expect":[41,82,123,164,43,86,129,172]},{"type":"i32","count":16,"expect":[1,2,3,0,2,4,3,2,2,2,3,0,4318,4313,4277,0]}]}

; Every kind of image and every query, as clang writes them.
target triple = "spir"
define spir_kernel void @k(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %line, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %lines, target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %buffer, target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %planes, target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %volume, target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane, target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 1) %rows, ptr addrspace(1) writeonly align 16 captures(none) initializes((0, 64)) %facts) {
entry:
  %0 = call target("spirv.Sampler") @__translate_sampler_initializer(i32 18)
  %call.i = call i32 @_Z13get_global_idj(i32 0)
  %vecinit.i = insertelement <2 x i32> poison, i32 %call.i, i64 0
  %vecinit1.i = insertelement <2 x i32> %vecinit.i, i32 0, i64 1
  %add.i = add nsw i32 %call.i, 1
  %call2.i = call <4 x i32> @_Z11read_imagei14ocl_image1d_ro11ocl_sampleri(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %line, target("spirv.Sampler") %0, i32 %add.i)
  call void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane, <2 x i32> %vecinit1.i, <4 x i32> %call2.i)
  %vecinit5.i = insertelement <2 x i32> %vecinit.i, i32 1, i64 1
  %conv.i = sitofp i32 %call.i to float
  %vecinit7.i = insertelement <2 x float> poison, float %conv.i, i64 0
  %1 = call float @llvm.fmuladd.f32(float %conv.i, float 7.000000e+00, float -2.500000e+00)
  %vecinit9.i = insertelement <2 x float> %vecinit7.i, float %1, i64 1
  %call10.i = call <4 x i32> @_Z11read_imagei20ocl_image1d_array_ro11ocl_samplerDv2_f(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %lines, target("spirv.Sampler") %0, <2 x float> %vecinit9.i)
  call void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane, <2 x i32> %vecinit5.i, <4 x i32> %call10.i)
  %vecinit13.i = insertelement <2 x i32> %vecinit.i, i32 2, i64 1
  %sub.i = sub nsw i32 1, %call.i
  %call14.i = call <4 x i32> @_Z12read_imageui21ocl_image1d_buffer_roi(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0) %buffer, i32 %sub.i)
  call void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane, <2 x i32> %vecinit13.i, <4 x i32> %call14.i)
  %vecinit17.i = insertelement <2 x i32> %vecinit.i, i32 3, i64 1
  %vecinit21.i = insertelement <4 x i32> <i32 0, i32 poison, i32 1, i32 0>, i32 %call.i, i64 1
  %call22.i = call <4 x i32> @_Z11read_imagei20ocl_image2d_array_roDv4_i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %planes, <4 x i32> %vecinit21.i)
  call void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane, <2 x i32> %vecinit17.i, <4 x i32> %call22.i)
  %vecinit24.i = insertelement <2 x i32> <i32 0, i32 poison>, i32 %call.i, i64 1
  %add27.i = fadd float %conv.i, 7.500000e-01
  %vecinit29.i = insertelement <4 x float> <float 5.000000e-01, float 1.500000e+00, float poison, float 0.000000e+00>, float %add27.i, i64 2
  %call30.i = call <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_f(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %volume, target("spirv.Sampler") %0, <4 x float> %vecinit29.i)
  call void @_Z12write_imagef20ocl_image1d_array_woDv2_iDv4_f(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 1) %rows, <2 x i32> %vecinit24.i, <4 x float> %call30.i)
  %call31.i = call <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %volume)
  store <4 x i32> %call31.i, ptr addrspace(1) %facts, align 16
  %call33.i = call <2 x i32> @_Z13get_image_dim14ocl_image2d_wo(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane)
  %vecinit34.i = shufflevector <2 x i32> %call33.i, <2 x i32> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %call35.i = call i32 @_Z20get_image_array_size20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0) %lines)
  %vecinit36.i = insertelement <4 x i32> %vecinit34.i, i32 %call35.i, i64 2
  %call37.i = call i32 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %planes)
  %vecinit38.i = insertelement <4 x i32> %vecinit36.i, i32 %call37.i, i64 3
  %arrayidx39.i = getelementptr inbounds nuw i8, ptr addrspace(1) %facts, i32 16
  store <4 x i32> %vecinit38.i, ptr addrspace(1) %arrayidx39.i, align 16
  %call41.i = call i32 @_Z15get_image_width14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %line)
  %call43.i = call i32 @_Z16get_image_height20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0) %planes)
  %call45.i = call i32 @_Z15get_image_depth14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %volume)
  %2 = insertelement <4 x i32> <i32 poison, i32 poison, i32 poison, i32 0>, i32 %call41.i, i64 0
  %3 = insertelement <4 x i32> %2, i32 %call43.i, i64 1
  %vecinit47.i = insertelement <4 x i32> %3, i32 %call45.i, i64 2
  %arrayidx48.i = getelementptr inbounds nuw i8, ptr addrspace(1) %facts, i32 32
  store <4 x i32> %vecinit47.i, ptr addrspace(1) %arrayidx48.i, align 16
  %call50.i = call i32 @_Z27get_image_channel_data_type14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0) %volume)
  %call52.i = call i32 @_Z27get_image_channel_data_type14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0) %line)
  %call54.i = call i32 @_Z23get_image_channel_order14ocl_image2d_wo(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1) %plane)
  %4 = insertelement <4 x i32> <i32 poison, i32 poison, i32 poison, i32 0>, i32 %call50.i, i64 0
  %5 = insertelement <4 x i32> %4, i32 %call52.i, i64 1
  %vecinit56.i = insertelement <4 x i32> %5, i32 %call54.i, i64 2
  %arrayidx57.i = getelementptr inbounds nuw i8, ptr addrspace(1) %facts, i32 48
  store <4 x i32> %vecinit56.i, ptr addrspace(1) %arrayidx57.i, align 16
  ret void
}

declare target("spirv.Sampler") @__translate_sampler_initializer(i32)
declare i32 @_Z13get_global_idj(i32)
declare void @_Z12write_imagei14ocl_image2d_woDv2_iDv4_i(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1), <2 x i32>, <4 x i32>)
declare <4 x i32> @_Z11read_imagei14ocl_image1d_ro11ocl_sampleri(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), i32)
declare <4 x i32> @_Z11read_imagei20ocl_image1d_array_ro11ocl_samplerDv2_f(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)
declare float @llvm.fmuladd.f32(float, float, float)
declare <4 x i32> @_Z12read_imageui21ocl_image1d_buffer_roi(target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0), i32)
declare <4 x i32> @_Z11read_imagei20ocl_image2d_array_roDv4_i(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0), <4 x i32>)
declare void @_Z12write_imagef20ocl_image1d_array_woDv2_iDv4_f(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 1), <2 x i32>, <4 x float>)
declare <4 x float> @_Z11read_imagef14ocl_image3d_ro11ocl_samplerDv4_f(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <4 x float>)
declare <4 x i32> @_Z13get_image_dim14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))
declare <2 x i32> @_Z13get_image_dim14ocl_image2d_wo(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1))
declare i32 @_Z20get_image_array_size20ocl_image1d_array_ro(target("spirv.Image", void, 0, 0, 1, 0, 0, 0, 0))
declare i32 @_Z20get_image_array_size20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0))
declare i32 @_Z15get_image_width14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0))
declare i32 @_Z16get_image_height20ocl_image2d_array_ro(target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 0))
declare i32 @_Z15get_image_depth14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))
declare i32 @_Z27get_image_channel_data_type14ocl_image3d_ro(target("spirv.Image", void, 2, 0, 0, 0, 0, 0, 0))
declare i32 @_Z27get_image_channel_data_type14ocl_image1d_ro(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 0))
declare i32 @_Z23get_image_channel_order14ocl_image2d_wo(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 1))
