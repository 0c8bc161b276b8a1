package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.testing.internal.Oracles;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a back end would drop is refused by name and place, and what is harmless is compiled. */
@Execution(ExecutionMode.CONCURRENT)
class RefusalsTest {
  static final String RV32 =
      "--td=" + Oracles.root().resolve("examples/rv32/src/main/resources/RV32.td");

  private static final Map<String, String> FLAGS =
      Map.of("ptx", "-march=nvptx64", "amdil", "-march=amdil", "rv32", RV32);

  /**
   * Each is the targets that refuse it, what the message names, and the second line of a module.
   */
  private static final String CASES =
      """
      all | preserve_allcc | define preserve_allcc void @f() { ret void }
      all | cc 11 | define void @f() { call cc 11 void @g() ret void }
      all | msp430_intrcc | define msp430_intrcc void @f() { ret void }
      rv32 | ptx_kernel | define ptx_kernel void @other() { ret void }
      ptx amdil | interrupt | define void @f() "interrupt"="machine" { ret void }
      ptx amdil | naked | define void @f() naked { unreachable }
      ptx amdil | sspreq | define void @f() sspreq { ret void }
      ptx amdil | 'ssp' | define void @f() ssp { %a = alloca [9 x i8] ret void }
      ptx amdil | sspstrong | define void @f() sspstrong { %a = alloca i32 %b = ptrtoint ptr %a to i32 ret void }
      none | | define void @f() sspstrong { %a = alloca i32 store i32 1, ptr %a ret void }
      amdil rv32 | strictfp | define void @f() strictfp { %x = fadd float 1.0, 2.0 ret void }
      none | | define void @f() strictfp { ret void }
      all | alignstack | define void @f() alignstack(64) { ret void }
      all | patchable-function-entry | define void @f() "patchable-function-entry"="4" { ret void }
      none | | define void @f() "patchable-function-entry"="0" "my-note"="1" cold { ret void }
      none | | define internal void @unused() naked { unreachable }
      all | 'nest' | define void @other(ptr nest %p) { ret void }
      all | swiftself | define void @other(ptr swiftself %p) { ret void }
      amdil rv32 | alignstack | define void @other({ i8 } alignstack(8) %p) { ret void }
      ptx amdil | returns_twice | define void @f() { call void @g() returns_twice ret void }
      ptx amdil | musttail | define void @f() { musttail call void @g() ret void }
      all | deopt | define void @f() { call void @g() [ "deopt"() ] ret void }
      all | 'mine' | define void @f() { call void @g() [ "mine"() ] ret void }
      none | | define void @f() { call void @llvm.assume(i1 true) [ "cold"() ] ret void }
      all | 'gc' | define void @f() gc "shadow-stack" { ret void }
      ptx amdil | thread_local | @v = thread_local global i32 0
      all | dllexport | @v = dllexport global i32 0
      ptx rv32 | appending | @v = appending global [1 x i32] zeroinitializer
      all | partition | @v = global i32 0, partition "p"
      all | bss-section | @v = global i32 0 "bss-section"="mine"
      all | sanitize_memtag | @v = global i32 0, sanitize_memtag
      all | largest | $v = comdat largest @v = weak global i32 0, comdat
      ptx amdil | 'section' | @v = addrspace(0) global i32 0, section "mine"
      none | | @v = private constant i8 0, section "llvm.metadata" @llvm.used = appending global [1 x ptr] [ptr @v]
      ptx amdil | extern_weak | @v = extern_weak global i32
      amdil | module asm | module asm "// text"
      amdil | 'asm' | define void @f() { call void asm sideeffect "", "~{memory}"() ret void }
      all | is not supported | define void @f() { call void asm inteldialect "", ""() ret void }
      all | address space 9 | define void @f() { store i8 0, ptr addrspace(9) null ret void }
      all | address space 9 | @v = addrspace(9) global i32 0
      all | 'galaxy' | define void @f() { fence syncscope("galaxy") seq_cst ret void }
      all | pcsections | define void @f() { ret void, !pcsections !{} }
      none | | define void @f() { ret void, !mine !{} }
      all | override-stack-alignment | !llvm.module.flags = !{!0} !0 = !{i32 1, !"override-stack-alignment", i32 64}
      all | cf-protection-branch | !llvm.module.flags = !{!0} !0 = !{i32 8, !"cf-protection-branch", i32 1}
      none | | !llvm.module.flags = !{!0} !0 = !{i32 8, !"cf-protection-branch", i32 0}
      all | 'sparkle' | !nvvm.annotations = !{!0} !0 = !{ptr @k, !"sparkle", i32 1}
      all | llvm.linker.options | !llvm.linker.options = !{!0} !0 = !{!"-lm"}
      all | cannot have the type | define void @f() { call void @llvm.va_copy() ret void }
      all | cannot have the type | define void @f() { call void @llvm.frameaddress() ret void }
      all | cannot have the type | define void @f() { call void @llvm.write_register(metadata !{!"sp"}) ret void }
      all | big-endian | target datalayout = "E"
      all | more than an address | target datalayout = "p:64:64:64:32"
      all | takes ieee | define void @f() "denormal-fp-math"="sometimes" { ret void }
      """;

  static Stream<Arguments> cases() {
    return CASES
        .lines()
        .map(line -> line.split("\\s*\\|\\s*", 3))
        .flatMap(
            row ->
                FLAGS.keySet().stream()
                    .sorted()
                    .map(
                        target ->
                            Arguments.of(
                                target,
                                row[2],
                                row[0].equals("all") || row[0].contains(target) ? row[1] : "")));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void isRefusedOrCompiled(String target, String line, String named) {
    String module =
        "define spir_kernel void @k() { ret void } define void @g() { ret void }\n" + line;
    // AMDIL drops all that no kernel uses, unless metadata names it.
    Matcher global = Pattern.compile("@(f|v|other)\\b( = (addrspace\\(\\d\\)))?").matcher(line);
    if (!named.isEmpty() && global.find()) {
      module +=
          "\n!keep = !{!{ptr %s @%s}}"
              .formatted(Objects.toString(global.group(3), ""), global.group(1));
    }
    JllcRun run = JllcRun.jllc(module, FLAGS.get(target));
    if (named.isEmpty()) {
      assertThat(run.errors()).isEmpty();
      assertThat(run.status()).isEqualTo(0);
    } else {
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.errors()).containsMatch("^<stdin>:2:\\d+: error: .*(" + named + ")");
    }
  }

  @Test
  void aForbiddenCallCountsOnlyIfItRemains() {
    String module =
        """
        declare void @bad() "dontcall-%s"="too large"
        define void @f(i1 %%c) {
          br i1 %s, label %%yes, label %%no
        yes:
          call void @bad()
          ret void
        no:
          ret void
        }
        """;
    assertThat(JllcRun.jllc(module.formatted("error", "%c"), RV32).errors())
        .startsWith("<stdin>:5:3: error: 'bad' must not be called: too large");
    assertThat(JllcRun.jllc(module.formatted("warn", "%c"), RV32).errors())
        .startsWith("<stdin>:5:3: warning: 'bad' must not be called: too large");
    assertThat(JllcRun.jllc(module.formatted("error", "false"), RV32).errors()).isEmpty();
  }
}
