; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=cayman
; flags: -march=amdil -mcpu=tahiti
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","data":[1,2,3,4,5]},{"type":"f32","count":8,"expect":[0,12,20,28,50,0,50,28]},{"type":"f32","value":[10,20,30,40]},{"type":"i32","value":1}]}
; prints: lds_store_vec_id(1) mem0.xyzw
; prints: lds_load_vec_id(1)
; prints: mem0.xyz_
; prints: mem0.xy__
; prints: .xyzw, cb1[2]
; omits: cmov_logical
target triple = "spir-unknown-unknown"

@shared = internal addrspace(3) global [8 x float] undef, align 4

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out, <4 x float> %bias, i32 %one) {
  %table = alloca [2 x <4 x float>], align 16
  %from = getelementptr float, ptr addrspace(1) %in, i32 %one
  %v = call <4 x float> @_Z6vload4jPU3AS1Kf(i32 0, ptr addrspace(1) %from)
  %sum = fadd <4 x float> %v, %bias
  store <4 x float> %bias, ptr %table, align 16
  %slot = getelementptr <4 x float>, ptr %table, i32 %one
  store <4 x float> %sum, ptr %slot, align 16
  %second = getelementptr <4 x float>, ptr %table, i32 1
  %kept = load <4 x float>, ptr %second, align 16

  %there = getelementptr float, ptr addrspace(3) @shared, i32 %one
  store <4 x float> %kept, ptr addrspace(3) %there, align 4
  %back = load <3 x float>, ptr addrspace(3) getelementptr (float, ptr addrspace(3) @shared, i32 1), align 4
  %less = fsub <3 x float> %back, <float 0.0, float 3.0, float 6.0>
  %first = getelementptr float, ptr addrspace(1) %out, i32 1
  store <3 x float> %less, ptr addrspace(1) %first, align 4

  %w = extractelement <4 x float> %sum, i32 3
  %top = fadd float %w, 5.0
  %fifth = getelementptr float, ptr addrspace(1) %out, i32 4
  store float %top, ptr addrspace(1) %fifth, align 4
  %mixed = insertelement <3 x float> %less, float %top, i32 0
  %pair = shufflevector <3 x float> %mixed, <3 x float> poison, <2 x i32> <i32 0, i32 2>
  %last = getelementptr float, ptr addrspace(1) %out, i32 6
  store <2 x float> %pair, ptr addrspace(1) %last, align 4
  ret void
}

declare <4 x float> @_Z6vload4jPU3AS1Kf(i32, ptr addrspace(1))
