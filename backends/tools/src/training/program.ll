; ModuleID = 'program.c'
source_filename = "program.c"
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-unknown"

%struct.entry = type { ptr, ptr, i16, i8, %union.anon }
%union.anon = type { i64 }

@.str = private unnamed_addr constant [6 x i8] c"whole\00", align 1
@.str.1 = private unnamed_addr constant [5 x i8] c"real\00", align 1
@.str.2 = private unnamed_addr constant [7 x i8] c"single\00", align 1
@kinds = dso_local local_unnamed_addr constant [3 x ptr] [ptr @.str, ptr @.str.1, ptr @.str.2], align 4
@used = internal unnamed_addr global i32 0, align 4
@.str.3 = private unnamed_addr constant [17 x i8] c"the pool is full\00", align 1
@pool = internal global [32 x %struct.entry] zeroinitializer, align 8
@misses = internal unnamed_addr global i32 0, align 4
@compare = external dso_local local_unnamed_addr global ptr, align 4
@.str.4 = private unnamed_addr constant [11 x i8] c"%s %lld %g\00", align 1
@.str.5 = private unnamed_addr constant [13 x i8] c"row %d of %d\00", align 1

; Function Attrs: nounwind
define dso_local noundef nonnull ptr @add(ptr noundef %0, ptr dead_on_return noundef readonly captures(none) %1) local_unnamed_addr #0 {
  %3 = load i32, ptr @used, align 4, !tbaa !5
  %4 = icmp eq i32 %3, 32
  br i1 %4, label %5, label %6

5:                                                ; preds = %2
  tail call void @fail(ptr noundef nonnull @.str.3) #10
  unreachable

6:                                                ; preds = %2
  %7 = add i32 %3, 1
  store i32 %7, ptr @used, align 4, !tbaa !5
  %8 = getelementptr inbounds nuw %struct.entry, ptr @pool, i32 %3
  tail call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 8 dereferenceable(24) %8, ptr noundef nonnull align 8 dereferenceable(24) %1, i32 24, i1 false), !tbaa.struct !9
  %9 = getelementptr inbounds nuw i8, ptr %8, i32 4
  store ptr %0, ptr %9, align 4, !tbaa !18
  %10 = load i8, ptr %0, align 1, !tbaa !17
  %11 = icmp eq i8 %10, 0
  br i1 %11, label %27, label %12

12:                                               ; preds = %6, %12
  %13 = phi i8 [ %20, %12 ], [ %10, %6 ]
  %14 = phi i32 [ %19, %12 ], [ -2128831035, %6 ]
  %15 = phi ptr [ %16, %12 ], [ %0, %6 ]
  %16 = getelementptr inbounds nuw i8, ptr %15, i32 1
  %17 = zext i8 %13 to i32
  %18 = xor i32 %14, %17
  %19 = mul i32 %18, 16777619
  %20 = load i8, ptr %16, align 1, !tbaa !17
  %21 = icmp eq i8 %20, 0
  br i1 %21, label %22, label %12, !llvm.loop !20

22:                                               ; preds = %12
  %23 = tail call i32 @llvm.fshl.i32(i32 %19, i32 %19, i32 7)
  %24 = urem i32 %23, 29
  %25 = trunc nuw nsw i32 %24 to i8
  %26 = shl nuw i8 %25, 3
  br label %27

27:                                               ; preds = %6, %22
  %28 = phi i8 [ -64, %6 ], [ %26, %22 ]
  %29 = getelementptr inbounds nuw i8, ptr %8, i32 10
  %30 = load i8, ptr %29, align 2
  %31 = and i8 %30, 7
  %32 = or disjoint i8 %31, %28
  store i8 %32, ptr %29, align 2
  %33 = icmp ne i8 %31, 0
  %34 = zext i1 %33 to i32
  %35 = load i32, ptr @misses, align 4, !tbaa !5
  %36 = add i32 %35, %34
  store i32 %36, ptr @misses, align 4, !tbaa !5
  ret ptr %8
}

; Function Attrs: noreturn
declare dso_local void @fail(ptr noundef) local_unnamed_addr #1

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i32(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i32, i1 immarg) #3

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: nounwind
define dso_local void @sort(ptr noundef %0, i32 noundef %1) local_unnamed_addr #0 {
  %3 = alloca %struct.entry, align 8
  %4 = icmp ugt i32 %1, 1
  br i1 %4, label %6, label %5

