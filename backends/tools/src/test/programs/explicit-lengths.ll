; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=amdil -mcpu=tahiti
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","data":[1,2,3,4,5,6,7]},{"type":"i32","value":3},{"type":"i32","count":20,"expect":[3,2,1,0,2,3,5,0,1,4,7,0,1,0,2,0,3,1,1,1]}]}
; The host's compiler lacks these, so their values are written out. No lane past the length is touched.
target triple = "spir"
define spir_kernel void @k(ptr addrspace(1) %in, i32 %n, ptr addrspace(1) %out) {
  %a = load <4 x i32>, ptr addrspace(1) %in, align 4
  %rest = getelementptr i32, ptr addrspace(1) %in, i32 4
  %b = call <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1) %rest, i32 4, <4 x i1> <i1 1, i1 1, i1 1, i1 0>, <4 x i32> poison)
  %reversed = call <4 x i32> @llvm.experimental.vp.reverse.v4i32(<4 x i32> %a, <4 x i1> splat (i1 1), i32 %n)
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %reversed, ptr addrspace(1) %out, <4 x i1> splat (i1 1), i32 %n)
  %spliced = call <4 x i32> @llvm.experimental.vp.splice.v4i32(<4 x i32> %a, <4 x i32> %b, i32 -2, <4 x i1> splat (i1 1), i32 %n, i32 %n)
  %o1 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 1
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %spliced, ptr addrspace(1) %o1, <4 x i1> splat (i1 1), i32 %n)
  %strided = call <4 x i32> @llvm.experimental.vp.strided.load.v4i32.p1.i32(ptr addrspace(1) %in, i32 12, <4 x i1> splat (i1 1), i32 %n)
  %o2 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 2
  call void @llvm.vp.store.v4i32.p1(<4 x i32> %strided, ptr addrspace(1) %o2, <4 x i1> splat (i1 1), i32 %n)
  %o3 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 3
  call void @llvm.experimental.vp.strided.store.v4i32.p1.i32(<4 x i32> %a, ptr addrspace(1) %o3, i32 8, <4 x i1> <i1 1, i1 1, i1 0, i1 1>, i32 %n)
  %none = call i32 @llvm.vp.cttz.elts.i32.v4i32(<4 x i32> %a, i1 false, <4 x i1> <i1 0, i1 0, i1 0, i1 1>, i32 %n)
  %near = getelementptr i32, ptr addrspace(1) %in, i32 %n
  %safe = call <4 x i1> @llvm.loop.dependence.war.mask.v4i1(ptr addrspace(1) %in, ptr addrspace(1) %near, i64 4)
  %flags = zext <4 x i1> %safe to <4 x i32>
  %count = insertelement <4 x i32> %flags, i32 %none, i32 3
  %last = shufflevector <4 x i32> %count, <4 x i32> poison, <4 x i32> <i32 3, i32 0, i32 1, i32 2>
  %o4 = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 4
  store <4 x i32> %last, ptr addrspace(1) %o4
  ret void
}
