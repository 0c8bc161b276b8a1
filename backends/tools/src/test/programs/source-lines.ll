; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","count":1,"expect":[5]}]}
; prints: .loc 1 4 9
; prints: .loc 2 20 3
; prints: .file 1 "/src/a \042b\042.cu"
; prints: .file 2 "/include/caf\303\251.h"
define ptx_kernel void @k(ptr %out) !dbg !3 {
  %v = load volatile i32, ptr %out, !dbg !4
  %w = add i32 %v, 5, !dbg !7
  store i32 %w, ptr %out, !dbg !8
  ret void
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "a \22b\22.cu", directory: "/src")
!3 = distinct !DISubprogram(name: "k", file: !2, line: 3, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocation(line: 4, column: 9, scope: !3)
!5 = !DIFile(filename: "/include/caf\C3\A9.h", directory: "/src")
!6 = distinct !DISubprogram(name: "f", file: !5, line: 19, spFlags: DISPFlagDefinition, unit: !1)
!7 = !DILocation(line: 20, column: 3, scope: !6, inlinedAt: !4)
!8 = !DILocation(line: 0, scope: !3)
