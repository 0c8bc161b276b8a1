; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=nvptx64 -mcpu=sm_80 -mattr=+ptx70
; flags: -march=nvptx64 -mcpu=sm_60
; launch: {"kernel":"chosen","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","value":[5,6]},{"type":"i32","count":2,"expect":[5,6]}]}
; launch: {"kernel":"changed","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i32","value":[5,6]},{"type":"i32","count":2,"expect":[6,6]}]}

; Without cvta.param, an argument whose address is needed is copied.
define ptx_kernel void @chosen(ptr byval([2 x i32]) align 4 %a, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %id, 0
  %second = getelementptr i32, ptr %a, i32 1
  %from = select i1 %first, ptr %a, ptr %second
  %x = load i32, ptr %from
  %mine = getelementptr i32, ptr %out, i32 %id
  store i32 %x, ptr %mine
  ret void
}

; Each thread writes its own copy, through a pointer that is chosen.
define ptx_kernel void @changed(ptr byval([2 x i32]) align 4 %a, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %id, 0
  %second = getelementptr i32, ptr %a, i32 1
  %to = select i1 %first, ptr %a, ptr %second
  store i32 %id, ptr %to
  %x = load i32, ptr %a
  %y = load i32, ptr %second
  %sum = add i32 %x, %y
  %mine = getelementptr i32, ptr %out, i32 %id
  store i32 %sum, ptr %mine
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
