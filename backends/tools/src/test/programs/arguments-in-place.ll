; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=nvptx -mcpu=sm_20
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u64","value":30064771077},{"type":"i32","value":1},{"type":"i32","count":3,"expect":[7,12,7]}]}
; prints: [fields_param_0+4];
; prints: , k_param_0;
; omits: , fields_param_0;
; omits: , indexed_param_0;

define i32 @fields(ptr byval([2 x i32]) align 4 %p, i1 %both) noinline {
  %second = getelementptr i32, ptr %p, i32 1
  %a = load i32, ptr %p
  br i1 %both, label %more, label %done
more:
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  ret i32 %sum
done:
  ret i32 %a
}

; A device function's parameter has no address, so this one is copied.
define i32 @indexed(ptr byval([2 x i32]) align 4 %p, i32 %i) noinline {
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  ret i32 %v
}

define ptx_kernel void @k(ptr byval([2 x i32]) align 8 %p, i32 %i, ptr %out) {
  %at = getelementptr i32, ptr %p, i32 %i
  %v = load i32, ptr %at
  store i32 %v, ptr %out
  %whole = load [2 x i32], ptr %p
  %copy = alloca [2 x i32]
  store [2 x i32] %whole, ptr %copy
  %sum = call i32 @fields(ptr byval([2 x i32]) align 4 %copy, i1 true)
  %out1 = getelementptr i32, ptr %out, i32 1
  store i32 %sum, ptr %out1
  %w = call i32 @indexed(ptr byval([2 x i32]) align 4 %copy, i32 %i)
  %out2 = getelementptr i32, ptr %out, i32 2
  store i32 %w, ptr %out2
  ret void
}
