; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","value":[5,6,7]},{"type":"i32","value":[8,9]},{"type":"i32","count":1,"expect":[16]}]}
; prints: .version 7.7
; prints: cvta.param.u64
; omits: __local_depot
define internal i32 @read(ptr %p, i32 %i) noinline {
  %q = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %q
  ret i32 %v
}
define ptx_kernel void @k(ptr byval([3 x i32]) "nvvm.grid_constant" %a, ptr byval([2 x i32]) %b, ptr %out) {
  %x = call i32 @read(ptr %a, i32 2)
  %y = call i32 @read(ptr %b, i32 1)
  %sum = add i32 %x, %y
  store i32 %sum, ptr %out
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"grid_constant", !{i32 2}}
