; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"f64","count":1,"expect":[16.5]}]}
define double @sum(i32 %first, ...) noinline {
  %list = alloca ptr
  %again = alloca ptr
  call void @llvm.va_start(ptr %list)
  call void @llvm.va_copy(ptr %again, ptr %list)
  %a = va_arg ptr %list, i32
  %b = va_arg ptr %list, double
  %c = va_arg ptr %again, i32
  call void @llvm.va_end(ptr %list)
  %i = add i32 %first, %a
  %j = add i32 %i, %c
  %d = sitofp i32 %j to double
  %r = fadd double %d, %b
  ret double %r
}

define ptx_kernel void @k(ptr %out) {
  %r = call double (i32, ...) @sum(i32 2, i32 7, double 0.5)
  store double %r, ptr %out
  ret void
}
declare void @llvm.va_start(ptr)
declare void @llvm.va_copy(ptr, ptr)
declare void @llvm.va_end(ptr)
