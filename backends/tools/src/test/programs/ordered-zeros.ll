; flags: -march=nvptx64 -mcpu=sm_20
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u16","data":[0,32768,32768,0]},{"type":"u16","count":4,"expect":[32768,32768,0,0]}]}
define ptx_kernel void @k(ptr %in, ptr %out) {
  %a = load <2 x half>, ptr %in
  %second = getelementptr half, ptr %in, i32 2
  %b = load <2 x half>, ptr %second
  %least = call <2 x half> @llvm.minimumnum.v2f16(<2 x half> %a, <2 x half> %b)
  %greatest = call <2 x half> @llvm.maximumnum.v2f16(<2 x half> %a, <2 x half> %b)
  store <2 x half> %least, ptr %out
  %rest = getelementptr half, ptr %out, i32 2
  store <2 x half> %greatest, ptr %rest
  ret void
}
