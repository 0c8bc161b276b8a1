; flags: -march=nvptx64 -mcpu=sm_80
; error: 4: '@llvm.masked.load.v4i32.p0' cannot have the type
define <4 x i32> @f(ptr %p, <2 x i1> %m) {
  %v = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <2 x i1> %m, <4 x i32> poison)
  ret <4 x i32> %v
}
