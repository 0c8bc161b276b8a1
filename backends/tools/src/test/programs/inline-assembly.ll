; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","value":10},{"type":"i32","count":4,"expect":[13,10,30,1]}]}
; prints: // costs $5
define ptx_kernel void @k(i32 %n, ptr %out) {
  ; The tied input is still needed afterwards.
  %sum = call i32 asm "add.s32 $0, $0, $2;", "=r,0,n"(i32 %n, i32 3)
  %both = call { i32, i32 } asm sideeffect "{ .reg .pred p; setp.gt.s32 p, $2, 0; selp.b32 $1, 1, 0, p; mul.lo.s32 $0, $2, ${3:c}; } // costs $$5", "=r,=r,r,i,~{memory}"(i32 %n, i32 3)
  %product = extractvalue { i32, i32 } %both, 0
  %positive = extractvalue { i32, i32 } %both, 1
  %a = insertvalue [4 x i32] poison, i32 %sum, 0
  %b = insertvalue [4 x i32] %a, i32 %n, 1
  %c = insertvalue [4 x i32] %b, i32 %product, 2
  %d = insertvalue [4 x i32] %c, i32 %positive, 3
  store [4 x i32] %d, ptr %out
  ret void
}
