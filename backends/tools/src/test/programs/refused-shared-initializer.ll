; flags: -march=nvptx64 -mcpu=sm_80
; error: 3: as they can through '@read'
@zero = internal addrspace(3) global i32 0
define i32 @read() {
  %v = load i32, ptr addrspace(3) @zero
  ret i32 %v
}
