; Kernels for sm_90 that copy asynchronously and share memory within a cluster.
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [128 x i32] undef, align 128
@barrier = internal addrspace(3) global i64 undef, align 8

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
declare void @llvm.nvvm.barrier.cta.sync.aligned.all(i32)
declare void @llvm.nvvm.barrier.cluster.arrive()
declare void @llvm.nvvm.barrier.cluster.wait()
declare void @llvm.nvvm.fence.proxy.async()
declare void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3), i32)
declare i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3), i32)
declare i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3), i32) memory(argmem: read)
declare void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(7), ptr addrspace(3), ptr addrspace(1), i32, i16, i64, i1, i1)
declare void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1), ptr addrspace(3), i32, i64, i1)
declare void @llvm.nvvm.cp.async.bulk.commit.group()
declare void @llvm.nvvm.cp.async.bulk.wait.group(i32)
declare void @llvm.nvvm.prefetch.tensormap.p0(ptr)
; As LLVM 20 has it: into address space 3, and with no size of a group.
declare void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(3), ptr addrspace(3), ptr, i32, i32, i16, i64, i1, i1)
declare void @llvm.nvvm.cp.async.bulk.tensor.reduce.add.tile.2d(ptr addrspace(3), ptr, i32, i32, i64, i1)
declare ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3), i32)

define internal void @expect() alwaysinline {
  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @barrier, i32 1)
  call void @llvm.nvvm.fence.proxy.async()
  call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @barrier, i32 512)
  ret void
}

; Waits for the tile, and adds each thread's number to its element.
define internal void @work(i32 %thread) alwaysinline {
entry:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %wait
wait:
  %done = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) @barrier, i32 0)
  br i1 %done, label %add, label %wait
add:
  %place = getelementptr i32, ptr addrspace(3) @tile, i32 %thread
  %old = load i32, ptr addrspace(3) %place
  %new = add i32 %old, %thread
  store i32 %new, ptr addrspace(3) %place
  call void @llvm.nvvm.fence.proxy.async()
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

; out[i] = in[i] + i, for 128 threads.
define ptx_kernel void @bulk(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  br i1 %first, label %load, label %all
load:
  call void @expect()
  call void @llvm.nvvm.cp.async.bulk.global.to.shared.cluster(ptr addrspace(7) addrspacecast (ptr addrspace(3) @tile to ptr addrspace(7)), ptr addrspace(3) @barrier, ptr addrspace(1) %in, i32 512, i16 poison, i64 undef, i1 false, i1 false)
  br label %all
all:
  call void @work(i32 %thread)
  br i1 %first, label %store, label %end
store:
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %out, ptr addrspace(3) @tile, i32 512, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
  br label %end
end:
  ret void
}

; Loads the tile at column 16 and row 8 by the first map, and adds it at column 32 and row 4 by the second.
define ptx_kernel void @tensor(ptr byval([256 x i8]) align 64 "nvvm.grid_constant" %maps) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp eq i32 %thread, 0
  %second = getelementptr i8, ptr %maps, i32 128
  br i1 %first, label %load, label %all
load:
  call void @llvm.nvvm.prefetch.tensormap.p0(ptr %second)
  call void @expect()
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.2d(ptr addrspace(3) @tile, ptr addrspace(3) @barrier, ptr %maps, i32 16, i32 8, i16 0, i64 0, i1 false, i1 false)
  br label %all
all:
  call void @work(i32 %thread)
  br i1 %first, label %store, label %end
store:
  call void @llvm.nvvm.cp.async.bulk.tensor.reduce.add.tile.2d(ptr addrspace(3) @tile, ptr %second, i32 32, i32 4, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
  br label %end
end:
  ret void
}

; Each of two blocks sets its own element to its rank + 1, and then adds 10 * (rank + 1) to the other's.
; So out has 21 for the first block and 12 for the second.
define ptx_kernel void @neighbours(ptr addrspace(1) %out) "nvvm.cluster_dim"="2,1,1" {
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %value = add i32 %rank, 1
  %own = addrspacecast ptr addrspace(3) @tile to ptr addrspace(7)
  store i32 %value, ptr addrspace(7) %own
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %other = xor i32 %rank, 1
  %theirs = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @tile, i32 %other)
  %generic = addrspacecast ptr addrspace(7) %theirs to ptr
  %tens = mul i32 %value, 10
  atomicrmw add ptr %generic, i32 %tens monotonic
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %mapped = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @tile, i32 %rank)
  %back = addrspacecast ptr addrspace(7) %mapped to ptr addrspace(3)
  %result = load i32, ptr addrspace(3) %back
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %rank
  store i32 %result, ptr addrspace(1) %place
  ret void
}