5:                                                ; preds = %19, %2
  ret void

6:                                                ; preds = %2, %19
  %7 = phi i32 [ %22, %19 ], [ 1, %2 ]
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #11
  %8 = getelementptr inbounds nuw %struct.entry, ptr %0, i32 %7
  call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 8 dereferenceable(24) %3, ptr noundef nonnull align 8 dereferenceable(24) %8, i32 24, i1 false), !tbaa.struct !9
  br label %9

9:                                                ; preds = %6, %16
  %10 = phi i32 [ %17, %16 ], [ %7, %6 ]
  %11 = load ptr, ptr @compare, align 4, !tbaa !22
  %12 = getelementptr %struct.entry, ptr %0, i32 %10
  %13 = getelementptr i8, ptr %12, i32 -24
  %14 = call i32 %11(ptr noundef nonnull %3, ptr noundef %13) #12
  %15 = icmp slt i32 %14, 0
  br i1 %15, label %16, label %19

16:                                               ; preds = %9
  call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 8 dereferenceable(24) %12, ptr noundef nonnull align 8 dereferenceable(24) %13, i32 24, i1 false), !tbaa.struct !9
  %17 = add i32 %10, -1
  %18 = icmp eq i32 %17, 0
  br i1 %18, label %19, label %9, !llvm.loop !23

19:                                               ; preds = %9, %16
  %20 = phi i32 [ %10, %9 ], [ 0, %16 ]
  %21 = getelementptr inbounds nuw %struct.entry, ptr %0, i32 %20
  call void @llvm.memcpy.p0.p0.i32(ptr noundef nonnull align 8 dereferenceable(24) %21, ptr noundef nonnull align 8 dereferenceable(24) %3, i32 24, i1 false), !tbaa.struct !9
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #11
  %22 = add nuw i32 %7, 1
  %23 = icmp eq i32 %22, %1
  br i1 %23, label %5, label %6, !llvm.loop !24
}

; Function Attrs: nounwind
define dso_local double @evaluate(ptr noundef readonly captures(address_is_null) %0, i64 noundef %1, i64 noundef %2, double noundef %3) local_unnamed_addr #0 {
  %5 = icmp eq ptr %0, null
  br i1 %5, label %93, label %6

6:                                                ; preds = %4, %87
  %7 = phi double [ %90, %87 ], [ %3, %4 ]
  %8 = phi i64 [ %89, %87 ], [ %2, %4 ]
  %9 = phi i64 [ %88, %87 ], [ %1, %4 ]
  %10 = phi ptr [ %91, %87 ], [ %0, %4 ]
  %11 = getelementptr inbounds nuw i8, ptr %10, i32 8
  %12 = load i16, ptr %11, align 8, !tbaa !25
  switch i16 %12, label %98 [
    i16 0, label %13
    i16 1, label %21
    i16 2, label %31
    i16 3, label %39
    i16 4, label %50
    i16 5, label %61
    i16 6, label %72
    i16 90, label %80
  ]

13:                                               ; preds = %6
  %14 = getelementptr inbounds nuw i8, ptr %10, i32 16
  %15 = load i64, ptr %14, align 8, !tbaa !17
  %16 = mul nsw i64 %15, %9
  %17 = and i64 %8, 63
  %18 = ashr i64 %9, %17
  %19 = sub i64 %9, %18
  %20 = add i64 %19, %16
  br label %87

21:                                               ; preds = %6
  %22 = getelementptr inbounds nuw i8, ptr %10, i32 16
  %23 = load double, ptr %22, align 8, !tbaa !17
  %24 = fcmp olt double %7, %23
  br i1 %24, label %25, label %27

25:                                               ; preds = %21
  %26 = fneg double %7
  br label %87

27:                                               ; preds = %21
  %28 = fdiv double %7, %23
  %29 = tail call double @llvm.fabs.f64(double %7)
  %30 = fadd double %29, %28
  br label %87

31:                                               ; preds = %6
  %32 = getelementptr inbounds nuw i8, ptr %10, i32 16
  %33 = load float, ptr %32, align 8, !tbaa !17
  %34 = trunc i64 %9 to i32
  %35 = sitofp i32 %34 to float
  %36 = fmul float %33, %35
  %37 = fpext float %36 to double
  %38 = fsub double %7, %37
  br label %87

