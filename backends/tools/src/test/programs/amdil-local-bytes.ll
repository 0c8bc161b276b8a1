; flags: -march=amdil -mcpu=rv770
; flags: -march=amdil -mcpu=rv710 -mattr=+no-inline,+64BitPtr
; flags: -march=amdil -mcpu=cypress -mattr=+cal=950
; flags: -march=amdil -mcpu=cypress -mattr=+debug
; flags: -march=amdil -mcpu=tahiti -mattr=+debug,+64BitPtr
; launch: {"kernel":"k","grid":[2],"block":[4],"args":[{"type":"i32","count":8,"expect":[67305985,67305985,67305985,0,134678021,134678021,134678021,0]}]}
target datalayout = "e-p:32:32"
target triple = "spir"
@bytes = addrspace(3) global [4 x i8] undef, align 4
declare i32 @_Z12get_local_idj(i32)
declare i32 @_Z13get_global_idj(i32)
declare void @_Z7barrierj(i32)

; Four threads each write one byte of a word. The array must not be taken for the null pointer.
define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %id = call i32 @_Z12get_local_idj(i32 0)
  %global = call i32 @_Z13get_global_idj(i32 0)
  %next = add i32 %global, 1
  %byte = trunc i32 %next to i8
  %mine = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
  store i8 %byte, ptr addrspace(3) %mine
  call void @_Z7barrierj(i32 1)
  %isLast = icmp eq i32 %id, 3
  %p = select i1 %isLast, ptr addrspace(3) null, ptr addrspace(3) @bytes
  %isNull = icmp eq ptr addrspace(3) %p, null
  br i1 %isNull, label %done, label %copy
copy:
  %word = load i32, ptr addrspace(3) %p
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %global
  store i32 %word, ptr addrspace(1) %to
  br label %done
done:
  ret void
}
