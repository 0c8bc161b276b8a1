package dev.jtblgen.codegen.internal.admit;

import static dev.jtblgen.codegen.spi.Construct.Kind.ADDRESS_SPACE;
import static dev.jtblgen.codegen.spi.Construct.Kind.ANNOTATION;
import static dev.jtblgen.codegen.spi.Construct.Kind.ASSEMBLY_OPTION;
import static dev.jtblgen.codegen.spi.Construct.Kind.ATTRIBUTE;
import static dev.jtblgen.codegen.spi.Construct.Kind.BUNDLE;
import static dev.jtblgen.codegen.spi.Construct.Kind.COMDAT;
import static dev.jtblgen.codegen.spi.Construct.Kind.CONVENTION;
import static dev.jtblgen.codegen.spi.Construct.Kind.KEYWORD;
import static dev.jtblgen.codegen.spi.Construct.Kind.LINKAGE;
import static dev.jtblgen.codegen.spi.Construct.Kind.METADATA;
import static dev.jtblgen.codegen.spi.Construct.Kind.MODULE_FLAG;
import static dev.jtblgen.codegen.spi.Construct.Kind.SCOPE;

import dev.jtblgen.codegen.internal.admit.Fate.When;
import dev.jtblgen.codegen.spi.Construct;
import dev.jtblgen.codegen.spi.Construct.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table that says of each IR construct whether it is honoured, ignored as a hint, or refused.
 *
 * <p>A construct with no row is refused. The exceptions are string attributes, kinds of metadata
 * and module flags: front ends keep private notes in those, so only the names that LLVM or a front
 * end gives a meaning have rows.
 */
public final class Fates {
  private static final Map<Construct, Fate> ROWS = new HashMap<>();

  static {
    linking();
    calls();
    honouredAttributes();
    hintAttributes();
    refusedAttributes();
    metadata();
    moduleFlags();
  }

  private Fates() {}

  /** The construct's row, or null if it has none. */
  public static @Nullable Fate of(Construct construct) {
    return ROWS.get(construct);
  }

  private static void linking() {
    honoured(ADDRESS_SPACE, "0");
    honoured(
        LINKAGE,
        """
        external private internal available_externally linkonce linkonce_odr weak weak_odr common
        """);
    refused(LINKAGE, "the target cannot leave a symbol undefined", "extern_weak");
    refused(LINKAGE, "no linker joins such arrays", "appending");

    // A program for a GPU is linked as a whole, so no other module can preempt or see a symbol.
    honoured(KEYWORD, "default hidden protected");
    hint(KEYWORD, "all code is linked statically", "dso_local dso_preemptable");
    hint(KEYWORD, "it only allows merging", "unnamed_addr local_unnamed_addr");
    refused(KEYWORD, "the output has no import or export table", "dllimport dllexport");
    refused(KEYWORD, "each thread would need its own copy of the variable", "thread_local");
    refused(KEYWORD, "the output has no named sections", "section");
    refused(KEYWORD, "the output has no partitions", "partition");
    refused(KEYWORD, "addresses have only one form", "code_model");
    refused(KEYWORD, "no stack maps are written", "gc");
    refused(KEYWORD, "the target has no constraints or clobbers for inline assembly", "asm");
    row(
        new Fate.Refused("the output cannot include it", When.ALWAYS),
        Set.of(Construct.MODULE_ASSEMBLY));

    hint(COMDAT, "weak symbols merge the copies", "any");
    hint(COMDAT, "no member of a group is discarded", "nodeduplicate");
    refused(COMDAT, "the linker would not compare the copies", "exactmatch largest samesize");
  }

  private static void calls() {
    // LangRef lets a target treat fastcc and coldcc as it likes.
    honoured(CONVENTION, "ccc fastcc coldcc ptx_device spir_func spir_kernel");
    refused(CONVENTION, "the target has no kernels", "ptx_kernel");

    hint(KEYWORD, "a call that is no jump does the same", "tail notail");
    refused(KEYWORD, "the call would not be a jump", "musttail");
    refused(KEYWORD, "arguments cannot be built in place", "inalloca");

    honoured(ASSEMBLY_OPTION, "sideeffect");
    refused(ASSEMBLY_OPTION, "the stack would not be realigned", "alignstack");
    refused(ASSEMBLY_OPTION, "the target has one syntax", "inteldialect");
    refused(ASSEMBLY_OPTION, "exceptions are not supported", "unwind");

    // The bundles of llvm.assume are dropped with the call, and are not looked up.
    hint(BUNDLE, "no pass moves a convergent call", "convergencectrl");
    refused(
        BUNDLE,
        "the call would be an ordinary call",
        """
        deopt funclet gc-transition gc-live cfguardtarget preallocated clang.arc.attachedcall
        ptrauth kcfi deactivation-symbol
        """);

    // A target that lacks a scope uses a wider one.
    honoured(SCOPE, "singlethread subgroup wavefront block workgroup cluster device agent");

    refused(
        ANNOTATION,
        "only PTX has it",
        """
        kernel managed grid_constant align texture surface sampler rdoimage wroimage rdwrimage
        cluster_dim_x cluster_dim_y cluster_dim_z
        """);
    hint(
        ANNOTATION,
        "it promises how a kernel is launched, or tunes its registers",
        """
        maxntidx maxntidy maxntidz reqntidx reqntidy reqntidz minctasm maxnreg maxclusterrank
        cluster_max_blocks
        """);
  }

