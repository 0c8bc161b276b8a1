; flags: -march=nvptx64
; error: 4: %missing
define i32 @f() {
  ret i32 %missing
}
