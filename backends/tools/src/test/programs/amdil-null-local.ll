; The first local variable cannot be at the address 0, although no operand here is a null pointer.
; flags: -march=amdil -mcpu=cypress
; launch: {"kernel":"k","grid":[1],"block":[2],"args":[{"type":"i32","count":2,"expect":[0,1]}]}
target triple = "spir"
@array = internal addrspace(3) global [4 x i32] undef
declare i32 @_Z12get_local_idj(i32)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %table = alloca [2 x ptr addrspace(3)]
  call void @llvm.memset.p0.i32(ptr %table, i8 0, i32 8, i1 false)
  %second = getelementptr ptr addrspace(3), ptr %table, i32 1
  store ptr addrspace(3) @array, ptr %second
  %id = call i32 @_Z12get_local_idj(i32 0)
  %entry = getelementptr ptr addrspace(3), ptr %table, i32 %id
  %found = load ptr addrspace(3), ptr %entry
  %isArray = icmp eq ptr addrspace(3) %found, @array
  %result = zext i1 %isArray to i32
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
