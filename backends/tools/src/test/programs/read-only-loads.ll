; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"i32","data":[1,2]},{"type":"i16","data":[30]},{"type":"i32","count":1,"expect":[462]},{"type":"i32","value":1}]}
; prints: ld.global.nc.u32
; prints: ld.global.nc.u64
; omits: ld.global.nc.u16
@table = addrspace(1) constant [2 x i64] [i64 0, i64 400]

; %shared may be written through another pointer, and so may what a select makes of it.
define ptx_kernel void @k(ptr noalias readonly %in, ptr readonly %shared, ptr noalias %out, i32 %i) {
  %at = getelementptr i32, ptr %in, i32 %i
  %a = load i32, ptr %at
  %b = load i16, ptr %shared
  %first = icmp eq i32 %i, 0
  %either = select i1 %first, ptr %in, ptr %shared
  %c = load i16, ptr %either
  %entry = getelementptr i64, ptr addrspace(1) @table, i32 %i
  %d = load i64, ptr addrspace(1) %entry
  %bc = add i16 %b, %c
  %wide = zext i16 %bc to i32
  %narrow = trunc i64 %d to i32
  %some = add i32 %a, %wide
  %all = add i32 %some, %narrow
  store i32 %all, ptr %out
  ret void
}
