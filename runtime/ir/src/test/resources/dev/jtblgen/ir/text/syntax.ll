; Syntax that the kernels do not show.
source_filename = "syntax"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
module asm ".global .u32 counter;"

%outer = type { %"inner type", [2 x <3 x half>] }
%"inner type" = type <{ i8, ptr addrspace(3) }>
%unknown = type opaque
$group = comdat any

@early = global ptr getelementptr inbounds nuw (%outer, ptr @late, i64 0, i32 1), align 8
@late = weak_odr hidden global %outer zeroinitializer, section "data", comdat($group)
@"odd \22name\FF" = private unnamed_addr constant [4 x i8] c"a\5C\0A\00"
@shared = internal addrspace(3) global [8 x float] undef, align 16
@elsewhere = external thread_local(localexec) global %unknown
@device = addrspace(1) externally_initialized global <{ i1, {} }> <{ i1 true, {} zeroinitializer }>
@wide = global { i128, i7, i32 } { i128 -170141183460469231731687303715884105728, i7 127, i32 u0xFF }
@floats = global { half, bfloat, float, float, double, double } { half 1.5, bfloat 0xR7FC1,
    float 0x7FF4000000000000, float 0x36A0000000000000, double -0.0, double 1.0e-1 }
@long = global { fp128, x86_fp80, ppc_fp128 } { fp128 0xL00000000000000013FFF000000000000,
    x86_fp80 0xK3FFF8000000000000001, ppc_fp128 0xM3FF00000000000000000000000000001 }
@distance = global i64 sub (i64 ptrtoint (ptr @late to i64), i64 ptrtoint (ptr @early to i64))
@target = global ptr blockaddress(@jumps, %2)
@second = alias i8, getelementptr (i8, ptr addrspace(3) @shared, i64 4)
@renamed = internal alias void (ptr), ptr @jumps

declare i32 @print(ptr noundef, ...)
declare i32 @personality(...)
declare void @llvm.assume(i1)
declare float @llvm.fabs.f32(float)

define void @jumps(ptr %0) {
  indirectbr ptr %0, [label %"1", label %2]
"1":
  unreachable
2:
  ret void
}

define ptx_kernel void @memory(ptr byval(%outer) align 16 %s, ptr %p, i32 signext %n) #0 {
  %a = alloca i8, i32 %n, align 4, addrspace(5)
  %v = load atomic volatile i32, ptr %p syncscope("block") acquire, align 4, !range !1
  store atomic i32 %v, ptr %p release, align 4
  %x = cmpxchg weak volatile ptr %p, i32 0, i32 %v acq_rel monotonic, align 4
  %old = extractvalue { i32, i1 } %x, 0, !note !2
  %y = insertvalue { i32, i1 } %x, i1 false, 1
  %z = atomicrmw volatile uinc_wrap ptr %p, i32 %old syncscope("device") seq_cst, align 4
  fence syncscope("cluster") acq_rel
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16), "nonnull"(ptr %p) ]
  %r = notail call i32 (ptr, ...) @print(ptr @"odd \22name\FF", double 2.0) nounwind
  %q = call { i32, i32 } asm sideeffect "mov $0, $2;\0Amov $1, $2;", "=r,=r,r,~{memory}"(i32 %r)
  %next = va_arg ptr %p, i64
  ret void
}

define <2 x float> @vectors(<2 x float> %a, <2 x ptr> %p, target("spirv.Image", void, 1, 0) %i) {
entry:
  %b = fadd fast <2 x float> %a, splat (float 1.0)
  %c = fcmp nnan ninf ult <2 x float> %a, %b
  %d = select nsz <2 x i1> %c, <2 x float> %a, <2 x float> zeroinitializer
  %e = shufflevector <2 x float> %d, <2 x float> poison, <3 x i32> <i32 1, i32 poison, i32 0>
  %f = extractelement <3 x float> %e, i8 2
  %g = getelementptr %outer, <2 x ptr> %p, i32 1, <2 x i32> splat (i32 1)
  %h = call contract float @llvm.fabs.f32(float %f)
  %k = fptoui float %h to i9
  %t = trunc nuw nsw i9 %k to i5
  switch i5 %t, label %done [ i5 -16, label %done
                              i5 3, label %other ]
other:
  %n = fneg <2 x float> %d
  br label %done, !llvm.loop !3
done:
  %r = phi <2 x float> [ %a, %entry ], [ %a, %entry ], [ %n, %other ]
  %frozen = freeze <2 x float> %r
  ret <2 x float> %frozen
}

define void @throws() personality ptr @personality {
  invoke void @throws() to label %fine unwind label %pad
fine:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
}

attributes #0 = { alignstack=16 memory(read, argmem: readwrite) "nvvm.maxntid"="64,2" "flag" }

!notes = !{!0}
!0 = !{ptr @memory, !"text", null, !{}}
!1 = !{i32 0, i32 10}
!2 = !{}
!3 = distinct !{!3}
