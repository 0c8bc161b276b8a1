; flags: -march=nvptx64 -mcpu=sm_90
; launch: {"kernel":"k","grid":[1,1,1],"block":[8,1,1],"args":[{"type":"u64","count":10,"expect":[18446744073709551608,7,3,4,1,0,3,4,5,6]}]}
; prints: atom.acquire.sys.global.cas.b128
; prints: ld.acquire.gpu.global.b128
; prints: atom.relaxed.cta.shared.exch.b128
@slot = internal addrspace(3) global i128 undef, align 16
define ptx_kernel void @k(ptr %out) {
  ; Each of eight threads adds 2^64 - 1, so that the halves must change together.
  %old = atomicrmw add ptr %out, i128 18446744073709551615 seq_cst
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %id, 0
  br i1 %first, label %alone, label %done
alone:
  %o1 = getelementptr i128, ptr %out, i32 1
  %pair = cmpxchg ptr %o1, i128 0, i128 73786976294838206467 acq_rel acquire
  %again = cmpxchg ptr %o1, i128 3, i128 0 monotonic monotonic
  %won = extractvalue { i128, i1 } %pair, 1
  %lost = extractvalue { i128, i1 } %again, 1
  %o2 = getelementptr i64, ptr %out, i32 4
  %o3 = getelementptr i64, ptr %out, i32 5
  store i1 %won, ptr %o2
  store i1 %lost, ptr %o3
  %seen = load atomic i128, ptr %o1 syncscope("device") acquire, align 16
  store atomic i128 %seen, ptr addrspace(3) @slot monotonic, align 16
  %back = atomicrmw xchg ptr addrspace(3) @slot, i128 1 monotonic
  %o4 = getelementptr i128, ptr %out, i32 3
  store atomic i128 %back, ptr %o4 release, align 16
  %o5 = getelementptr i128, ptr %out, i32 4
  store atomic <2 x i64> <i64 5, i64 6>, ptr %o5 monotonic, align 16
  br label %done
done:
  ret void
}
