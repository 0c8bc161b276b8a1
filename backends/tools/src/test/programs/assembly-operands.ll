; flags: -march=nvptx64 -mcpu=sm_80
; launch: {"kernel":"k","grid":[1,1,1],"block":[1,1,1],"args":[{"type":"u32","value":287454020},{"type":"u32","count":9,"expect":[4007513275,287454020,23,287454021,287454020,7,287454023,287454022,20]}]}
; prints: // -3 29 first |}
; omits: second
@table = addrspace(1) global [2 x i32] [i32 10, i32 20]
define ptx_kernel void @k(i32 %n, ptr %out) {
  ; Several packed outputs, a predicate, and a label that is unique.
  %v = bitcast i32 %n to <4 x i8>
  %s = call { <2 x half>, <2 x i16>, i8 } asm "{ not.b32 $0, $3; mov.b32 $1, $3; mov.u16 $2, 23; @$4 bra skip${:uid}; mov.u16 $2, 1; skip${:uid}: }", "=r,=&r,=c,r,b"(<4 x i8> %v, i1 true)
  %a = extractvalue { <2 x half>, <2 x i16>, i8 } %s, 0
  %b = extractvalue { <2 x half>, <2 x i16>, i8 } %s, 1
  %c = extractvalue { <2 x half>, <2 x i16>, i8 } %s, 2
  store <2 x half> %a, ptr %out
  %o1 = getelementptr i32, ptr %out, i32 1
  store <2 x i16> %b, ptr %o1
  %o2 = getelementptr i32, ptr %out, i32 2
  store i8 %c, ptr %o2

  ; One packed output that is tied, and a constraint with a choice.
  %d = call <4 x i8> asm "add.u32 $0, $0, $2;", "=r,0,rn"(<4 x i8> %v, i32 1)
  %o3 = getelementptr i32, ptr %out, i32 3
  store <4 x i8> %d, ptr %o3

  ; Memory, and registers whose values are in memory.
  %o4 = getelementptr i32, ptr %out, i32 4
  call void asm "st.u32 $0, $1;", "=*m,rn"(ptr elementtype(i32) %o4, i32 %n)
  %o5 = getelementptr i32, ptr %out, i32 5
  call void asm "ld.u32 $0, $1;", "=*r,m"(ptr elementtype(i32) %o5, i32 7)
  %o6 = getelementptr i32, ptr %out, i32 6
  %e = call i32 asm "ld.u32 $0, ${3:a}; add.u32 $0, $0, 2; st.u32 $1, $0; add.u32 $0, $0, $2;", "=&r,=*m,X,l"(ptr elementtype(i32) %o6, i32 -1, ptr %o3)
  %o7 = getelementptr i32, ptr %out, i32 7
  store i32 %e, ptr %o7

  %f = call i32 asm sideeffect "ld.global.u32 $0, [$1]; ${:comment} ${2:n} ${2:s} $(first$|second$) $|$)", "=r,i,n"(ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i32 1), i32 3)
  %o8 = getelementptr i32, ptr %out, i32 8
  store i32 %f, ptr %o8
  ret void
}
