; flags: -march=nvptx64
; error: 5: values of the type fp128 are not supported
define void @f(ptr %p) {
  store i8 0, ptr %p
  %wide = load volatile fp128, ptr %p
  ret void
}
