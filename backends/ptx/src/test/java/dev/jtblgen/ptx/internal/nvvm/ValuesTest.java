package dev.jtblgen.ptx.internal.nvvm;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.IrException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the intrinsics that are more than one instruction of their own. */
class ValuesTest {
  private static final Pattern CALL = Pattern.compile("call (.+?) (@llvm\\S+?)\\((.*)\\)");

  /** A kernel whose threads each store {@code %r}, which the body gives the type {@code type}. */
  private static String kernel(String type, String body) {
    Set<String> declarations = new LinkedHashSet<>();
    for (Matcher call = CALL.matcher(body); call.find(); ) {
      String types = call.group(3).replaceAll(" [^ ,]+(,|$)", "$1");
      declarations.add("declare %s %s(%s)\n".formatted(call.group(1), call.group(2), types));
    }
    return String.join("", declarations)
        + """
        @data = addrspace(1) global [4 x i64] [i64 u0x8877665544332281, i64 u0x0123456789ABCDEF, i64 5, i64 0], align 16
        declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
        define ptx_kernel void @k(ptr %%out) {
          %%thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %%place = getelementptr i64, ptr %%out, i32 %%thread
          %s
          store %s %%r, ptr %%place
          ret void
        }
        """
            .formatted(body, type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i32 | abs.i(i32 -5) | 5
          i64 | abs.ll(i64 -5) | 5
          i16 | min.s(i16 -1, i16 2) | FFFF
          i32 | min.ui(i32 -1, i32 2) | 2
          i64 | max.ll(i64 -1, i64 2) | 2
          i32 | max.ui(i32 -1, i32 2) | FFFFFFFF
          i16 | mulhi.us(i16 -1, i16 4) | 3
          i32 | mulhi.i(i32 -1, i32 4) | FFFFFFFF
          i64 | mulhi.ull(i64 -1, i64 4) | 3
          i32 | brev32(i32 1) | 80000000
          i64 | brev64(i64 2) | 4000000000000000
          i32 | clz.i(i32 0) | 20
          i32 | clz.ll(i64 1) | 3F
          i32 | popc.i(i32 7) | 3
          i32 | popc.ll(i64 -1) | 40
          i32 | rotate.b32(i32 u0x80000001, i32 33) | 3
          i64 | rotate.b64(i64 -2, i32 68) | FFFFFFFFFFFFFFEF
          i64 | rotate.right.b64(i64 1, i32 4) | 1000000000000000
          i64 | swap.lo.hi.b64(i64 u0x100000002) | 200000001
          i32 | bitcast.f2i(float 1.0) | 3F800000
          double | bitcast.ll2d(i64 7) | 7
          i32 | d2i.lo(double 0x3FF0000000000009) | 9
          i32 | d2i.hi(double 0x3FF0000000000009) | 3FF00000
          double | lohi.i2d(i32 1, i32 2) | 200000001
          float | sqrt.f(float 4.0) | 40000000
          float | fabs.ftz.f32(float -2.0) | 40000000
          float | ex2.approx.f32(float 1.0) | 40000000
          float | round.f(float 2.5) | 40000000
          float | h2f(i16 u0x3C00) | 3F800000
          i16 | f2h.rn(float 1.0) | 3C00
          i16 | neg.bf16(i16 u0x3F80) | BF80
          bfloat | fabs.bf16(bfloat -1.0) | 3F80
          <2 x half> | ff2f16x2.rn(float 1.0, float 2.0) | 3C004000
          i32 | idp2a.u.u(i32 u0x20001, i32 u0x4030201, i1 false, i32 0) | 5
          i32 | idp2a.u.u(i32 u0x20001, i32 u0x4030201, i1 true, i32 0) | B
          """)
  void computes(String type, String call, String expected) {
    String ptx = Compiler.compile(kernel(type, "%r = call " + type + " @llvm.nvvm." + call));
    assertThat(Compiler.run(ptx, 1)[0]).isEqualTo(Long.parseUnsignedLong(expected, 16));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          i8 | 1 | .u8 | | 81
          half | 2 | .u16 | | 2281
          <4 x i8> | 4 | .u32 | | 44332281
          ptr | 8 | .u64 | | 8877665544332281
          <2 x float> | 8 | .v2.u32 | | 8877665544332281
          <4 x i32> | 16 | .v4.u32 | i32 | 44332281
          <2 x double> | 16 | .v2.u64 | double | 8877665544332281
          """)
  void loadsReadOnlyMemory(
      String type, int alignment, String suffix, @Nullable String lane, String expected) {
    String call = "%%v = call %s @llvm.nvvm.%s.global.i.p1(ptr addrspace(1) @data, i32 %d)";
    String invariant =
        "%v = load "
            + type
            + ", ptr addrspace(1) @data, align "
            + alignment
            + ", !invariant.load !{}";
    String use =
        lane == null
            ? "\n%r = freeze " + type + " %v"
            : "\n%r = extractelement " + type + " %v, i32 0";
    Map<String, String> forms =
        Map.of(
            call.formatted(type, "ldg", alignment),
            "ld.global.nc" + suffix,
            call.formatted(type, "ldu", alignment),
            "ldu.global" + suffix,
            invariant,
            "ld.global.nc" + suffix);
    forms.forEach(
        (load, instruction) -> {
          String ir = kernel(lane == null ? type : lane, load + use);
          String ptx = Compiler.compile(ir);
          assertThat(ptx).contains(instruction);
          assertThat(Compiler.run(ptx, 1)[0]).isEqualTo(Long.parseUnsignedLong(expected, 16));
          assertThat(Compiler.compile(ir, Compiler.on(30))).doesNotContain(".nc");
        });
  }

  @Test
  void anUnalignedReadOnlyLoadIsSplit() {
    String body =
        """
        %odd = getelementptr i8, ptr addrspace(1) @data, i32 1
        %r = call i32 @llvm.nvvm.ldg.global.i.i32.p1(ptr addrspace(1) %odd, i32 1)
        """;
    assertThat(Compiler.run(Compiler.compile(kernel("i32", body)), 1)[0]).isEqualTo(0x55443322);
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 90})
  void oldShufflesAndVotesActOnTheActiveThreads(int processor) {
    String body =
        """
        %pair = call {i32, i1} @llvm.nvvm.shfl.down.i32p(i32 %thread, i32 3, i32 31)
        %value = extractvalue {i32, i1} %pair, 0
        %isInRange = extractvalue {i32, i1} %pair, 1
        %ballot = call i32 @llvm.nvvm.vote.ballot(i1 %isInRange)
        %r = sub i32 %ballot, %value
        """;
    long[] results =
        Compiler.run(Compiler.compile(kernel("i32", body), Compiler.on(processor)), 32);
    for (int lane = 0; lane < results.length; lane++) {
      assertThat(results[lane]).isEqualTo(0x1FFFFFFF - (lane < 29 ? lane + 3 : lane));
    }
  }