39:                                               ; preds = %6
  %40 = getelementptr inbounds nuw i8, ptr %10, i32 10
  %41 = load i8, ptr %40, align 2
  %42 = lshr i8 %41, 3
  %43 = zext nneg i8 %42 to i64
  %44 = shl i64 %8, %43
  %45 = fptoui double %7 to i64
  %46 = udiv i64 %44, %45
  %47 = lshr i64 %8, %43
  %48 = urem i64 %47, 10
  %49 = add i64 %48, %46
  br label %87

50:                                               ; preds = %6
  %51 = icmp slt i64 %9, %8
  br i1 %51, label %52, label %55

52:                                               ; preds = %50
  %53 = tail call range(i64 0, 65) i64 @llvm.ctlz.i64(i64 %8, i1 true)
  %54 = trunc nuw nsw i64 %53 to i32
  br label %58

55:                                               ; preds = %50
  %56 = trunc i64 %9 to i32
  %57 = tail call range(i32 0, 33) i32 @llvm.ctpop.i32(i32 %56)
  br label %58

58:                                               ; preds = %55, %52
  %59 = phi i32 [ %54, %52 ], [ %57, %55 ]
  %60 = zext nneg i32 %59 to i64
  br label %87

61:                                               ; preds = %6
  %62 = trunc i64 %8 to i32
  %63 = tail call i32 @llvm.bswap.i32(i32 %62)
  %64 = trunc i64 %9 to i32
  %65 = tail call range(i32 0, 33) i32 @llvm.cttz.i32(i32 %64, i1 true)
  %66 = add i32 %63, %65
  %67 = fptosi double %7 to i32
  %68 = sdiv i32 %67, 7
  %69 = add i32 %66, %68
  %70 = zext i32 %69 to i64
  %71 = xor i64 %8, %70
  br label %87

72:                                               ; preds = %6
  %73 = fcmp uno double %7, 0.000000e+00
  %74 = fcmp oge double %7, 1.000000e+09
  %75 = or i1 %73, %74
  %76 = uitofp i64 %8 to double
  %77 = fptoui double %7 to i32
  %78 = uitofp i32 %77 to double
  %79 = select i1 %75, double %76, double %78
  br label %87

80:                                               ; preds = %6
  %81 = getelementptr inbounds nuw i8, ptr %10, i32 10
  %82 = load i8, ptr %81, align 2
  %83 = and i8 %82, 7
  %84 = zext nneg i8 %83 to i32
  %85 = getelementptr inbounds nuw ptr, ptr @kinds, i32 %84
  %86 = load ptr, ptr %85, align 4, !tbaa !13
  tail call void (ptr, ...) @report(ptr noundef nonnull @.str.4, ptr noundef %86, i64 noundef %9, double noundef %7) #12
  br label %87

87:                                               ; preds = %25, %27, %13, %31, %39, %58, %61, %72, %80
  %88 = phi i64 [ %20, %13 ], [ %9, %80 ], [ %9, %31 ], [ %9, %39 ], [ %60, %58 ], [ %9, %61 ], [ %9, %72 ], [ %9, %27 ], [ %9, %25 ]
  %89 = phi i64 [ %8, %13 ], [ %8, %80 ], [ %8, %31 ], [ %49, %39 ], [ %8, %58 ], [ %71, %61 ], [ %8, %72 ], [ %8, %27 ], [ %8, %25 ]
  %90 = phi double [ %7, %13 ], [ %7, %80 ], [ %38, %31 ], [ %7, %39 ], [ %7, %58 ], [ %7, %61 ], [ %79, %72 ], [ %30, %27 ], [ %26, %25 ]
  %91 = load ptr, ptr %10, align 8, !tbaa !26
  %92 = icmp eq ptr %91, null
  br i1 %92, label %93, label %6, !llvm.loop !27

93:                                               ; preds = %87, %4
  %94 = phi i64 [ %1, %4 ], [ %88, %87 ]
  %95 = phi double [ %3, %4 ], [ %90, %87 ]
  %96 = sitofp i64 %94 to double
  %97 = fadd double %95, %96
  br label %98

98:                                               ; preds = %6, %93
  %99 = phi double [ %97, %93 ], [ %7, %6 ]
  ret double %99
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.fabs.f64(double) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.ctlz.i64(i64, i1 immarg) #5

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.ctpop.i32(i32) #4

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.bswap.i32(i32) #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.cttz.i32(i32, i1 immarg) #5

