; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i64","count":5,"expect":[20,24,8,20,13]}]}
; prints: 0xFF00(generic(numbers)+8)
@numbers = addrspace(1) global [2 x i64] [i64 10, i64 20]
@packed = addrspace(1) global <{ i8, ptr, i8 }> <{ i8 1, ptr addrspacecast (ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @numbers, i32 1) to ptr), i8 2 }>
@mixed = addrspace(1) global { ptr, i64, i64, <4 x i1> } {
  ptr getelementptr (i8, ptr inttoptr (i64 16 to ptr), i32 8),
  i64 sub (i64 ptrtoint (ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @numbers, i32 1) to i64), i64 ptrtoint (ptr addrspace(1) @numbers to i64)),
  i64 add (i64 ptrtoint (ptr addrspace(1) @numbers to i64), i64 8),
  <4 x i1> <i1 1, i1 0, i1 1, i1 1> }

define ptx_kernel void @k(ptr %out) {
  %odd = load ptr, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @packed, i32 1), align 1
  %a = load i64, ptr %odd
  %all = load { i64, i64, ptr addrspace(1), i8 }, ptr addrspace(1) @mixed
  %b = extractvalue { i64, i64, ptr addrspace(1), i8 } %all, 0
  %c = extractvalue { i64, i64, ptr addrspace(1), i8 } %all, 1
  %sum = extractvalue { i64, i64, ptr addrspace(1), i8 } %all, 2
  %d = load i64, ptr addrspace(1) %sum
  %bits = extractvalue { i64, i64, ptr addrspace(1), i8 } %all, 3
  %e = zext i8 %bits to i64
  %r0 = insertvalue [5 x i64] poison, i64 %a, 0
  %r1 = insertvalue [5 x i64] %r0, i64 %b, 1
  %r2 = insertvalue [5 x i64] %r1, i64 %c, 2
  %r3 = insertvalue [5 x i64] %r2, i64 %d, 3
  %r4 = insertvalue [5 x i64] %r3, i64 %e, 4
  store [5 x i64] %r4, ptr %out
  ret void
}
