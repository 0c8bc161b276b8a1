; A constant argument that has a buffer of its own is the address 0, which would equal null here.
; flags: -march=amdil -mcpu=cypress
; launch: {"kernel":"k","grid":[1],"block":[3],"args":[{"type":"i32","count":3,"expect":[0,1,0]},{"type":"i32","data":[7,8]}]}
target triple = "spir"
declare i32 @_Z12get_local_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(2) %table) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %isFound = icmp ne i32 %id, 0
  %index = sub i32 %id, 1
  %entry = getelementptr i32, ptr addrspace(2) %table, i32 %index
  %found = select i1 %isFound, ptr addrspace(2) %entry, ptr addrspace(2) null
  %isFirst = icmp eq ptr addrspace(2) %found, %table
  %result = zext i1 %isFirst to i32
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %to
  ret void
}
