; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=tahiti -mattr=+debug
; launch: {"kernel":"own","grid":[1],"block":[4],"args":[{"type":"i32","count":4,"expect":[67305991,67305991,67305991,67305991]}]}
; launch: {"kernel":"given","grid":[1],"block":[1],"args":[{"type":"i32","count":1,"expect":[9]},{"type":"i32","local":2}]}
; prints: fence_gds
target triple = "amdil-pc-amdopencl"
@word = addrspace(4) global [4 x i8] undef, align 4
declare i32 @_Z12get_local_idj(i32)
declare void @_Z7barrierj(i32)

define spir_kernel void @own(ptr addrspace(1) %out) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %next = add i32 %id, 1
  %byte = trunc i32 %next to i8
  %mine = getelementptr i8, ptr addrspace(4) @word, i32 %id
  store i8 %byte, ptr addrspace(4) %mine
  call void @_Z7barrierj(i32 3)
  %old = atomicrmw add ptr addrspace(4) @word, i32 %id monotonic
  call void @_Z7barrierj(i32 3)
  %sum = load i32, ptr addrspace(4) @word
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @given(ptr addrspace(1) %out, ptr addrspace(4) %p) {
  %second = getelementptr i32, ptr addrspace(4) %p, i32 1
  store volatile i32 4, ptr addrspace(4) %second
  %pair = cmpxchg ptr addrspace(4) %second, i32 4, i32 9 monotonic monotonic
  %now = load volatile i32, ptr addrspace(4) %second
  store i32 %now, ptr addrspace(1) %out
  ret void
}
