; flags: -march=amdil -mcpu=cypress -mattr=+no-inline
; flags: -march=amdil -mcpu=rv770 -mattr=+no-inline,+macrodb,+debug
; flags: -march=amdil -mcpu=tahiti -mattr=+no-inline,+64on32BitPtr
; launch: {"kernel":"first","grid":[1],"block":[1],"args":[{"type":"i32","count":4,"expect":[1003,5,1000,1]},{"type":"i8","value":[0,1,2,3,4,5,6,7]}]}
; launch: {"kernel":"second","grid":[1],"block":[1],"args":[{"type":"i32","count":4,"expect":[1003,5,1000,2]}]}
; prints: ;function:
target triple = "spir"
%pair = type { i8, i32 }
@calls = global i32 0

define void @count() {
  %old = load i32, ptr @calls
  %new = add i32 %old, 1
  store i32 %new, ptr @calls
  ret void
}

; The callee's change to its copy must not reach the caller.
define { i32, <3 x i16> } @f(ptr byval(%pair) align 4 %p, i1 %one, i8 signext %minus, i24 %odd, double %four, i128 %wide) {
  call void @count()
  %field = getelementptr %pair, ptr %p, i32 0, i32 1
  %old = load i32, ptr %field
  store volatile i32 0, ptr %field
  %a = zext i1 %one to i32
  %b = sext i8 %minus to i32
  %c = fptosi double %four to i32
  %top = lshr i128 %wide, 100
  %d = trunc i128 %top to i32
  %ab = add i32 %a, %b
  %cd = sdiv i32 %c, %d
  %abcd = add i32 %ab, %cd
  %sum = add i32 %abcd, %old
  %low = trunc i24 %odd to i16
  %v = insertelement <3 x i16> zeroinitializer, i16 %low, i32 2
  %r0 = insertvalue { i32, <3 x i16> } poison, i32 %sum, 0
  %r1 = insertvalue { i32, <3 x i16> } %r0, <3 x i16> %v, 1
  ret { i32, <3 x i16> } %r1
}

define spir_kernel void @first(ptr addrspace(1) %out, <8 x i8> %bytes) {
  %p = alloca %pair
  store %pair { i8 1, i32 1000 }, ptr %p
  %five = extractelement <8 x i8> %bytes, i32 5
  %low = zext i8 %five to i24
  %odd = or i24 %low, 65536
  %r = call { i32, <3 x i16> } @f(ptr byval(%pair) align 4 %p, i1 true, i8 signext -2, i24 %odd, double 4.0, i128 1267650600228229401496703205376)
  %sum = extractvalue { i32, <3 x i16> } %r, 0
  %v = extractvalue { i32, <3 x i16> } %r, 1
  %lane = extractelement <3 x i16> %v, i32 2
  %wide = zext i16 %lane to i32
  %field = getelementptr %pair, ptr %p, i32 0, i32 1
  %kept = load i32, ptr %field
  %calls = load i32, ptr @calls
  %v0 = insertelement <4 x i32> poison, i32 %sum, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %wide, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %kept, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %calls, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @second(ptr addrspace(1) %out) {
  call void @count()
  call spir_kernel void @first(ptr addrspace(1) %out, <8 x i8> splat (i8 5))
  ret void
}
