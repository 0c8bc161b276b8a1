define i32 @nextInt(ptr %list) {
  %value = va_arg ptr %list, i32
  ret i32 %value
}

define i64 @nextLong(ptr %list) {
  %value = va_arg ptr %list, i64
  ret i64 %value
}

define double @nextDouble(ptr %list) {
  %value = va_arg ptr %list, double
  ret double %value
}
