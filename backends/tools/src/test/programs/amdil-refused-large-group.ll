; flags: -march=amdil -mcpu=rv770
; error: 5: the group has 128 threads, and a barrier on the processor 'rv770' holds at most 64; 'cypress' can
declare void @_Z7barrierj(i32)
define spir_kernel void @k() !reqd_work_group_size !0 {
  call void @_Z7barrierj(i32 1)
  ret void
}
!0 = !{i32 16, i32 8, i32 1}
