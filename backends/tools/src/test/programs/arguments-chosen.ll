; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","value":[5,6,7]},{"type":"i32","count":2,"expect":[11,5]}]}
; prints: cvta.param.u64
; prints: [k_param_0];
; omits: __local_depot

; An argument that is only read stays in place, though a load may go to it or elsewhere.
define ptx_kernel void @k(ptr byval([3 x i32]) align 4 %a, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %id, 0
  %second = getelementptr i32, ptr %a, i32 1
  %mine = getelementptr i32, ptr %out, i32 %id
  %from = select i1 %first, ptr %second, ptr %mine
  %x = load i32, ptr %from
  %y = load i32, ptr %a
  %sum = add i32 %x, %y
  store i32 %sum, ptr %mine
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
