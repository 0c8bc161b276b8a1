; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"shared":8,"args":[{"type":"i32","value":3},{"type":"i32","count":2,"expect":[1,0]}]}
; prints: .version 7.3
; prints: .extern .shared .align 4 .b8 dynamic[];
@dynamic = external addrspace(3) global [0 x i32], align 4

define ptx_kernel void @k(i32 %n, ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = getelementptr i32, ptr addrspace(3) @dynamic, i32 %id
  store i32 %id, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier0()
  %other = xor i32 %id, 1
  %theirs = getelementptr i32, ptr addrspace(3) @dynamic, i32 %other
  %seen = load i32, ptr addrspace(3) %theirs
  %stack = call ptr @llvm.stacksave.p0()
  %array = alloca i32, i32 %n
  %last = getelementptr i32, ptr %array, i32 2
  store volatile i32 %seen, ptr %last
  %back = load volatile i32, ptr %last
  call void @llvm.stackrestore.p0(ptr %stack)
  %p = getelementptr i32, ptr %out, i32 %id
  store i32 %back, ptr %p
  ret void
}
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier0()
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
