; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=nvptx -mcpu=sm_20
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":8,"expect":[4,6,0,1,0,2,3,5]},{"type":"i32","value":4},{"type":"i8","value":-1},{"type":"i8","value":127}]}
; optimized prints: +-4]
define ptx_kernel void @k(ptr %p, i32 %four, i8 %ones, i8 %most) {
  %before = add nsw i32 %four, -1
  %a = getelementptr i32, ptr %p, i32 %before
  store i32 1, ptr %a
  %odd = or disjoint i32 %four, 1
  %wide = zext i32 %odd to i64
  %b = getelementptr i32, ptr %p, i64 %wide
  store i32 2, ptr %b
  %half = lshr i32 %four, 1
  %next = add nuw nsw i32 %half, 1
  %c = getelementptr { i32, i32 }, ptr %p, i32 %next, i32 0
  store i32 3, ptr %c
  %last = getelementptr { i32, i32 }, ptr %p, i32 %next, i32 1
  store i32 5, ptr %last

  ; These sums wrap in the way that their extensions would show.
  %zero = add nsw i8 %ones, 1
  %unsigned = zext i8 %zero to i32
  %d = getelementptr i32, ptr %p, i32 %unsigned
  store i32 4, ptr %d
  %least = add nuw i8 %most, 1
  %far = getelementptr i32, ptr %p, i32 129
  %e = getelementptr i32, ptr %far, i8 %least
  store i32 6, ptr %e
  ret void
}
