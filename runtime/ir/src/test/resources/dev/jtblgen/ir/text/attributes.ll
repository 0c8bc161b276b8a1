; Attributes and conventions, which bitcode stores as numbers. LLVM's verifier would refuse these.
%0 = type { i8 }
declare void @on_values(i32 allocalign, ptr allocptr dead_on_return dead_on_unwind immarg inreg nest
    noalias nocapture noext nofree nonnull noundef readnone readonly returned swiftasync swifterror
    swiftself writable writeonly)
declare void @on_functions() cold convergent coro_elide_safe coro_only_destroy_when_complete
    disable_sanitizer_instrumentation fn_ret_thunk_extern hot inlinehint jumptable
    minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison
    nodivergencesource noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile
    norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind
    null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice
    safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory
    sanitize_memtag sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
    sanitize_thread sanitize_type shadowcallstack skipprofile speculatable
    speculative_load_hardening ssp sspreq sspstrong strictfp uwtable willreturn
declare void @with_types(ptr byref(i8), ptr byval(%0), ptr elementtype(i16), ptr inalloca(i32),
    ptr preallocated(i64), ptr sret({ i8 })) alwaysinline
declare signext i8 @with_numbers(ptr align 8 alignstack(16) dereferenceable(5), i1 zeroext,
    ptr dereferenceable_or_null(6) initializes((0, 4), (8, 12))) alignstack(8) vscale_range(2,4)
declare void @captures(ptr captures(none), ptr captures(provenance), ptr captures(ret: address),
    ptr captures(address, ret: address_is_null, read_provenance)) uwtable(sync) allocsize(1)
declare nofpclass(all) float @classes(float nofpclass(nan pinf), float nofpclass(qnan zero nsub norm),
    float nofpclass(snan inf pzero sub pnorm)) allocsize(0,1) allockind("alloc,zeroed")
declare range(i8 -1, 5) i8 @ranges(i128 range(i128 -1, 36893488147419103232),
    i64 range(i64 -9223372036854775808, 0)) allockind("realloc,free,uninitialized,aligned")
declare void @m1() memory(read, argmem: readwrite, inaccessiblemem: write, errnomem: none)
declare void @m2() memory(target_mem0: read, target_mem1: write)
declare void @m3() memory(none)
declare fastcc void @c1()
declare amdgpu_kernel void @c2()
declare cheriot_librarycallcc void @c3()
declare cc 1000 void @c4()