declare dso_local void @report(ptr noundef, ...) local_unnamed_addr #6

; Function Attrs: nounwind
define dso_local range(i32 -2147483647, -2147483648) i32 @format(ptr noundef writeonly captures(none) %0, i32 noundef %1, ...) local_unnamed_addr #0 {
  %3 = alloca [24 x i8], align 1
  %4 = alloca ptr, align 4
  call void @llvm.lifetime.start.p0(ptr nonnull %3) #11
  call void @llvm.memset.p0.i32(ptr noundef nonnull align 1 dereferenceable(24) %3, i8 0, i32 24, i1 false)
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #11
  call void @llvm.va_start.p0(ptr nonnull %4)
  %5 = icmp sgt i32 %1, 0
  br i1 %5, label %6, label %8

6:                                                ; preds = %2
  %7 = load ptr, ptr %4, align 4
  br label %10

8:                                                ; preds = %19, %2
  %9 = phi i32 [ 0, %2 ], [ %20, %19 ]
  call void @llvm.va_end.p0(ptr nonnull %4)
  call void @llvm.memcpy.p0.p0.i32(ptr align 1 %0, ptr nonnull align 1 %3, i32 %9, i1 false)
  call void (ptr, ...) @report(ptr noundef nonnull %3, i32 noundef %9) #12
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #11
  call void @llvm.lifetime.end.p0(ptr nonnull %3) #11
  ret i32 %9

10:                                               ; preds = %6, %19
  %11 = phi i32 [ %21, %19 ], [ 0, %6 ]
  %12 = phi i32 [ %20, %19 ], [ 0, %6 ]
  %13 = phi ptr [ %14, %19 ], [ %7, %6 ]
  %14 = getelementptr inbounds nuw i8, ptr %13, i32 4
  store ptr %14, ptr %4, align 4
  %15 = load i32, ptr %13, align 4, !tbaa !5
  %16 = icmp eq i32 %15, 0
  br i1 %16, label %19, label %17

17:                                               ; preds = %10
  %18 = call i32 @llvm.abs.i32(i32 %15, i1 true)
  br label %25

19:                                               ; preds = %25, %10
  %20 = phi i32 [ %12, %10 ], [ %34, %25 ]
  %21 = add nuw nsw i32 %11, 1
  %22 = icmp slt i32 %21, %1
  %23 = icmp slt i32 %20, 20
  %24 = select i1 %22, i1 %23, i1 false
  br i1 %24, label %10, label %8, !llvm.loop !28

25:                                               ; preds = %17, %25
  %26 = phi i32 [ %29, %25 ], [ %18, %17 ]
  %27 = phi i32 [ %34, %25 ], [ %12, %17 ]
  %28 = freeze i32 %26
  %29 = udiv i32 %28, 10
  %30 = mul i32 %29, 10
  %31 = sub i32 %28, %30
  %32 = trunc nuw nsw i32 %31 to i8
  %33 = or disjoint i8 %32, 48
  %34 = add nsw i32 %27, 1
  %35 = getelementptr inbounds i8, ptr %3, i32 %27
  store i8 %33, ptr %35, align 1, !tbaa !17
  %36 = icmp samesign ult i32 %26, 10
  br i1 %36, label %19, label %25, !llvm.loop !29
}

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i32(ptr writeonly captures(none), i8, i32, i1 immarg) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_start.p0(ptr) #8

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.abs.i32(i32, i1 immarg) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn
declare void @llvm.va_end.p0(ptr) #8

; Function Attrs: nounwind
define dso_local void @filter(ptr noundef writeonly captures(none) %0, ptr noundef readonly captures(none) %1, ptr noundef readonly captures(none) %2, i32 noundef %3, i32 noundef %4, i32 noundef %5, i32 noundef %6, i32 noundef %7, i32 noundef %8) local_unnamed_addr #0 {
  %10 = icmp sgt i32 %3, 0
  br i1 %10, label %11, label %20

11:                                               ; preds = %9
  %12 = icmp sgt i32 %4, 0
  %13 = icmp sgt i32 %5, 0
  br label %14

14:                                               ; preds = %11, %25
  %15 = phi i32 [ 0, %11 ], [ %26, %25 ]
  br i1 %12, label %16, label %25

16:                                               ; preds = %14
  %17 = mul nuw nsw i32 %15, %4
  %18 = getelementptr i16, ptr %1, i32 %17
  %19 = getelementptr i16, ptr %0, i32 %17
  br label %21

