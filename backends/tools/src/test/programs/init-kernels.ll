; flags: -march=nvptx64 -mcpu=sm_80 -mattr=+init-kernels
; prints: .weak .entry nvptx$device$init()
; prints: .weak .entry nvptx$device$fini()
; prints: .visible .const .align 8 .u64 __init_array_object_set_up_
; prints: _101[1] = {_$_set_up$0};
; prints: .weak .global .align 8 .b8 __fini_array_end[8]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @set.up, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @set.up, ptr null }]
@state = addrspace(1) global i32 0
define internal void @set.up() {
  store i32 1, ptr addrspace(1) @state
  ret void
}
