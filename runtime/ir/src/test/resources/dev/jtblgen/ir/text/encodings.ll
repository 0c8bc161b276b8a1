; What bitcode stores as numbers or in a form of its own.
source_filename = "encodings"
target datalayout = "e-A5"
module asm "one"
module asm "two"

declare void @c1()
declare extern_weak hidden void @0()
declare dllimport void @imported() addrspace(2)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare i64 @llvm.read_register.i64(metadata)

%0 = type { i8, [3 x i16] }
@numbered = global %0 zeroinitializer
$a = comdat largest
$b = comdat exactmatch
$c = comdat nodeduplicate
$d = comdat samesize
@1 = linkonce global i8 0, comdat($b)
@common = common global i64 0, align 4294967296
@copy = available_externally constant i8 1
@list = appending global [1 x ptr] [ptr @1]
@all = dso_local thread_local(initialexec) local_unnamed_addr addrspace(3) externally_initialized
    global i32 5, section "s", partition "p", code_model "large", comdat($a), align 8,
    no_sanitize_address, sanitize_memtag, !odd\20kind !9 #0
@marks = weak protected thread_local global i8 0, no_sanitize_hwaddress, sanitize_address_dyninit,
    code_model "tiny", comdat($c)
@within = global ptr getelementptr nusw nuw inrange(-4, 8) (i8, ptr @within, i64 4)
@sum = global i64 add nuw (i64 ptrtoaddr (ptr @within to i64), i64 -9223372036854775808)
@data = global { [2 x i16], <2 x half>, [2 x bfloat], [2 x double], [3 x i8], <2 x i8>, <2 x i1> }
    { [2 x i16] [i16 -1, i16 2], <2 x half> <half 1.0, half -2.0>, [2 x bfloat] [bfloat 1.0, bfloat 3.0],
    [2 x double] [double 0.5, double -0.0], [3 x i8] c"\FF\00a", <2 x i8> <i8 -1, i8 3>,
    <2 x i1> <i1 true, i1 false> }
@equivalent = global [2 x ptr] [ptr dso_local_equivalent @c1, ptr no_cfi @c1]
@other = weak dllexport unnamed_addr alias i32, ptr @within, partition "q"

define linkonce_odr void @f(i32 %a, ptr %p, float %x) unnamed_addr section "t" partition "r"
    comdat($d) align 16 gc "collector" !dbg !3 !note !9 {
  %room = alloca inalloca i32, i32 3, align 2147483648, addrspace(5)
  %generic = alloca i8, addrspace(0)
    #dbg_value(i32 %a, !8, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %a, i32 1), !8, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus), !5)
  %narrow = trunc nuw i32 %a to i8, !dbg !5
  %wide = zext nneg i32 %a to i64, !dbg !5
  %real = uitofp nneg i32 %a to float, !dbg !6
  br label %later, !dbg !DILocation(line: 0, scope: !3)
earlier:
  %ahead = sdiv exact i32 %or, %or
  store i32 %or, ptr %p
  musttail call void @f(i32 %or, ptr %p, float %x), !dbg !5
  ret void
later:
  %or = or disjoint i32 %a, %a
  %less = icmp samesign ult i32 %a, %a
  %at = getelementptr nusw i8, ptr %p, i32 %a
  %long = fpext reassoc arcp afn float %x to double
  %rest = frem ninf float %x, %x
  atomicrmw xchg ptr %p, i32 1 monotonic
  atomicrmw add ptr %p, i32 1 monotonic
  atomicrmw sub ptr %p, i32 1 monotonic
  atomicrmw and ptr %p, i32 1 monotonic
  atomicrmw nand ptr %p, i32 1 monotonic
  atomicrmw or ptr %p, i32 1 monotonic
  atomicrmw xor ptr %p, i32 1 monotonic
  atomicrmw max ptr %p, i32 1 monotonic
  atomicrmw min ptr %p, i32 1 monotonic
  atomicrmw umax ptr %p, i32 1 monotonic
  atomicrmw umin ptr %p, i32 1 monotonic
  atomicrmw uinc_wrap ptr %p, i32 1 monotonic
  atomicrmw udec_wrap ptr %p, i32 1 monotonic
  atomicrmw usub_cond ptr %p, i32 1 monotonic
  atomicrmw usub_sat ptr %p, i32 1 monotonic
  atomicrmw fadd ptr %p, float %x syncscope("singlethread") release
  atomicrmw fsub ptr %p, float %x syncscope("singlethread") release
  atomicrmw fmax ptr %p, float %x syncscope("singlethread") release
  atomicrmw fmin ptr %p, float %x syncscope("singlethread") release
  atomicrmw fmaximum ptr %p, float %x syncscope("singlethread") release
  atomicrmw fminimum ptr %p, float %x syncscope("singlethread") release
  store atomic volatile i32 0, ptr %p unordered, align 4
  tail call void asm alignstack inteldialect unwind "a", ""() builtin [ "tag"(i32 %a, metadata !"text") ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!11})
  call i64 @llvm.read_register.i64(metadata !"sp")
  br label %earlier
}

attributes #0 = { "a"="b" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "a.c", directory: "/source")
!11 = distinct !{!11, !12}
!12 = distinct !{!12}
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", linkageName: "g", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DILexicalBlock(scope: !3, file: !1, line: 9)
!5 = !DILocation(line: 10, column: 11, scope: !4)
!6 = !DILocation(line: 12, scope: !7, inlinedAt: !5)
!7 = !DILexicalBlockFile(scope: !3, file: !10, discriminator: 44)
!8 = !DILocalVariable(name: "a", scope: !3)
!9 = !{!2, null, !"x", !1}
!10 = !DIFile(filename: "/include/b.h", directory: "/source")