20:                                               ; preds = %25, %9
  ret void

21:                                               ; preds = %16, %28
  %22 = phi i32 [ 0, %16 ], [ %36, %28 ]
  br i1 %13, label %23, label %28

23:                                               ; preds = %21
  %24 = getelementptr i16, ptr %18, i32 %22
  br label %38

25:                                               ; preds = %28, %14
  tail call void (ptr, ...) @report(ptr noundef nonnull @.str.5, i32 noundef %15, i32 noundef %3) #12
  %26 = add nuw nsw i32 %15, 1
  %27 = icmp eq i32 %26, %3
  br i1 %27, label %20, label %14, !llvm.loop !30

28:                                               ; preds = %38, %21
  %29 = phi i32 [ 0, %21 ], [ %48, %38 ]
  %30 = ashr i32 %29, %8
  %31 = icmp slt i32 %30, %6
  %32 = tail call i32 @llvm.smin.i32(i32 %30, i32 %7)
  %33 = select i1 %31, i32 %6, i32 %32
  %34 = trunc i32 %33 to i16
  %35 = getelementptr i16, ptr %19, i32 %22
  store i16 %34, ptr %35, align 2, !tbaa !15
  %36 = add nuw nsw i32 %22, 1
  %37 = icmp eq i32 %36, %4
  br i1 %37, label %25, label %21, !llvm.loop !31

38:                                               ; preds = %23, %38
  %39 = phi i32 [ 0, %23 ], [ %49, %38 ]
  %40 = phi i32 [ 0, %23 ], [ %48, %38 ]
  %41 = getelementptr i16, ptr %24, i32 %39
  %42 = load i16, ptr %41, align 2, !tbaa !15
  %43 = sext i16 %42 to i32
  %44 = getelementptr inbounds nuw i8, ptr %2, i32 %39
  %45 = load i8, ptr %44, align 1, !tbaa !17
  %46 = sext i8 %45 to i32
  %47 = mul nsw i32 %46, %43
  %48 = add nsw i32 %47, %40
  %49 = add nuw nsw i32 %39, 1
  %50 = icmp eq i32 %49, %5
  br i1 %50, label %28, label %38, !llvm.loop !32
}

; Function Attrs: nounwind
define dso_local void @crowd(ptr noundef captures(none) %0, ptr noundef %1, double noundef %2) local_unnamed_addr #0 {
  %4 = alloca [4096 x i8], align 1
  call void @llvm.lifetime.start.p0(ptr nonnull %4) #11
  %5 = load i32, ptr %0, align 4, !tbaa !5
  %6 = getelementptr inbounds nuw i8, ptr %0, i32 4
  %7 = load i32, ptr %6, align 4, !tbaa !5
  %8 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %9 = load i32, ptr %8, align 4, !tbaa !5
  %10 = getelementptr inbounds nuw i8, ptr %0, i32 12
  %11 = load i32, ptr %10, align 4, !tbaa !5
  %12 = getelementptr inbounds nuw i8, ptr %0, i32 16
  %13 = load i32, ptr %12, align 4, !tbaa !5
  %14 = getelementptr inbounds nuw i8, ptr %0, i32 20
  %15 = load i32, ptr %14, align 4, !tbaa !5
  %16 = getelementptr inbounds nuw i8, ptr %0, i32 24
  %17 = load i32, ptr %16, align 4, !tbaa !5
  %18 = getelementptr inbounds nuw i8, ptr %0, i32 28
  %19 = load i32, ptr %18, align 4, !tbaa !5
  %20 = getelementptr inbounds nuw i8, ptr %0, i32 32
  %21 = load i32, ptr %20, align 4, !tbaa !5
  %22 = getelementptr inbounds nuw i8, ptr %0, i32 36
  %23 = load i32, ptr %22, align 4, !tbaa !5
  %24 = getelementptr inbounds nuw i8, ptr %0, i32 40
  %25 = load i32, ptr %24, align 4, !tbaa !5
  %26 = getelementptr inbounds nuw i8, ptr %0, i32 44
  %27 = load i32, ptr %26, align 4, !tbaa !5
  %28 = getelementptr inbounds nuw i8, ptr %0, i32 48
  %29 = load i32, ptr %28, align 4, !tbaa !5
  %30 = getelementptr inbounds nuw i8, ptr %0, i32 52
  %31 = load i32, ptr %30, align 4, !tbaa !5
  %32 = getelementptr inbounds nuw i8, ptr %0, i32 56
  %33 = load i32, ptr %32, align 4, !tbaa !5
  %34 = getelementptr inbounds nuw i8, ptr %0, i32 60
  %35 = load i32, ptr %34, align 4, !tbaa !5
  %36 = tail call double @llvm.floor.f64(double %2)
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %37 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %38 = icmp eq i32 %37, 0
  br i1 %38, label %59, label %39, !llvm.loop !33

