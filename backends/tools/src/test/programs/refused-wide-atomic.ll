; flags: -march=nvptx64 -mcpu=sm_80
; error: 4: an atomic access must be of a scalar that fits a register
define i128 @f(ptr %p) {
  %old = atomicrmw add ptr %p, i128 1 monotonic
  ret i128 %old
}
