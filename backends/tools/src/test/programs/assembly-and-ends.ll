; flags: -march=nvptx64 -mcpu=sm_80
; prints: .version 8.1
; prints: exit;
; omits: no.such.instruction
; omits: ret;
declare void @fail() noreturn
define ptx_kernel void @k(ptr %p) "target-features"="+ptx81,+sm_80" {
  %unused = call i32 asm "no.such.instruction $0;", "=r"()
  %mask = call i32 asm "bmsk.clamp.b32 $0, 0, 3;", "=r"()
  store i32 %mask, ptr %p
  call void @fail()
  unreachable
}