  @ParameterizedTest
  @CsvSource({"popc, 63", "and, 0", "or, 1"})
  void oldBarriersReduce(String operation, int expected) {
    String body =
        """
        call void @llvm.nvvm.barrier0()
        call void @llvm.nvvm.barrier.n(i32 1)
        call void @llvm.nvvm.bar.sync(i32 2)
        call void @llvm.nvvm.barrier(i32 3, i32 64)
        call void @llvm.nvvm.barrier.sync(i32 4)
        call void @llvm.nvvm.barrier.sync.cnt(i32 5, i32 64)
        %r = call i32 @llvm.nvvm.barrier0.OPERATION(i32 %thread)
        """;
    String ptx = Compiler.compile(kernel("i32", body.replace("OPERATION", operation)));
    assertThat(ptx)
        .contains(
            "bar.sync 0;\n\tbar.sync 1;\n\tbar.sync 2;\n\tbar.sync 3, 64;\n\tbarrier.sync 4;\n\tbarrier.sync 5, 64;");
    assertThat(Compiler.run(ptx, 64)[63]).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "i32, load.inc.32.p1, 2, 2",
    "i32, load.dec.32.p1, 9, 2",
    "float, load.add.f32.p1, 0.5, 40800000",
    "i32, add.gen.i.cta.i32.p1, 3, 18",
    "i64, xor.gen.i.sys.i64.p1i64, 3, 0"
  })
  void eightThreadsUpdateAtomically(String type, String name, String operand, String expected) {
    String body =
        """
        %cell = getelementptr i64, ptr addrspace(1) @data, i32 3
        %old = call TYPE @llvm.nvvm.atomic.NAME(ptr addrspace(1) %cell, TYPE OPERAND)
        call void @llvm.nvvm.barrier0()
        %r = load TYPE, ptr addrspace(1) %cell
        """;
    String ir =
        kernel(type, body.replace("TYPE", type).replace("NAME", name).replace("OPERAND", operand));
    assertThat(Compiler.run(Compiler.compile(ir), 8)[0]).isEqualTo(Long.parseLong(expected, 16));
  }

  @Test
  void twoReadingsOfTheClockStayTwo() {
    String ir =
        """
        declare i32 @llvm.nvvm.read.ptx.sreg.clock() speculatable memory(none)
        define i32 @f() {
          %start = call i32 @llvm.nvvm.read.ptx.sreg.clock()
          %end = call i32 @llvm.nvvm.read.ptx.sreg.clock()
          %time = sub i32 %end, %start
          ret i32 %time
        }
        """;
    assertThat(Compiler.compile(ir)).containsMatch("%clock;\\s+mov.u32 %r\\d+, %clock;");
  }

  @ParameterizedTest
  @CsvSource({"readcyclecounter, %clock64;", "readsteadycounter, %globaltimer;"})
  void portableCountersReadTheirRegisters(String name, String register) {
    assertThat(Compiler.compile(kernel("i64", "%r = call i64 @llvm." + name + "()")))
        .contains(register);
  }

  @Test
  void estimatesASineOnlyWhereThatIsAllowed() {
    String ir = kernel("half", "%r = call half @llvm.sin.f16(half 0xH3E48)");
    assertThat(Compiler.compile(ir)).doesNotContain("sin.approx");
    String ptx = Compiler.compile(ir.replace("call half", "call afn half"));
    assertThat(ptx).contains("sin.approx.f32");
    assertThat(Compiler.run(ptx, 1)[0]).isEqualTo(0x3C00);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          90 | bar.sync(i32 16)
          90 | barrier(i32 0, i32 33)
          90 | cp.async.wait.group(i32 %thread)
          90 | nanosleep(i64 1)
          60 | nanosleep(i32 1)
          """)
  void refusesAtTheCall(int processor, String call) {
    String ir = kernel("i32", "call void @llvm.nvvm." + call + "\n%r = freeze i32 0");
    IrException refusal =
        assertThrows(IrException.class, () -> Compiler.compile(ir, Compiler.on(processor)));
    assertThat(refusal).hasMessageThat().contains("call void @llvm.nvvm." + call);
  }
}
