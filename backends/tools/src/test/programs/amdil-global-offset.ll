; The last work-item leaves its ids. Only the global id includes the offset.
; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=rv770 -mattr=+mwgs-1-1
; flags: -march=amdil -mcpu=cayman -mattr=+64on32BitPtr
; flags: -march=amdil -mcpu=tahiti -mattr=+64BitPtr
; launch: {"kernel":"k","grid":[2,3,4],"block":[1],"offset":[100,200,4000000000],"args":[{"type":"u64","count":16,"expect":[101,100,1,2,202,200,2,3,4000000003,4000000000,3,4,0,0,0,1]}]}
target triple = "spir64"

declare i64 @_Z13get_global_idj(i32)
declare i64 @_Z17get_global_offsetj(i32)
declare i64 @_Z12get_group_idj(i32)
declare i64 @_Z15get_global_sizej(i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
entry:
  %x = call i64 @_Z12get_group_idj(i32 0)
  %y = call i64 @_Z12get_group_idj(i32 1)
  %z = call i64 @_Z12get_group_idj(i32 2)
  %xy = add i64 %x, %y
  %xyz = add i64 %xy, %z
  %last = icmp eq i64 %xyz, 6
  br i1 %last, label %loop, label %done

loop:
  %axis = phi i32 [ 0, %entry ], [ %next, %loop ]
  %id = call i64 @_Z13get_global_idj(i32 %axis)
  %offset = call i64 @_Z17get_global_offsetj(i32 %axis)
  %group = call i64 @_Z12get_group_idj(i32 %axis)
  %size = call i64 @_Z15get_global_sizej(i32 %axis)
  %a = insertelement <4 x i64> poison, i64 %id, i32 0
  %b = insertelement <4 x i64> %a, i64 %offset, i32 1
  %c = insertelement <4 x i64> %b, i64 %group, i32 2
  %row = insertelement <4 x i64> %c, i64 %size, i32 3
  %p = getelementptr <4 x i64>, ptr addrspace(1) %out, i32 %axis
  store <4 x i64> %row, ptr addrspace(1) %p
  %next = add i32 %axis, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %done

done:
  ret void
}
