; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":4,"expect":[1003,5,7,1000]}]}
%pair = type { i8, i32 }

; The callee's change to its copy must not reach the caller.
define { i32, <3 x i16> } @f(ptr byval(%pair) align 4 %p, i1 %one, i8 signext %minus, i24 %odd, half %h, i128 %wide) noinline {
  %field = getelementptr %pair, ptr %p, i32 0, i32 1
  %old = load i32, ptr %field
  store i32 0, ptr %field
  %a = zext i1 %one to i32
  %b = sext i8 %minus to i32
  %c = fptosi half %h to i32
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %sum = add i32 %abc, %old
  %low = trunc i24 %odd to i16
  %top = lshr i128 %wide, 100
  %high = trunc i128 %top to i16
  %v0 = insertelement <3 x i16> zeroinitializer, i16 %low, i32 0
  %v1 = insertelement <3 x i16> %v0, i16 %high, i32 2
  %r0 = insertvalue { i32, <3 x i16> } poison, i32 %sum, 0
  %r1 = insertvalue { i32, <3 x i16> } %r0, <3 x i16> %v1, 1
  ret { i32, <3 x i16> } %r1
}

define ptx_kernel void @k(ptr %out) {
  %p = alloca %pair
  store %pair { i8 1, i32 1000 }, ptr %p
  %r = call { i32, <3 x i16> } @f(ptr byval(%pair) align 4 %p, i1 true, i8 signext -2, i24 65541, half 4.0, i128 8873554201597605810476922437632)
  %sum = extractvalue { i32, <3 x i16> } %r, 0
  %v = extractvalue { i32, <3 x i16> } %r, 1
  %w = zext <3 x i16> %v to <3 x i32>
  %four = shufflevector <3 x i32> %w, <3 x i32> poison, <4 x i32> <i32 poison, i32 0, i32 2, i32 poison>
  %field = getelementptr %pair, ptr %p, i32 0, i32 1
  %kept = load i32, ptr %field
  %x = insertelement <4 x i32> %four, i32 %sum, i32 0
  %y = insertelement <4 x i32> %x, i32 %kept, i32 3
  store <4 x i32> %y, ptr %out, align 16
  ret void
}
