; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","count":2,"expect":[0,1]}]}
; omits: blockIdx

; As clang -O0 writes a conversion of threadIdx to uint3.
%struct.__cuda_builtin_threadIdx_t = type { i8 }
%struct.__cuda_builtin_blockIdx_t = type { i8 }
@threadIdx = extern_weak dso_local addrspace(1) global %struct.__cuda_builtin_threadIdx_t, align 1
@blockIdx = extern_weak dso_local addrspace(1) global %struct.__cuda_builtin_blockIdx_t, align 1

define linkonce_odr i32 @convert(ptr nonnull dereferenceable(1) %this) noinline {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  ret i32 %x
}

define ptx_kernel void @k(ptr %out) {
  %id = call i32 @convert(ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr))
  %mine = getelementptr i32, ptr %out, i32 %id
  store i32 %id, ptr %mine
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
