; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","count":2,"expect":[120,-5]}]}
; prints: .callprototype
@table = global [2 x ptr] [ptr @factorial, ptr @negate]

define i32 @factorial(i32 %n) {
  %done = icmp ule i32 %n, 1
  br i1 %done, label %base, label %step
base:
  ret i32 1
step:
  %less = sub i32 %n, 1
  %rest = call i32 @factorial(i32 %less)
  %product = mul i32 %n, %rest
  ret i32 %product
}

define i32 @negate(i32 %n) {
  %r = sub i32 0, %n
  ret i32 %r
}

define ptx_kernel void @k(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %slot = getelementptr ptr, ptr @table, i32 %id
  %f = load ptr, ptr %slot
  %r = call i32 %f(i32 5)
  %p = getelementptr i32, ptr %out, i32 %id
  store i32 %r, ptr %p
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
