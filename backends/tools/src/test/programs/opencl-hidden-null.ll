; A local pointer that memset made null equals no variable, and converts to the generic null.
; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1],"block":[2],"args":[{"type":"i32","count":2,"expect":[2,1]}]}
target triple = "spir64"
@array = internal addrspace(3) global [4 x i32] undef
declare i64 @_Z12get_local_idj(i32)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %table = alloca [2 x ptr addrspace(3)]
  call void @llvm.memset.p0.i32(ptr %table, i8 0, i32 16, i1 false)
  %second = getelementptr ptr addrspace(3), ptr %table, i32 1
  store ptr addrspace(3) @array, ptr %second
  %id = call i64 @_Z12get_local_idj(i32 0)
  %entry = getelementptr ptr addrspace(3), ptr %table, i64 %id
  %found = load ptr addrspace(3), ptr %entry
  %isArray = icmp eq ptr addrspace(3) %found, @array
  %generic = addrspacecast ptr addrspace(3) %found to ptr addrspace(4)
  %isNull = icmp eq ptr addrspace(4) %generic, null
  %low = zext i1 %isArray to i32
  %high = select i1 %isNull, i32 2, i32 0
  %result = or i32 %low, %high
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
