; y[i] = a * x[i] + y[i], with one thread for each i below n.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @saxpy(i32 %n, float %a, ptr %x, ptr %y) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %start = mul i32 %block, %size
  %i = add i32 %start, %thread
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %update, label %done

update:
  %xi.address = getelementptr float, ptr %x, i32 %i
  %yi.address = getelementptr float, ptr %y, i32 %i
  %xi = load float, ptr %xi.address
  %yi = load float, ptr %yi.address
  %product = fmul contract float %a, %xi
  %sum = fadd contract float %product, %yi
  store float %sum, ptr %yi.address
  br label %done

done:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
