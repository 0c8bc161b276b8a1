; flags: -march=ptx32 -mcpu=sm_20
; flags: -march=amdil -mcpu=cypress
; flags: -march=amdil -mcpu=tahiti
; launch: {"kernel":"k","grid":[1,1,1],"block":[2,1,1],"args":[{"type":"i16","value":-3},{"type":"i32","data":[10,20]},{"type":"i32","local":2},{"type":"i32","count":2,"expect":[17,7]}]}
target triple = "spir"

define spir_kernel void @k(i16 signext %bias, ptr addrspace(2) align 4 %in, ptr addrspace(3) align 4 %scratch, ptr addrspace(1) align 4 %out) {
  %id = call i32 @_Z12get_local_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(2) %in, i32 %id
  %value = load i32, ptr addrspace(2) %from
  %mine = getelementptr i32, ptr addrspace(3) %scratch, i32 %id
  store i32 %value, ptr addrspace(3) %mine
  call void @_Z7barrierj(i32 1)
  ; A dimension beyond the third has size 1.
  %beyond = add i32 %id, 3
  %one = call i32 @_Z14get_local_sizej(i32 %beyond)
  %other = xor i32 %id, %one
  %theirs = getelementptr i32, ptr addrspace(3) %scratch, i32 %other
  %seen = load i32, ptr addrspace(3) %theirs
  %wide = sext i16 %bias to i32
  %sum = add i32 %seen, %wide
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %to
  ret void
}

; A second kernel leaves the main program of IL to the runtime.
define spir_kernel void @unused() {
  ret void
}
declare i32 @_Z12get_local_idj(i32)
declare i32 @_Z14get_local_sizej(i32)
declare void @_Z7barrierj(i32)
