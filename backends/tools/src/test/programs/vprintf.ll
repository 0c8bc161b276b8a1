; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[]}
; output: 42 and 7
@.str = private constant [10 x i8] c"%d and %d\00"

define ptx_kernel void @k() {
  %arguments = alloca { i32, i32 }
  store { i32, i32 } { i32 42, i32 7 }, ptr %arguments
  call i32 @vprintf(ptr @.str, ptr %arguments)
  ret void
}
declare i32 @vprintf(ptr, ptr)
