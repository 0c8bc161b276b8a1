; A library in the manner of libdevice. After a change, run: llvm-as-22 library.ll
source_filename = "library"
target datalayout = "e-i64:64-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-gpulibs"

%pair = type { float, i32 }

@key = private unnamed_addr constant [11 x i8] c"__CUDA_FTZ\00", align 1
@table = internal addrspace(1) constant [2 x float] [float 1.5, float -2.0], align 4

declare i32 @__nvvm_reflect(ptr)
declare float @llvm.fabs.f32(float) #1

define float @scale(float noundef %x) #0 {
entry:
  %room = alloca float, align 4
  store float %x, ptr %room, align 4
  %flushes = call i32 @__nvvm_reflect(ptr @key)
  %asked = icmp ne i32 %flushes, 0
  br i1 %asked, label %flush, label %done
flush:
  %small = call float asm "mul.ftz.f32 $0, $1, $1;", "=f,f"(float %x), !srcloc !1
  br label %done
done:
  %y = phi float [ %small, %flush ], [ %x, %entry ]
  %both = call %pair @split(float %y)
  %size = extractvalue %pair %both, 0
  %sign = extractvalue %pair %both, 1
  %place = getelementptr inbounds [2 x float], ptr addrspace(1) @table, i32 0, i32 %sign
  %factor = load float, ptr addrspace(1) %place, align 4
  %product = fmul contract float %size, %factor
  ret float %product
}

define internal %pair @split(float %x) noinline {
  %size = call float @llvm.fabs.f32(float %x)
  %bits = bitcast float %x to i32
  %sign = lshr i32 %bits, 31
  %half = insertvalue %pair poison, float %size, 0
  %both = insertvalue %pair %half, i32 %sign, 1
  ret %pair %both
}

attributes #0 = { alwaysinline nounwind "frame-pointer"="all" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.ident = !{!0}
!0 = !{!"library"}
!1 = !{i32 7}