39:                                               ; preds = %3
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %40 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %41 = icmp eq i32 %40, 0
  br i1 %41, label %59, label %42, !llvm.loop !33

42:                                               ; preds = %39
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %43 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %44 = icmp eq i32 %43, 0
  br i1 %44, label %59, label %45, !llvm.loop !33

45:                                               ; preds = %42
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %46 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %47 = icmp eq i32 %46, 0
  br i1 %47, label %59, label %48, !llvm.loop !33

48:                                               ; preds = %45
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %49 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %50 = icmp eq i32 %49, 0
  br i1 %50, label %59, label %51, !llvm.loop !33

51:                                               ; preds = %48
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %52 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %53 = icmp eq i32 %52, 0
  br i1 %53, label %59, label %54, !llvm.loop !33

54:                                               ; preds = %51
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %55 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  %56 = icmp eq i32 %55, 0
  br i1 %56, label %59, label %57, !llvm.loop !33

57:                                               ; preds = %54
  call void (ptr, ...) @report(ptr noundef %1, ptr noundef nonnull %4, double noundef %36) #12
  %58 = call i32 @memcmp(ptr noundef %1, ptr noundef nonnull %4, i32 noundef 4) #12
  br label %59

59:                                               ; preds = %57, %54, %51, %48, %45, %42, %39, %3
  %60 = load i32, ptr %0, align 4, !tbaa !5
  %61 = add i32 %60, %5
  store i32 %61, ptr %0, align 4, !tbaa !5
  %62 = load i32, ptr %6, align 4, !tbaa !5
  %63 = add i32 %62, %7
  store i32 %63, ptr %6, align 4, !tbaa !5
  %64 = load i32, ptr %8, align 4, !tbaa !5
  %65 = add i32 %64, %9
  store i32 %65, ptr %8, align 4, !tbaa !5
  %66 = load i32, ptr %10, align 4, !tbaa !5
  %67 = add i32 %66, %11
  store i32 %67, ptr %10, align 4, !tbaa !5
  %68 = load i32, ptr %12, align 4, !tbaa !5
  %69 = add i32 %68, %13
  store i32 %69, ptr %12, align 4, !tbaa !5
  %70 = load i32, ptr %14, align 4, !tbaa !5
  %71 = add i32 %70, %15
  store i32 %71, ptr %14, align 4, !tbaa !5
  %72 = load i32, ptr %16, align 4, !tbaa !5
  %73 = add i32 %72, %17
  store i32 %73, ptr %16, align 4, !tbaa !5
  %74 = load i32, ptr %18, align 4, !tbaa !5
  %75 = add i32 %74, %19
  store i32 %75, ptr %18, align 4, !tbaa !5
  %76 = load i32, ptr %20, align 4, !tbaa !5
  %77 = add i32 %76, %21
  store i32 %77, ptr %20, align 4, !tbaa !5
  %78 = load i32, ptr %22, align 4, !tbaa !5
  %79 = add i32 %78, %23
  store i32 %79, ptr %22, align 4, !tbaa !5
  %80 = load i32, ptr %24, align 4, !tbaa !5
  %81 = add i32 %80, %25
  store i32 %81, ptr %24, align 4, !tbaa !5
  %82 = load i32, ptr %26, align 4, !tbaa !5
  %83 = add i32 %82, %27
  store i32 %83, ptr %26, align 4, !tbaa !5
  %84 = load i32, ptr %28, align 4, !tbaa !5
  %85 = add i32 %84, %29
  store i32 %85, ptr %28, align 4, !tbaa !5
  %86 = load i32, ptr %30, align 4, !tbaa !5
  %87 = add i32 %86, %31
  store i32 %87, ptr %30, align 4, !tbaa !5
  %88 = load i32, ptr %32, align 4, !tbaa !5
  %89 = add i32 %88, %33
  store i32 %89, ptr %32, align 4, !tbaa !5
  %90 = load i32, ptr %34, align 4, !tbaa !5
  %91 = add i32 %90, %35
  store i32 %91, ptr %34, align 4, !tbaa !5
  call void @llvm.lifetime.end.p0(ptr nonnull %4) #11
  ret void
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare double @llvm.floor.f64(double) #4

