; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"joined","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f32","data":[1,2,3,4],"expect":[4,3,2,1]},{"type":"u8","data":[1,2,3,4],"expect":[2,1,3,4]}]}
; launch: {"kernel":"apart","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","data":[1,2,3,4,5,6,7,8],"expect":[1,9,9,4,4,6,6,8]},{"type":"i32","value":1}]}
; launch: {"kernel":"overwritten","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":4,"expect":[3,2,7,6]},{"type":"i32","value":2}]}
; optimized prints: ld.global.v4.f32
; optimized prints: st.global.v4.f32
; optimized prints: st.global.u16
; optimized omits: .u8
; omits: ld.global.v2.b32
; omits: ld.global.v4.b32

define ptx_kernel void @joined(ptr %p, ptr %bytes) {
  %p1 = getelementptr float, ptr %p, i32 1
  %p2 = getelementptr float, ptr %p, i32 2
  %p3 = getelementptr float, ptr %p2, i32 1
  %c = load float, ptr %p2
  %a = load float, ptr %p, align 16
  %d = load float, ptr %p3
  %b = load float, ptr %p1
  store float %d, ptr %p, align 16
  store float %a, ptr %p3
  store float %b, ptr %p2
  store float %c, ptr %p1
  %next = getelementptr i8, ptr %bytes, i32 1
  %x = load i8, ptr %bytes, align 4
  %y = load i8, ptr %next
  store i8 %x, ptr %next
  store i8 %y, ptr %bytes, align 4
  ret void
}

; Between the first two loads is a store that may alias. The next two are not aligned as a pair, and
; of the last two one is volatile.
define ptx_kernel void @apart(ptr %p, i32 %i) {
  %p1 = getelementptr i32, ptr %p, i32 1
  %p2 = getelementptr i32, ptr %p, i32 2
  %p3 = getelementptr i32, ptr %p, i32 3
  %p4 = getelementptr i32, ptr %p, i32 4
  %p5 = getelementptr i32, ptr %p, i32 5
  %p6 = getelementptr i32, ptr %p, i32 6
  %any = getelementptr i32, ptr %p, i32 %i
  %a = load i32, ptr %p, align 16
  store i32 9, ptr %any
  %b = load i32, ptr %p1
  %ab = mul i32 %a, %b
  store i32 %ab, ptr %p2
  %c = load i32, ptr %p3
  %d = load i32, ptr %p4, align 16
  %f = load volatile i32, ptr %p5
  %e = sub i32 %d, %c
  %g = mul i32 %e, %f
  store i32 %c, ptr %p4
  store i32 %g, ptr %p6
  ret void
}

; No store may move past another to the same bytes.
define ptx_kernel void @overwritten(ptr %p, i32 %i) {
  %p1 = getelementptr i32, ptr %p, i32 1
  %p2 = getelementptr i32, ptr %p, i32 2
  %p3 = getelementptr i32, ptr %p, i32 3
  %any = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %p, align 16
  store i32 3, ptr %p, align 16
  store i32 2, ptr %p1
  store i32 5, ptr %p2, align 8
  store i32 7, ptr %any
  store i32 6, ptr %p3
  ret void
}
