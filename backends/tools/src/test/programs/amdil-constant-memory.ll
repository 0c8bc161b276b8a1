; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=rv770 -mattr=+no-inline
; flags: -march=amdil -mcpu=tahiti -mattr=+debug,+64on32BitPtr
; launch: {"kernel":"apart","grid":[1],"block":[3],"args":[{"type":"i32","count":3,"expect":[111,232,323]},{"type":"i16","data":[100,200,300]}]}
; launch: {"kernel":"meeting","grid":[1],"block":[3],"args":[{"type":"i32","count":3,"expect":[11,1008,23]},{"type":"i32","data":[7,8,9]}]}
; prints: ;memory:datareqd
target triple = "spir"
@tens = addrspace(2) constant [3 x i32] [i32 10, i32 20, i32 30]
@ones = addrspace(2) constant [3 x i8] c"\01\02\03"
@links = addrspace(2) constant [3 x ptr addrspace(2)] [ptr addrspace(2) @tens, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @tens, i32 8), ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @tens, i32 4)]
declare i32 @_Z12get_local_idj(i32)

define ptr addrspace(2) @link(i32 %id) {
  %slot = getelementptr ptr addrspace(2), ptr addrspace(2) @links, i32 %id
  %link = load ptr addrspace(2), ptr addrspace(2) %slot
  ret ptr addrspace(2) %link
}

define i32 @digits(ptr addrspace(2) %p, i32 %id) {
  %ten = load i32, ptr addrspace(2) %p
  %at = getelementptr i8, ptr addrspace(2) @ones, i32 %id
  %byte = load i8, ptr addrspace(2) %at
  %one = zext i8 %byte to i32
  %sum = add i32 %ten, %one
  ret i32 %sum
}

; The argument can have a buffer of its own, and so can the module's data.
define spir_kernel void @apart(ptr addrspace(1) %out, ptr addrspace(2) %hundreds) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %link = call ptr addrspace(2) @link(i32 %id)
  %low = call i32 @digits(ptr addrspace(2) %link, i32 %id)
  %at = getelementptr i16, ptr addrspace(2) %hundreds, i32 %id
  %short = load i16, ptr addrspace(2) %at
  %high = zext i16 %short to i32
  %sum = add i32 %low, %high
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; Here they meet, so both are in global memory.
define spir_kernel void @meeting(ptr addrspace(1) %out, ptr addrspace(2) %given) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %link = call ptr addrspace(2) @link(i32 %id)
  %isGiven = icmp ne ptr addrspace(2) %given, null
  %isSecond = icmp eq i32 %id, 1
  %both = and i1 %isGiven, %isSecond
  %second = getelementptr i32, ptr addrspace(2) %given, i32 1
  %p = select i1 %both, ptr addrspace(2) %second, ptr addrspace(2) %link
  %low = call i32 @digits(ptr addrspace(2) %p, i32 %id)
  %extra = select i1 %both, i32 998, i32 0
  %sum = add i32 %low, %extra
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}
