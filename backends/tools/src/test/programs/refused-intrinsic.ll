; flags: -march=nvptx64
; flags: -march=amdil
; error: 5: has no instruction or expansion for llvm.unheard.of(i32)
define spir_kernel void @k(i32 %n) {
  call void @llvm.unheard.of(i32 %n)
  ret void
}
declare void @llvm.unheard.of(i32)
