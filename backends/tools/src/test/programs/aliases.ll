; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":2,"expect":[42,7]}]}
; launch: {"kernel":"other","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":2,"expect":[42,7]}]}
; prints: .alias twice_again, twice;
; prints: .weak .func (.param .b32 func_retval0) replaceable(
; prints: .visible .global .align 4 .b8 counter[4]
; omits: hidden
@hidden.counter = internal addrspace(1) global i32 7
@counter = alias i32, ptr addrspace(1) @hidden.counter
@twice_again = alias i32 (i32), ptr @twice
@replaceable = weak alias i32 (i32), ptr @twice
@k = alias void (ptr), ptr @hidden.kernel
@other = alias void (ptr), ptr @k

define i32 @twice(i32 %n) {
  %r = shl i32 %n, 1
  ret i32 %r
}

define i32 @caller() {
  %r = call i32 @replaceable(i32 1)
  ret i32 %r
}

define private ptx_kernel void @hidden.kernel(ptr %out) {
  %r = call i32 @twice_again(i32 21)
  store i32 %r, ptr %out
  %count = load i32, ptr addrspace(1) @counter
  %next = getelementptr i32, ptr %out, i32 1
  store i32 %count, ptr %next
  ret void
}
