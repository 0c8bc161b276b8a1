; flags: -march=nvptx64
; prints: .target sm_75
; prints: .version 6.3
; prints: .maxntid 64, 2
; prints: .minnctapersm 2
; prints: .maxnreg 32
; prints: .reqntid 8, 1, 4
define ptx_kernel void @attributes() "nvvm.maxntid"="64,2" "nvvm.minctasm"="2" {
  ret void
}

define void @annotations() {
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @annotations, !"kernel", i32 1, !"reqntidx", i32 8, !"reqntidz", i32 4, !"maxnreg", i32 32}
