; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u64","data":[5,9]},{"type":"u64","count":2,"expect":[9,6]}]}
; prints: .version 8.3
define ptx_kernel void @k(ptr %in, ptr %out) {
  %v = load i128, ptr %in
  %swapped = call i128 asm "{ .reg .b64 a, b; mov.b128 {a, b}, $1; mov.b128 $0, {b, a}; }", "=q,q"(i128 %v)
  %w = bitcast i128 %swapped to <4 x i32>
  %r = call <4 x i32> asm "{ .reg .b64 a, b; mov.b128 {a, b}, $0; add.u64 b, b, 1; mov.b128 $0, {a, b}; }", "=q,0"(<4 x i32> %w)
  store <4 x i32> %r, ptr %out
  ret void
}
