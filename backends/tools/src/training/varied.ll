; bin/jllc compiles this, to learn which classes to archive. An expansion is a class that is made
; when it is first needed, so each type has many operations. Sixteen functions get a second thread.
%range = type { ptr, i32, [2 x float] }

@weights = internal constant [2 x i32] [i32 3, i32 5]
@table = constant [2 x float] [float 1.5, float 0.0]
@tile = internal addrspace(3) global [8 x i32] undef

define ptx_kernel void @operators_i8(ptr %p, i8 %x, i8 %y) {
  %add = add i8 %x, %y
  store volatile i8 %add, ptr %p
  %sub = sub i8 %x, %y
  store volatile i8 %sub, ptr %p
  %mul = mul i8 %x, %y
  store volatile i8 %mul, ptr %p
  %sdiv = sdiv i8 %x, %y
  store volatile i8 %sdiv, ptr %p
  %urem = urem i8 %x, %y
  store volatile i8 %urem, ptr %p
  %shl = shl i8 %x, %y
  store volatile i8 %shl, ptr %p
  %lshr = lshr i8 %x, %y
  store volatile i8 %lshr, ptr %p
  %ashr = ashr i8 %x, %y
  store volatile i8 %ashr, ptr %p
  %and = and i8 %x, %y
  store volatile i8 %and, ptr %p
  %or = or i8 %x, %y
  store volatile i8 %or, ptr %p
  %xor = xor i8 %x, %y
  store volatile i8 %xor, ptr %p
  %less = icmp slt i8 %x, %y
  %least = select i1 %less, i8 %x, i8 %y
  store i8 %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_i8(ptr %p, i8 %x, i8 %y) {
  %ctpop = call i8 @llvm.ctpop.i8(i8 %x)
  store volatile i8 %ctpop, ptr %p
  %bitreverse = call i8 @llvm.bitreverse.i8(i8 %x)
  store volatile i8 %bitreverse, ptr %p
  %smin = call i8 @llvm.smin.i8(i8 %x, i8 %y)
  store volatile i8 %smin, ptr %p
  %smax = call i8 @llvm.smax.i8(i8 %x, i8 %y)
  store volatile i8 %smax, ptr %p
  %umin = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  store volatile i8 %umin, ptr %p
  %umax = call i8 @llvm.umax.i8(i8 %x, i8 %y)
  store volatile i8 %umax, ptr %p
  %sadd.sat = call i8 @llvm.sadd.sat.i8(i8 %x, i8 %y)
  store volatile i8 %sadd.sat, ptr %p
  %uadd.sat = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %y)
  store volatile i8 %uadd.sat, ptr %p
  %usub.sat = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
  store volatile i8 %usub.sat, ptr %p
  ret void
}

