; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","value":[5,6,7]},{"type":"i32","count":1,"expect":[35]}]}
; optimized omits: __local_depot
define ptx_kernel void @k(ptr byval({ i32, i32, i32 }) align 4 %a, ptr %out) {
  %second = getelementptr i32, ptr %a, i32 1
  %third = getelementptr i32, ptr %a, i32 2
  %x = load i32, ptr %a
  store i32 %x, ptr %second
  %y = load i32, ptr %second
  %z = load i32, ptr %third
  %product = mul i32 %y, %z
  store i32 %product, ptr %out
  ret void
}
