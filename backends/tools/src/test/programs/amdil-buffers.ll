; flags: -march=amdil -mcpu=cypress -mattr=+multi_uav
; launch: {"kernel":"k","grid":[1],"block":[1],"args":[{"type":"i32","data":[1]},{"type":"i32","data":[2]},{"type":"i8","count":4,"expect":[0,2,0,0]},{"type":"i32","count":1,"expect":[2]},{"type":"i32","count":1,"expect":[7]},{"type":"i32","data":[5]},{"type":"i32","value":0}]}
; prints: ;pointer:a:opaque:1:1:0:uav:0:16:RO
; prints: ;pointer:b:opaque:1:1:16:uav:0:16:RO
; prints: ;pointer:bytes:opaque:1:1:32:uav:8:16:RW
; prints: ;pointer:counter:opaque:1:1:48:uav:8:16:RW
; prints: ;pointer:out:opaque:1:1:64:uav:1:16:RW
; prints: ;pointer:table:opaque:1:1:80:hc:2:16:RO
target triple = "spir"

define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %bytes, ptr addrspace(1) %counter, ptr addrspace(1) %out, ptr addrspace(2) %table, i32 %which) {
  %first = icmp ne i32 %which, 0
  %p = select i1 %first, ptr addrspace(1) %a, ptr addrspace(1) %b
  %x = load i32, ptr addrspace(1) %p
  %byte = trunc i32 %x to i8
  %second = getelementptr i8, ptr addrspace(1) %bytes, i32 1
  store i8 %byte, ptr addrspace(1) %second
  %old = atomicrmw add ptr addrspace(1) %counter, i32 %x monotonic
  %y = load i32, ptr addrspace(2) %table
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