  private static void honouredAttributes() {
    honoured(
        ATTRIBUTE,
        """
        align byval inreg noext signext sret zeroext alwaysinline noinline convergent
        nobuiltin no-builtins
        noimplicitfloat noredzone null_pointer_is_valid no-jump-tables denormal-fp-math
        denormal-fp-math-f32 dontcall-error dontcall-warn target-cpu target-features nomerge
        """);
  }

  private static void hintAttributes() {
    hint(
        ATTRIBUTE,
        "it is a promise to the optimizer",
        """
        allocalign allockind allocptr allocsize alloc-family alloc-variant-zeroed argmemonly
        captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null immarg
        inaccessiblemem_or_argmemonly inaccessiblememonly initializes memory mustprogress noalias
        nocallback nocapture nocreateundeforpoison nodivergencesource nofpclass nofree nonnull
        norecurse noreturn nosync noundef nounwind range readnone readonly returned speculatable
        vscale_range willreturn writable writeonly uniform-work-group-size nvvm.maxntid nvvm.reqntid
        nvvm.maxclusterrank
        """);
    hint(
        ATTRIBUTE,
        "it allows results that are less exact",
        """
        approx-func-fp-math less-precise-fpmad no-infs-fp-math no-nans-fp-math
        no-signed-zeros-fp-math no-trapping-math reciprocal-estimates unsafe-fp-math
        """);
    hint(
        ATTRIBUTE,
        "it affects only speed or size",
        """
        cold hot inlinehint jumptable minsize nonlazybind optdebug optforfuzzing optnone optsize
        min-legal-vector-width prefer-vector-width profile-sample-accurate tune-cpu
        use-sample-profile vector-function-abi-variant modular-format nvvm.maxnreg nvvm.minctasm
        """);
    hint(
        ATTRIBUTE,
        "it forbids or allows what no pass does",
        """
        builtin noduplicate nooutline disable-tail-calls
        indirect-tls-seg-refs no-stack-arg-probe coro_elide_safe coro_only_destroy_when_complete
        allow_direct_access_in_hot_patch_function
        """);
    hint(
        ATTRIBUTE,
        "it turns off or tunes instrumentation, and there is none",
        """
        disable_sanitizer_instrumentation nocf_check noprofile nosanitize_bounds nosanitize_coverage
        no_sanitize_address no_sanitize_hwaddress skipprofile stack-probe-size
        stack-protector-buffer-size
        """);
    hint(
        ATTRIBUTE,
        "it serves debuggers, unwinders and reports",
        "frame-pointer no-inline-line-tables uwtable warn-stack-size");
    hint(ATTRIBUTE, "the features of the processor decide this", "use-soft-float");
    hint(ATTRIBUTE, "the operation that needs it is checked by itself", "elementtype");
  }

  private static void refusedAttributes() {
    refused(
        ATTRIBUTE,
        "the argument would be passed in the ordinary way",
        """
        alignstack byref inalloca nest preallocated swiftasync swifterror swiftself
        nvvm.grid_constant
        """);
    refused(ATTRIBUTE, "registers would not survive the second return", "returns_twice");
    refused(
        ATTRIBUTE,
        "the call would be an ordinary call",
        """
        cmse_nonsecure_call no_callee_saved_registers trap-func-name aarch64_pstate_sm_enabled
        aarch64_pstate_sm_compatible
        """);
    refused(ATTRIBUTE, "use the attribute \"denormal-fp-math\"", "denormal_fpenv");
    refused(ATTRIBUTE, "the target has no clusters", "nvvm.cluster_dim nvvm.blocksareclusters");
    refused(
        ATTRIBUTE,
        "use 'section' to place a global",
        "bss-section data-section relro-section rodata-section implicit-section-name");
    refusedWhen(
        When.DEFINED,
        "the function would get an ordinary prologue and epilogue",
        """
        naked interrupt signal no_caller_saved_registers save-fp stackrealign cmse_nonsecure_entry
        thunk split-stack probe-stack backchain packed-stack aarch64_pstate_sm_body
        """);
    refusedWhen(When.DEFINED, "the target has one instruction set", "mips16 micromips");
    refusedWhen(When.DEFINED, "coroutines must be split first, as opt does", "presplitcoroutine");
    refusedWhen(
        When.DEFINED,
        "the code would not be hardened",
        """
        sspreq safestack shadowcallstack speculative_load_hardening fn_ret_thunk_extern
        zero-call-used-regs branch-target-enforcement sign-return-address guarded-control-stack
        branch-protection-pauth-lr ptrauth-calls ptrauth-returns ptrauth-indirect-gotos
        ptrauth-auth-traps hw-shadow-stack
        """);
    refusedWhen(When.HAS_STACK_ARRAY, "the stack would get no protector", "ssp");
    refusedWhen(When.EXPOSES_STACK, "the stack would get no protector", "sspstrong");
    refusedWhen(
        When.DEFINED,
        "the code would not be instrumented",
        """
        sanitize_address sanitize_address_dyninit sanitize_alloc_token sanitize_hwaddress
        sanitize_memory sanitize_memtag sanitize_numerical_stability sanitize_realtime
        sanitize_realtime_blocking sanitize_thread sanitize_type fentry-call function-instrument
        instrument-function-entry instrument-function-entry-inlined instrument-function-exit
        instrument-function-exit-inlined xray-instruction-threshold
        """);
    refusedWhen(
        When.DEFINED,
        "the function could not be patched",
        """
        hybrid_patchable loader-replaceable marked_for_windows_hot_patching patchable-function
        patchable-function-entry patchable-function-prefix
        """);
    refusedWhen(
        When.COMPUTES_WITH_FLOATS,
        "rounding modes and exception flags would be ignored",
        "strictfp");
  }