; Function Attrs: nounwind
declare dso_local i32 @memcmp(ptr noundef, ptr noundef, i32 noundef) local_unnamed_addr #0

; Function Attrs: nounwind
define dso_local i32 @order(ptr noundef %0, ptr noundef %1) local_unnamed_addr #0 {
  %3 = getelementptr inbounds nuw i8, ptr %0, i32 8
  %4 = load i16, ptr %3, align 8, !tbaa !25
  %5 = getelementptr inbounds nuw i8, ptr %1, i32 8
  %6 = load i16, ptr %5, align 8, !tbaa !25
  %7 = icmp eq i16 %4, %6
  br i1 %7, label %12, label %8

8:                                                ; preds = %2
  %9 = sext i16 %6 to i32
  %10 = sext i16 %4 to i32
  %11 = sub nsw i32 %10, %9
  br label %20

12:                                               ; preds = %2
  %13 = load ptr, ptr %0, align 8, !tbaa !26
  %14 = icmp eq ptr %13, null
  br i1 %14, label %17, label %15

15:                                               ; preds = %12
  %16 = tail call i32 (ptr, i32, ...) @format(ptr noundef null, i32 noundef 1, ptr noundef nonnull %1) #13
  br label %20

17:                                               ; preds = %12
  %18 = load ptr, ptr @compare, align 4, !tbaa !22
  %19 = tail call i32 %18(ptr noundef nonnull %1, ptr noundef nonnull %0) #12
  br label %20

20:                                               ; preds = %15, %17, %8
  %21 = phi i32 [ %11, %8 ], [ %16, %15 ], [ %19, %17 ]
  ret i32 %21
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.fshl.i32(i32, i32, i32) #9

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #9

attributes #0 = { nounwind "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic-rv32" "target-features"="+32bit,+m,+zmmul" }
attributes #1 = { noreturn "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic-rv32" "target-features"="+32bit,+m,+zmmul" }
attributes #2 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #6 = { "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic-rv32" "target-features"="+32bit,+m,+zmmul" }
attributes #7 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn }
attributes #9 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #10 = { nobuiltin noreturn nounwind "no-builtins" }
attributes #11 = { nounwind }
attributes #12 = { nobuiltin nounwind "no-builtins" }
attributes #13 = { nobuiltin "no-builtins" }

!llvm.module.flags = !{!0, !1, !2, !4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, !"target-abi", !"ilp32"}
!2 = !{i32 6, !"riscv-isa", !3}
!3 = !{!"rv32i2p1_m2p0_zmmul1p0"}
!4 = !{i32 8, !"SmallDataLimit", i32 0}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = !{i64 0, i64 4, !10, i64 4, i64 4, !13, i64 8, i64 2, !15, i64 10, i64 1, !17, i64 16, i64 8, !17}
!10 = !{!11, !11, i64 0}
!11 = !{!"p1 _ZTS5entry", !12, i64 0}
!12 = !{!"any pointer", !7, i64 0}
!13 = !{!14, !14, i64 0}
!14 = !{!"p1 omnipotent char", !12, i64 0}
!15 = !{!16, !16, i64 0}
!16 = !{!"short", !7, i64 0}
!17 = !{!7, !7, i64 0}
!18 = !{!19, !14, i64 4}
!19 = !{!"entry", !11, i64 0, !14, i64 4, !16, i64 8, !7, i64 10, !7, i64 10, !7, i64 16}
!20 = distinct !{!20, !21}
!21 = !{!"llvm.loop.mustprogress"}
!22 = !{!12, !12, i64 0}
!23 = distinct !{!23, !21}
!24 = distinct !{!24, !21}
!25 = !{!19, !16, i64 8}
!26 = !{!19, !11, i64 0}
!27 = distinct !{!27, !21}
!28 = distinct !{!28, !21}
!29 = distinct !{!29, !21}
!30 = distinct !{!30, !21}
!31 = distinct !{!31, !21}
!32 = distinct !{!32, !21}
!33 = distinct !{!33, !21}