define ptx_kernel void @operators_i16(ptr %p, i16 %x, i16 %y) {
  %add = add i16 %x, %y
  store volatile i16 %add, ptr %p
  %sub = sub i16 %x, %y
  store volatile i16 %sub, ptr %p
  %mul = mul i16 %x, %y
  store volatile i16 %mul, ptr %p
  %sdiv = sdiv i16 %x, %y
  store volatile i16 %sdiv, ptr %p
  %urem = urem i16 %x, %y
  store volatile i16 %urem, ptr %p
  %shl = shl i16 %x, %y
  store volatile i16 %shl, ptr %p
  %lshr = lshr i16 %x, %y
  store volatile i16 %lshr, ptr %p
  %ashr = ashr i16 %x, %y
  store volatile i16 %ashr, ptr %p
  %and = and i16 %x, %y
  store volatile i16 %and, ptr %p
  %or = or i16 %x, %y
  store volatile i16 %or, ptr %p
  %xor = xor i16 %x, %y
  store volatile i16 %xor, ptr %p
  %less = icmp slt i16 %x, %y
  %least = select i1 %less, i16 %x, i16 %y
  store i16 %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_i16(ptr %p, i16 %x, i16 %y) {
  %ctpop = call i16 @llvm.ctpop.i16(i16 %x)
  store volatile i16 %ctpop, ptr %p
  %bitreverse = call i16 @llvm.bitreverse.i16(i16 %x)
  store volatile i16 %bitreverse, ptr %p
  %smin = call i16 @llvm.smin.i16(i16 %x, i16 %y)
  store volatile i16 %smin, ptr %p
  %smax = call i16 @llvm.smax.i16(i16 %x, i16 %y)
  store volatile i16 %smax, ptr %p
  %umin = call i16 @llvm.umin.i16(i16 %x, i16 %y)
  store volatile i16 %umin, ptr %p
  %umax = call i16 @llvm.umax.i16(i16 %x, i16 %y)
  store volatile i16 %umax, ptr %p
  %sadd.sat = call i16 @llvm.sadd.sat.i16(i16 %x, i16 %y)
  store volatile i16 %sadd.sat, ptr %p
  %uadd.sat = call i16 @llvm.uadd.sat.i16(i16 %x, i16 %y)
  store volatile i16 %uadd.sat, ptr %p
  %usub.sat = call i16 @llvm.usub.sat.i16(i16 %x, i16 %y)
  store volatile i16 %usub.sat, ptr %p
  ret void
}

define ptx_kernel void @operators_i32(ptr %p, i32 %x, i32 %y) {
  %add = add i32 %x, %y
  store volatile i32 %add, ptr %p
  %sub = sub i32 %x, %y
  store volatile i32 %sub, ptr %p
  %mul = mul i32 %x, %y
  store volatile i32 %mul, ptr %p
  %sdiv = sdiv i32 %x, %y
  store volatile i32 %sdiv, ptr %p
  %urem = urem i32 %x, %y
  store volatile i32 %urem, ptr %p
  %shl = shl i32 %x, %y
  store volatile i32 %shl, ptr %p
  %lshr = lshr i32 %x, %y
  store volatile i32 %lshr, ptr %p
  %ashr = ashr i32 %x, %y
  store volatile i32 %ashr, ptr %p
  %and = and i32 %x, %y
  store volatile i32 %and, ptr %p
  %or = or i32 %x, %y
  store volatile i32 %or, ptr %p
  %xor = xor i32 %x, %y
  store volatile i32 %xor, ptr %p
  %less = icmp slt i32 %x, %y
  %least = select i1 %less, i32 %x, i32 %y
  store i32 %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_i32(ptr %p, i32 %x, i32 %y) {
  %ctpop = call i32 @llvm.ctpop.i32(i32 %x)
  store volatile i32 %ctpop, ptr %p
  %bitreverse = call i32 @llvm.bitreverse.i32(i32 %x)
  store volatile i32 %bitreverse, ptr %p
  %smin = call i32 @llvm.smin.i32(i32 %x, i32 %y)
  store volatile i32 %smin, ptr %p
  %smax = call i32 @llvm.smax.i32(i32 %x, i32 %y)
  store volatile i32 %smax, ptr %p
  %umin = call i32 @llvm.umin.i32(i32 %x, i32 %y)
  store volatile i32 %umin, ptr %p
  %umax = call i32 @llvm.umax.i32(i32 %x, i32 %y)
  store volatile i32 %umax, ptr %p
  %sadd.sat = call i32 @llvm.sadd.sat.i32(i32 %x, i32 %y)
  store volatile i32 %sadd.sat, ptr %p
  %uadd.sat = call i32 @llvm.uadd.sat.i32(i32 %x, i32 %y)
  store volatile i32 %uadd.sat, ptr %p
  %usub.sat = call i32 @llvm.usub.sat.i32(i32 %x, i32 %y)
  store volatile i32 %usub.sat, ptr %p
  ret void
}

define ptx_kernel void @operators_i64(ptr %p, i64 %x, i64 %y) {
  %add = add i64 %x, %y
  store volatile i64 %add, ptr %p
  %sub = sub i64 %x, %y
  store volatile i64 %sub, ptr %p
  %mul = mul i64 %x, %y
  store volatile i64 %mul, ptr %p
  %sdiv = sdiv i64 %x, %y
  store volatile i64 %sdiv, ptr %p
  %urem = urem i64 %x, %y
  store volatile i64 %urem, ptr %p
  %shl = shl i64 %x, %y
  store volatile i64 %shl, ptr %p
  %lshr = lshr i64 %x, %y
  store volatile i64 %lshr, ptr %p
  %ashr = ashr i64 %x, %y
  store volatile i64 %ashr, ptr %p
  %and = and i64 %x, %y
  store volatile i64 %and, ptr %p
  %or = or i64 %x, %y
  store volatile i64 %or, ptr %p
  %xor = xor i64 %x, %y
  store volatile i64 %xor, ptr %p
  %less = icmp slt i64 %x, %y
  %least = select i1 %less, i64 %x, i64 %y
  store i64 %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_i64(ptr %p, i64 %x, i64 %y) {
  %ctpop = call i64 @llvm.ctpop.i64(i64 %x)
  store volatile i64 %ctpop, ptr %p
  %bitreverse = call i64 @llvm.bitreverse.i64(i64 %x)
  store volatile i64 %bitreverse, ptr %p
  %smin = call i64 @llvm.smin.i64(i64 %x, i64 %y)
  store volatile i64 %smin, ptr %p
  %smax = call i64 @llvm.smax.i64(i64 %x, i64 %y)
  store volatile i64 %smax, ptr %p
  %umin = call i64 @llvm.umin.i64(i64 %x, i64 %y)
  store volatile i64 %umin, ptr %p
  %umax = call i64 @llvm.umax.i64(i64 %x, i64 %y)
  store volatile i64 %umax, ptr %p
  %sadd.sat = call i64 @llvm.sadd.sat.i64(i64 %x, i64 %y)
  store volatile i64 %sadd.sat, ptr %p
  %uadd.sat = call i64 @llvm.uadd.sat.i64(i64 %x, i64 %y)
  store volatile i64 %uadd.sat, ptr %p
  %usub.sat = call i64 @llvm.usub.sat.i64(i64 %x, i64 %y)
  store volatile i64 %usub.sat, ptr %p
  ret void
}

define ptx_kernel void @operators_v4i32(ptr %p, <4 x i32> %x, <4 x i32> %y) {
  %add = add <4 x i32> %x, %y
  store volatile <4 x i32> %add, ptr %p
  %sub = sub <4 x i32> %x, %y
  store volatile <4 x i32> %sub, ptr %p
  %mul = mul <4 x i32> %x, %y
  store volatile <4 x i32> %mul, ptr %p
  %sdiv = sdiv <4 x i32> %x, %y
  store volatile <4 x i32> %sdiv, ptr %p
  %urem = urem <4 x i32> %x, %y
  store volatile <4 x i32> %urem, ptr %p
  %shl = shl <4 x i32> %x, %y
  store volatile <4 x i32> %shl, ptr %p
  %lshr = lshr <4 x i32> %x, %y
  store volatile <4 x i32> %lshr, ptr %p
  %ashr = ashr <4 x i32> %x, %y
  store volatile <4 x i32> %ashr, ptr %p
  %and = and <4 x i32> %x, %y
  store volatile <4 x i32> %and, ptr %p
  %or = or <4 x i32> %x, %y
  store volatile <4 x i32> %or, ptr %p
  %xor = xor <4 x i32> %x, %y
  store volatile <4 x i32> %xor, ptr %p
  %less = icmp slt <4 x i32> %x, %y
  %least = select <4 x i1> %less, <4 x i32> %x, <4 x i32> %y
  store <4 x i32> %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_v4i32(ptr %p, <4 x i32> %x, <4 x i32> %y) {
  %ctpop = call <4 x i32> @llvm.ctpop.v4i32(<4 x i32> %x)
  store volatile <4 x i32> %ctpop, ptr %p
  %bitreverse = call <4 x i32> @llvm.bitreverse.v4i32(<4 x i32> %x)
  store volatile <4 x i32> %bitreverse, ptr %p
  %smin = call <4 x i32> @llvm.smin.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %smin, ptr %p
  %smax = call <4 x i32> @llvm.smax.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %smax, ptr %p
  %umin = call <4 x i32> @llvm.umin.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %umin, ptr %p
  %umax = call <4 x i32> @llvm.umax.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %umax, ptr %p
  %sadd.sat = call <4 x i32> @llvm.sadd.sat.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %sadd.sat, ptr %p
  %uadd.sat = call <4 x i32> @llvm.uadd.sat.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %uadd.sat, ptr %p
  %usub.sat = call <4 x i32> @llvm.usub.sat.v4i32(<4 x i32> %x, <4 x i32> %y)
  store volatile <4 x i32> %usub.sat, ptr %p
  ret void
}

define ptx_kernel void @operators_f32(ptr %p, float %x, float %y) {
  %fadd = fadd float %x, %y
  store volatile float %fadd, ptr %p
  %fsub = fsub float %x, %y
  store volatile float %fsub, ptr %p
  %fmul = fmul float %x, %y
  store volatile float %fmul, ptr %p
  %fdiv = fdiv float %x, %y
  store volatile float %fdiv, ptr %p
  %less = fcmp ult float %x, %y
  %least = select i1 %less, float %x, float %y
  store float %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_f32(ptr %p, float %x, float %y) {
  %fabs = call float @llvm.fabs.f32(float %x)
  store volatile float %fabs, ptr %p
  %sqrt = call float @llvm.sqrt.f32(float %x)
  store volatile float %sqrt, ptr %p
  %floor = call float @llvm.floor.f32(float %x)
  store volatile float %floor, ptr %p
  %ceil = call float @llvm.ceil.f32(float %x)
  store volatile float %ceil, ptr %p
  %trunc = call float @llvm.trunc.f32(float %x)
  store volatile float %trunc, ptr %p
  %rint = call float @llvm.rint.f32(float %x)
  store volatile float %rint, ptr %p
  %minnum = call float @llvm.minnum.f32(float %x, float %y)
  store volatile float %minnum, ptr %p
  %maxnum = call float @llvm.maxnum.f32(float %x, float %y)
  store volatile float %maxnum, ptr %p
  %copysign = call float @llvm.copysign.f32(float %x, float %y)
  store volatile float %copysign, ptr %p
  ret void
}

define ptx_kernel void @operators_f64(ptr %p, double %x, double %y) {
  %fadd = fadd double %x, %y
  store volatile double %fadd, ptr %p
  %fsub = fsub double %x, %y
  store volatile double %fsub, ptr %p
  %fmul = fmul double %x, %y
  store volatile double %fmul, ptr %p
  %fdiv = fdiv double %x, %y
  store volatile double %fdiv, ptr %p
  %less = fcmp ult double %x, %y
  %least = select i1 %less, double %x, double %y
  store double %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_f64(ptr %p, double %x, double %y) {
  %fabs = call double @llvm.fabs.f64(double %x)
  store volatile double %fabs, ptr %p
  %sqrt = call double @llvm.sqrt.f64(double %x)
  store volatile double %sqrt, ptr %p
  %floor = call double @llvm.floor.f64(double %x)
  store volatile double %floor, ptr %p
  %ceil = call double @llvm.ceil.f64(double %x)
  store volatile double %ceil, ptr %p
  %trunc = call double @llvm.trunc.f64(double %x)
  store volatile double %trunc, ptr %p
  %rint = call double @llvm.rint.f64(double %x)
  store volatile double %rint, ptr %p
  %minnum = call double @llvm.minnum.f64(double %x, double %y)
  store volatile double %minnum, ptr %p
  %maxnum = call double @llvm.maxnum.f64(double %x, double %y)
  store volatile double %maxnum, ptr %p
  %copysign = call double @llvm.copysign.f64(double %x, double %y)
  store volatile double %copysign, ptr %p
  ret void
}

define ptx_kernel void @operators_v4f32(ptr %p, <4 x float> %x, <4 x float> %y) {
  %fadd = fadd <4 x float> %x, %y
  store volatile <4 x float> %fadd, ptr %p
  %fsub = fsub <4 x float> %x, %y
  store volatile <4 x float> %fsub, ptr %p
  %fmul = fmul <4 x float> %x, %y
  store volatile <4 x float> %fmul, ptr %p
  %fdiv = fdiv <4 x float> %x, %y
  store volatile <4 x float> %fdiv, ptr %p
  %less = fcmp ult <4 x float> %x, %y
  %least = select <4 x i1> %less, <4 x float> %x, <4 x float> %y
  store <4 x float> %least, ptr %p
  ret void
}

define weak ptx_kernel void @intrinsics_v4f32(ptr %p, <4 x float> %x, <4 x float> %y) {
  %fabs = call <4 x float> @llvm.fabs.v4f32(<4 x float> %x)
  store volatile <4 x float> %fabs, ptr %p
  %sqrt = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %x)
  store volatile <4 x float> %sqrt, ptr %p
  %floor = call <4 x float> @llvm.floor.v4f32(<4 x float> %x)
  store volatile <4 x float> %floor, ptr %p
  %ceil = call <4 x float> @llvm.ceil.v4f32(<4 x float> %x)
  store volatile <4 x float> %ceil, ptr %p
  %trunc = call <4 x float> @llvm.trunc.v4f32(<4 x float> %x)
  store volatile <4 x float> %trunc, ptr %p
  %rint = call <4 x float> @llvm.rint.v4f32(<4 x float> %x)
  store volatile <4 x float> %rint, ptr %p
  %minnum = call <4 x float> @llvm.minnum.v4f32(<4 x float> %x, <4 x float> %y)
  store volatile <4 x float> %minnum, ptr %p
  %maxnum = call <4 x float> @llvm.maxnum.v4f32(<4 x float> %x, <4 x float> %y)
  store volatile <4 x float> %maxnum, ptr %p
  %copysign = call <4 x float> @llvm.copysign.v4f32(<4 x float> %x, <4 x float> %y)
  store volatile <4 x float> %copysign, ptr %p
  ret void
}

define { i32, float } @pair(i32 %n) noinline {
  ret { i32, float } zeroinitializer
}

define ptx_kernel void @control(ptr %p, i32 %n) {
  %frame = alloca [8 x i32]
  call void @llvm.memcpy.p0.p0.i32(ptr %frame, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 32, i1 false)
  %place = getelementptr i32, ptr %frame, i32 %n
  %word = load i32, ptr %place
  switch i32 %word, label %done [i32 1, label %again i32 2, label %again]
again:
  %both = call { i32, float } @pair(i32 %n)
  %entry = getelementptr float, ptr @table, i32 %n
  %real = load float, ptr %entry
  %whole = fptosi float %real to i32
  %old = atomicrmw add ptr %p, i32 %whole seq_cst
  %small = fcmp olt float %real, 1.0
  %count = zext i1 %small to i32
  %turned = call i32 @llvm.fshl.i32(i32 %old, i32 %old, i32 %count)
  %zeros = call i32 @llvm.cttz.i32(i32 %turned, i1 false)
  %more = trunc i32 %zeros to i1
  br i1 %more, label %again, label %done
done:
  ret void
}

define ptx_kernel void @conversions(ptr %p, i1 %bit, i8 %byte, i64 %long, half %h, float %x) {
  %sitofp = sitofp i8 %byte to float
  store volatile float %sitofp, ptr %p
  %uitofp = uitofp i1 %bit to float
  store volatile float %uitofp, ptr %p
  %fptosi = fptosi float %x to i8
  store volatile i8 %fptosi, ptr %p
  %fptoui = fptoui float %x to i8
  store volatile i8 %fptoui, ptr %p
  %sext = sext i1 %bit to i32
  store volatile i32 %sext, ptr %p
  %fpext = fpext half %h to double
  store volatile double %fpext, ptr %p
  %fptrunc = fptrunc float %x to bfloat
  store volatile bfloat %fptrunc, ptr %p
  %zext = zext i64 %long to i128
  store volatile i128 %zext, ptr %p
  %wide = mul i128 %zext, %zext
  store volatile i128 %wide, ptr %p
  %srem = srem i32 %sext, 7
  %clz = call i32 @llvm.ctlz.i32(i32 %srem, i1 false)
  %abs = call i32 @llvm.abs.i32(i32 %clz, i1 false)
  %both = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %abs, i32 %sext)
  %carry = extractvalue { i32, i1 } %both, 1
  %fneg = fneg half %h
  %chosen = select i1 %carry, half %fneg, half %h
  store volatile half %chosen, ptr %p
  %fma = call float @llvm.fmuladd.f32(float %x, float %x, float 0x3FB99999A0000000)
  %round = call float @llvm.round.f32(float %fma)
  store volatile float %round, ptr %p
  ret void
}

define internal float @scaled(ptr %scratch, i64 %i, float %x) {
  %place = getelementptr float, ptr %scratch, i64 %i
  store float %x, ptr %place
  %first = load float, ptr %scratch
  ret float %first
}

define ptx_kernel void @memory(ptr byval(%range) %range, ptr noalias readonly %in, i64 %i) {
entry:
  %early = alloca [4 x float]
  %late = alloca [4 x float]
  %parts = alloca { float, float }
  %out = load ptr, ptr %range
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @llvm.nvvm.barrier0()
  %weight = load i32, ptr getelementptr (i8, ptr @weights, i64 4)
  %shuffled = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %lane, i32 %weight, i32 31)
  %copy = call i32 asm "mov.b32 $0, $1;", "=r,r"(i32 %shuffled)
  %isEven = icmp eq i32 %copy, 0
  br label %loop
loop:
  %k = phi i64 [0, %entry], [%next, %join]
  %next = add nuw nsw i64 %k, 1
  br i1 %isEven, label %even, label %odd
even:
  %at = getelementptr inbounds float, ptr %in, i64 %next
  %x = load float, ptr %at
  call void @llvm.lifetime.start.p0(ptr %early)
  %a = call float @scaled(ptr %early, i64 %i, float %x)
  call void @llvm.lifetime.end.p0(ptr %early)
  br label %join
odd:
  %again = getelementptr inbounds float, ptr %in, i64 %next
  %y = load float, ptr %again
  call void @llvm.lifetime.start.p0(ptr %late)
  %b = call float @scaled(ptr %late, i64 %i, float %y)
  call void @llvm.lifetime.end.p0(ptr %late)
  br label %join
join:
  %value = phi float [%a, %even], [%b, %odd]
  %second = getelementptr i8, ptr %parts, i64 4
  store float %value, ptr %second
  %kept = load float, ptr %second
  %neighbour = getelementptr inbounds i8, ptr %out, i64 4
  store float %kept, ptr %out, align 8
  store float %value, ptr %neighbour, align 4
  %more = icmp ult i64 %next, %i
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  %pair = load <2 x float>, ptr %in
  %swapped = shufflevector <2 x float> %pair, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  %element = extractelement <2 x float> %swapped, i64 0
  %changed = insertelement <2 x float> %pair, float %element, i64 0
  store <2 x float> %changed, ptr %out
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
