; flags: -march=nvptx64 -mcpu=sm_90
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u8","count":6,"expect":[1,0,1,1,1,0]},{"type":"i32","value":1}]}
; optimized omits: isspacep.global
; optimized omits: isspacep.local
; optimized omits: isspacep.shared::cluster
; prints: isspacep.shared %
@tile = internal addrspace(3) global [4 x i32] undef

define ptx_kernel void @k(ptr %out, i32 %one) {
  %own = alloca i32
  %global = getelementptr i8, ptr %out, i32 %one
  %shared = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %one
  %isZero = icmp eq i32 %one, 0
  %either = select i1 %isZero, ptr %shared, ptr %global
  %a = call i1 @llvm.nvvm.isspacep.global(ptr %global)
  %b = call i1 @llvm.nvvm.isspacep.global(ptr %shared)
  %c = call i1 @llvm.nvvm.isspacep.shared(ptr %shared)
  %d = call i1 @llvm.nvvm.isspacep.shared.cluster(ptr %shared)
  %e = call i1 @llvm.nvvm.isspacep.local(ptr %own)
  %f = call i1 @llvm.nvvm.isspacep.shared(ptr %either)
  %1 = insertelement <6 x i1> poison, i1 %a, i32 0
  %2 = insertelement <6 x i1> %1, i1 %b, i32 1
  %3 = insertelement <6 x i1> %2, i1 %c, i32 2
  %4 = insertelement <6 x i1> %3, i1 %d, i32 3
  %5 = insertelement <6 x i1> %4, i1 %e, i32 4
  %6 = insertelement <6 x i1> %5, i1 %f, i32 5
  %bytes = zext <6 x i1> %6 to <6 x i8>
  store <6 x i8> %bytes, ptr %out, align 1
  ret void
}
declare i1 @llvm.nvvm.isspacep.global(ptr)
declare i1 @llvm.nvvm.isspacep.shared(ptr)
declare i1 @llvm.nvvm.isspacep.shared.cluster(ptr)
declare i1 @llvm.nvvm.isspacep.local(ptr)
