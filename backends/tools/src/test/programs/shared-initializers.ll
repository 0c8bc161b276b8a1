; flags: -march=nvptx64 -mcpu=sm_80
; flags: -march=nvptx64 -mcpu=sm_20
; launch: {"kernel":"k","grid":[2,1,1],"block":[3,2,1],"args":[{"type":"i32","count":12,"expect":[1,2,3,4,5,6,1,2,3,4,5,6]}]}
@zeros = internal addrspace(3) global [100 x i32] zeroinitializer
@bytes = internal addrspace(3) constant [7 x i8] c"\01\02\03\04\05\06\07"

define internal i32 @read(i32 %id) noinline {
  %far = mul i32 %id, 19
  %p = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @zeros to ptr), i32 %far
  %zero = load i32, ptr %p
  store i32 9, ptr %p
  ret i32 %zero
}

define ptx_kernel void @k(ptr %out) {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %row = mul i32 %y, 3
  %id = add i32 %row, %x
  %zero = call i32 @read(i32 %id)
  %p = getelementptr i8, ptr addrspace(3) @bytes, i32 %id
  %byte = load i8, ptr addrspace(3) %p
  %wide = zext i8 %byte to i32
  %sum = add i32 %wide, %zero
  %place = getelementptr [6 x i32], ptr %out, i32 %block, i32 %id
  store i32 %sum, ptr %place
  ret void
}
