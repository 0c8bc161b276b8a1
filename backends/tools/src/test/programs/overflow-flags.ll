; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u8","data":[1,200,3,128]},{"type":"u8","count":5,"expect":[2,144,6,0,10]}]}
; A vector of bits is returned and stored within a structure.
define { <4 x i8>, <4 x i1> } @twice(<4 x i8> %v) noinline {
  %r = call { <4 x i8>, <4 x i1> } @llvm.uadd.with.overflow.v4i8(<4 x i8> %v, <4 x i8> %v)
  ret { <4 x i8>, <4 x i1> } %r
}

define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load <4 x i8>, ptr %in
  %r = call { <4 x i8>, <4 x i1> } @twice(<4 x i8> %v)
  store { <4 x i8>, <4 x i1> } %r, ptr %out
  ret void
}
