; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":4,"expect":[1,2,3,4]},{"type":"i32","value":-1},{"type":"i8","value":-1},{"type":"i32","value":2147483647}]}
; optimized prints: +8], %
@tile = internal addrspace(3) global [4 x i32] undef, align 16

; No sum has nsw or nuw, and all but the second wrap.
define ptx_kernel void @k(ptr %out, i32 %ones, i8 %byte, i32 %most) {
  %zero = add i32 %ones, 1
  %wide0 = zext i32 %zero to i64
  %a = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %wide0
  store volatile i32 1, ptr addrspace(3) %a
  %one = add i32 %ones, 2
  %wide1 = sext i32 %one to i64
  %b = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %wide1
  store volatile i32 2, ptr addrspace(3) %b
  %two = add i8 %byte, 3
  %wide2 = zext i8 %two to i64
  %c = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %wide2
  store volatile i32 3, ptr addrspace(3) %c
  %three = add i32 %most, -2147483644
  %wide3 = zext i32 %three to i64
  %d = getelementptr inbounds i32, ptr addrspace(3) @tile, i64 %wide3
  store volatile i32 4, ptr addrspace(3) %d
  %all = load <4 x i32>, ptr addrspace(3) @tile
  store <4 x i32> %all, ptr %out
  ret void
}