  private static void metadata() {
    honoured(METADATA, "llvm.module.flags nvvm.annotations reqd_work_group_size");
    hint(
        METADATA,
        "it is a promise or advice to the optimizer",
        """
        absolute_symbol alias.scope align callback callee_type callees callsite captures
        coro.outside.frame dereferenceable dereferenceable_or_null fpmath invariant.group
        invariant.load irr_loop llvm.access.group llvm.errno.tbaa llvm.loop
        llvm.mem.parallel_loop_access make.implicit memprof mmra noalias noalias.addrspace nofree
        nonnull nontemporal noundef prof range section_prefix tbaa tbaa.struct type unpredictable
        vcall_visibility vec_type_hint work_group_size_hint
        """);
    hint(
        METADATA,
        "it serves debuggers and other tools",
        """
        alloc_token annotation DIAssignID llvm.commandline llvm.ident nosanitize srcloc
        stack-protector
        """);
    hint(METADATA, "only a debugger reads it; a Machine writes it as DWARF", "dbg llvm.dbg.cu");
    hint(METADATA, "no section is discarded", "associated implicit.ref");
    refused(METADATA, "the argument would be passed in the ordinary way", "callalign");
    refused(METADATA, "the size of a sub-group cannot be chosen", "intel_reqd_sub_group_size");
    refused(METADATA, "the code would not be instrumented", "func_sanitize kcfi_type pcsections");
    refused(
        METADATA,
        "the linker would not be told",
        """
        exclude llvm.dependent-libraries llvm.embedded.objects llvm.linker.options
        llvm.preserve.access.index
        """);
  }

  private static void moduleFlags() {
    honoured(MODULE_FLAG, "nvvm-reflect-ftz target-abi");
    hint(
        MODULE_FLAG,
        "the front end has applied it to the IR",
        "min_enum_size riscv-isa short_enum short_wchar wchar_size");
    hint(
        MODULE_FLAG,
        "it serves debuggers and unwinders",
        "CodeView debug-info-assignment-tracking frame-pointer uwtable");
    row(
        new Fate.Hint("it serves debuggers, which read the DWARF 4 that a Machine writes"),
        Set.of(
            new Construct(MODULE_FLAG, "Debug Info Version"),
            new Construct(MODULE_FLAG, "Dwarf Version")));
    row(
        new Fate.Hint("addresses are absolute, and a linker reports one that cannot be"),
        Set.of(
            new Construct(MODULE_FLAG, "Code Model"),
            new Construct(MODULE_FLAG, "PIC Level"),
            new Construct(MODULE_FLAG, "PIE Level"),
            new Construct(MODULE_FLAG, "SmallDataLimit")));
    refused(
        MODULE_FLAG,
        "calls would follow the target's own convention",
        "NumRegisterParameters override-stack-alignment RegCallv4");
    refused(
        MODULE_FLAG,
        "the code would not be hardened",
        """
        branch-target-enforcement cf-protection-branch cf-protection-return cfguard ehcontguard
        function_return_thunk_extern guarded-control-stack kcfi sign-return-address
        """);
  }

  private static void honoured(Kind kind, String names) {
    row(new Fate.Honoured(), kind.named(names));
  }

  private static void hint(Kind kind, String reason, String names) {
    row(new Fate.Hint(reason), kind.named(names));
  }

  private static void refused(Kind kind, String reason, String names) {
    row(new Fate.Refused(reason, When.ALWAYS), kind.named(names));
  }

  private static void refusedWhen(When when, String reason, String attributes) {
    row(new Fate.Refused(reason, when), ATTRIBUTE.named(attributes));
  }

  private static void row(Fate fate, Set<Construct> constructs) {
    for (Construct each : constructs) {
      if (ROWS.put(each, fate) != null) {
        throw new IllegalStateException(each + " has two rows");
      }
    }
  }
}
