; flags: -march=amdil -mcpu=cypress -mattr=+barrier_detect
; warns: a barrier occurs more than once
; prints: limitgroupsize
target triple = "spir"
declare void @_Z7barrierj(i32) convergent
define spir_kernel void @k() {
  call void @_Z7barrierj(i32 1), !dbg !2
  call void @_Z7barrierj(i32 1), !dbg !3
  ret void
}
!0 = !DIFile(filename: "k.cl", directory: "")
!1 = distinct !DISubprogram(name: "k", file: !0)
!2 = !DILocation(line: 3, column: 3, scope: !1, inlinedAt: !DILocation(line: 8, scope: !1))
!3 = !DILocation(line: 3, column: 3, scope: !1)
