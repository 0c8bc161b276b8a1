; flags: -march=nvptx64 -mcpu=sm_20
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":1,"expect":[8]}]}
; prints: .version 3.1
@pointer = global ptr getelementptr (i32, ptr @"odd name", i32 1)
@"odd name" = internal global [2 x i32] [i32 7, i32 8]
@param0 = internal alias ptr, ptr @pointer
@llvm.used = appending global [1 x ptr] [ptr @pointer], section "llvm.metadata"

define ptx_kernel void @k(ptr %out) {
  %p = load ptr, ptr @param0
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  ret void
}
