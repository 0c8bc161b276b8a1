; flags: -march=ptx64 -mcpu=sm_13
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","data":[4],"expect":[-4]}]}
; prints: .reg .b32 negate_param_0
; An exported function stays, and has its parameters in registers.
define i32 @negate(i32 %x, double %unused) {
  %r = sub i32 0, %x
  ret i32 %r
}
define ptx_kernel void @k(ptr %p) {
  %x = load i32, ptr %p
  %r = call i32 @negate(i32 %x, double 0.0)
  store i32 %r, ptr %p
  ret void
}
