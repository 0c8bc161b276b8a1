package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LangRef's composite intrinsics give in jsim the values that lli gives on the host. */
class GenericIntrinsicsTest {
  private static final int ROWS = 48;

  /** The words of a row: three operands of 32 bytes, then a mask and a length. */
  private static final int INPUTS = 14;

  /** The words of one case: 32 bytes of result, then 64 that {@code %p} points to. */
  private static final int OUTPUTS = 12;

  /**
   * Each line is the types that T stands for, the type of the result, and code that ends in the
   * result. The operands are %a, %b and %c; %d is never 0 or -1, and %s is a shift. %m is a mask,
   * %n a length from 0 to 4, and %q four pointers into %p, of which two are equal. A name of the
   * form a/b is two cases. A result marked ? is defined only where %m and %n enable its lanes.
   */
  private static final String CASES =
      """
      i8,i32,i64,<4 x i16> | T | call T @smul.fix/umul.fix/smul.fix.sat/umul.fix.sat(T %a, T %b, i32 5)
      i8,i32,<4 x i16> | T | call T @sdiv.fix.sat/udiv.fix.sat(T %a, T %d, i32 7)
      i32 | T | %x = ashr T %a, 9; call T @sdiv.fix(T %x, T %d, i32 7)
      i64 | T | %x = lshr T %a, 9; call T @udiv.fix(T %x, T %d, i32 9)
      i8,i64,<4 x i32> | T | call T @sshl.sat/ushl.sat(T %a, T %s)
      i8,i32,i64,i128,<4 x i16> | T | call T @clmul(T %a, T %b)
      float,double | T | call T @canonicalize/arithmetic.fence(T %a)
      float,double | T | call T @minimumnum/maximumnum(T %a, T %b)
      float,double | i16 | %o = fcmp ord T %a, %a; %x = select i1 %o, T %a, T 1.0; call i16 @convert.to.fp16(T %x)
      i16 | float | call float @convert.from.fp16(T %a)
      <4 x i8>,<4 x i64> | T | call T @masked.load(P align 8 %p, M %m, T %a)
      <4 x i16>,<4 x float> | T | call T @masked.expandload(P %p, M %m, T %a)
      <4 x i32> | T | call T @masked.gather(<4 x P> align 4 %q, M %m, T %a)
      <4 x i32> | T | call T @masked.load(P align 16 %p, M <i1 1, i1 0, i1 1, i1 1>, T %a)
      <4 x i32> | T | %x = shufflevector M %m, M poison, <4 x i32> zeroinitializer; call T @masked.load(P align 16 %p, M %x, T %a)
      <4 x i8>,<4 x double> | void | call void @masked.store/masked.compressstore(T %a, P align 8 %p, M %m)
      <4 x i16> | void | call void @masked.scatter(T %a, <4 x P> align 2 %q, M %m)
      <4 x i32> | T? | call T @vp.load(P align 4 %p, M %m, i32 %n)
      <4 x i32> | T? | call T @vp.gather(<4 x P> align 4 %q, M %m, i32 %n)
      <4 x i32> | void | call void @vp.store(T %a, P align 4 %p, M %m, i32 %n)
      <4 x i32> | void | call void @vp.scatter(T %a, <4 x P> align 4 %q, M %m, i32 %n)
      i32 | void | call void @experimental.vector.histogram.add/experimental.vector.histogram.umax(<4 x P> %q, T %a, M %m)
      i32,i128 | void | call void @experimental.memset.pattern(P align 16 %p, T %a, i32 %n, i1 false)
      <4 x i16> | T | call T @stepvector()
      <4 x i32> | T | call T @vector.reverse(T %a)
      <4 x i32> | T | call T @vector.splice.left/vector.splice.right(T %a, T %b, i32 1)
      <4 x i32> | <2 x i32> | call <2 x i32> @vector.extract(T %a, i64 2)
      <4 x i32> | T | call T @vector.insert(T %a, <2 x i32> <i32 5, i32 6>, i64 2)
      <4 x i16> | <8 x i16> | call <8 x i16> @vector.interleave2(T %a, T %b)
      <4 x i64> | <2 x i64> | %x = call {<2 x i64>, <2 x i64>} @vector.deinterleave2(T %a); extractvalue {<2 x i64>, <2 x i64>} %x, 1
      <4 x i32> | T | call T @experimental.vector.compress(T %a, M %m, T %b)
      <4 x i32> | i32 | call i32 @experimental.vector.extract.last.active(T %a, M %m, i32 7)
      <4 x i8> | <4 x i8> | %x = call M @experimental.vector.match(T %a, T %b, M %m); zext M %x to T
      <4 x i64> | i64 | %x = call <2 x i64> @vector.partial.reduce.add(<2 x i64> <i64 1, i64 2>, T %a); call i64 @vector.reduce.add(<2 x i64> %x)
      i8 | i32 | call i32 @experimental.cttz.elts(M %m, i1 false)
      i8,i64 | <4 x i8> | %x = call M @get.active.lane.mask(T %a, T %b); zext M %x to <4 x i8>
      i32 | i32 | call i32 @experimental.get.vector.length(T %a, i32 4, i1 false)
      <4 x i32> | T | call T @vp.merge(M %m, T %a, T %b, i32 %n)
      <4 x i32> | T? | call T @vp.add/vp.mul/vp.xor/vp.smax/vp.umin/vp.sadd.sat/vp.usub.sat(T %a, T %b, M %m, i32 %n)
      <4 x i32> | T? | %x = select M %m, T %d, T zeroinitializer; call T @vp.sdiv/vp.urem(T %a, T %x, M %m, i32 %n)
      <4 x i32> | T? | call T @vp.ctpop/vp.bswap(T %a, M %m, i32 %n)
      <4 x i32> | T? | call T @vp.ctlz/vp.abs(T %a, i1 false, M %m, i32 %n)
      <4 x i32> | <4 x i8>? | call <4 x i8> @vp.trunc(T %a, M %m, i32 %n)
      <4 x i32> | T? | %x = call M @vp.icmp(T %a, T %b, metadata !"slt", M %m, i32 %n); sext M %x to T
      <4 x i32> | i32 | call i32 @vp.reduce.add/vp.reduce.and/vp.reduce.smin(i32 77, T %a, M %m, i32 %n)
      <4 x float> | T? | call T @vp.fadd/vp.fsub(T %a, T %b, M %m, i32 %n)
      <4 x float> | T? | call T @vp.fneg/vp.fabs(T %a, M %m, i32 %n)
      <4 x float> | float | call float @vp.reduce.fadd(float 1.5, T %a, M %m, i32 %n)
      float,double | T | call T @STRICT.fadd/STRICT.fmul(T %a, T %b, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
      float | T | call T @STRICT.trunc/STRICT.floor(T %a, metadata !"fpexcept.ignore") strictfp
      i32 | float | call float @STRICT.sitofp(T %a, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
      float | i8 | %x = call i1 @STRICT.fcmps(T %a, T %b, metadata !"ule", metadata !"fpexcept.strict") strictfp; zext i1 %x to i8
      """;

  private static final String START =
      """
      define internal void @case#(P %in, P %out) alwaysinline ATTRIBUTE {
        %second = getelementptr i64, P %in, i32 4
        %third = getelementptr i64, P %in, i32 8
        %last = getelementptr i64, P %in, i32 12
        %a = load T, P %in, align 8
        %b = load T, P %second, align 8
        %c = load T, P %third, align 8
        %bits = load i32, P %last
        %four = trunc i32 %bits to i4
        %m = bitcast i4 %four to M
        %high = lshr i32 %bits, 4
        %n = urem i32 %high, 5
        %p = getelementptr i64, P %out, i32 4
        %old = load <8 x i64>, P %second, align 8
        store <8 x i64> %old, P %p, align 8
        %q = getelementptr i64, P %p, <4 x i32> <i32 5, i32 1, i32 5, i32 2>
        %one = insertelement <4 x i32> poison, i32 %n, i32 0
        %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
        %below = icmp ult <4 x i32> <i32 0, i32 1, i32 2, i32 3>, %all
        %active = and M %m, %below
      """;

  private record Case(String type, String result, String code) {
    String function(int number) {
      StringBuilder text = new StringBuilder(START);
      if (type.matches(".*i\\d+>?")) {
        text.append("%odd = or T %b, #2\n%d = and T %odd, #-2\n%s = and T %c, #7\n");
      }
      int last = code.lastIndexOf(';') + 1;
      text.append(code.substring(0, last).replace(';', '\n'));
      text.append(result.equals("void") ? "" : "%r = ").append(code.substring(last)).append('\n');
      String kept = result.replace("?", "");
      String value = "%r";
      if (result.endsWith("?")) {
        text.append(
            "%%defined = select M %%active, %1$s %%r, %1$s zeroinitializer\n".formatted(kept));
        value = "%defined";
      }
      // The bits of a NaN may differ from machine to machine.
      if (kept.replace("T", type).matches(".*(float|double)>?")) {
        String flag = kept.replace("T", type).startsWith("<") ? "M" : "i1";
        text.append("%%nan = call %s @is.fpclass(%s %s, i32 3)\n".formatted(flag, kept, value));
        text.append(
            "%%number = select %s %%nan, %s %s, %2$s %s\n"
                .formatted(flag, kept, flag.equals("M") ? "splat (float 9.0)" : "9.0", value));
        value = "%number";
      }
      text.append(kept.equals("void") ? "" : "store " + kept + " " + value + ", P %out, align 8\n");
      String lane = type.replaceAll("<4 x |>", "");
      return text.append("ret void\n}\n")
          .toString()
          .replace("ATTRIBUTE", isStrict() ? "strictfp" : "")
          .replace("STRICT", "experimental.constrained")
          .replaceAll("@(?!case)([\\w.]+)\\(", "@llvm.$1.i" + (number + 1) + "(")
          .replaceAll("#(-?\\d)", lane.equals(type) ? "$1" : "splat (" + lane + " $1)")
          .replace("case#", "case" + number)
          .replaceAll("\\bT\\b", type)
          .replaceAll("\\bM\\b", "<4 x i1>")
          .replaceAll("\\bP\\b", "ptr addrspace(1)");
    }

    boolean isStrict() {
      return code.contains("STRICT");
    }
  }

  private static List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    for (String line : CASES.lines().toList()) {
      String[] parts = line.split(" \\| ", -1);
      String names = parts[2].replaceFirst(".*@([\\w./]+)\\(.*", "$1");
      for (String type : parts[0].split(",", -1)) {
        for (String name : names.split("/", -1)) {
          cases.add(new Case(type, parts[1], parts[2].replace(names + "(", name + "(")));
        }
      }
    }
    return cases;
  }

  /** Random bits, with many small numbers, zeros, extremes, and operands that are nearly equal. */
  private static List<long[]> rows() {
    Random random = new Random(1);
    long[] edges = {
      0,
      -1,
      1,
      3,
      Long.MIN_VALUE,
      Long.MAX_VALUE,
      0x8000000080000000L,
      0x3fc000003f800000L,
      0x7ff0000000000001L
    };
    List<long[]> rows = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      long[] words = random.longs(INPUTS).toArray();
      for (int at = 0; at < INPUTS - 2; at++) {
        switch (random.nextInt(5)) {
          case 0, 1 -> words[at] = edges[random.nextInt(edges.length)];
          case 2 -> words[at] = at < 4 ? words[at] >> 50 : words[at - 4] + random.nextInt(4);
          default -> {}
        }
      }
      rows.add(words);
    }
    return rows;
  }

  private static String calls(List<Case> cases) {
    return IntStream.range(0, cases.size())
        .mapToObj(
            at ->
                """
                %%out%1$d = getelementptr i64, ptr addrspace(1) %%out, i32 %2$d
                call void @case%1$d(ptr addrspace(1) %%in, ptr addrspace(1) %%out%1$d)
                """
                    .formatted(at, at * OUTPUTS))
        .collect(joining());
  }

  private static String functions(List<Case> cases) {
    return IntStream.range(0, cases.size())
        .mapToObj(at -> cases.get(at).function(at))
        .collect(joining());
  }

  private static long[] onHost(List<Case> cases, List<long[]> rows, Path folder)
      throws IOException {
    String ir =
        """
        @rows = addrspace(1) global [%1$d x i64] [%2$s], align 16
        @results = addrspace(1) global [%3$d x i64] zeroinitializer, align 32
        @format = constant [6 x i8] c"%%llx \\00"
        declare i32 @printf(ptr, ...)
        define i32 @main() {
        entry:
          br label %%run
        run:
          %%row = phi i32 [0, %%entry], [%%next, %%run]
          %%in = getelementptr [%4$d x i64], ptr addrspace(1) @rows, i32 %%row
          %%out = getelementptr [%5$d x i64], ptr addrspace(1) @results, i32 %%row
          %6$s
          %%next = add i32 %%row, 1
          %%more = icmp ult i32 %%next, %7$d
          br i1 %%more, label %%run, label %%print
        print:
          %%at = phi i32 [0, %%run], [%%after, %%print]
          %%place = getelementptr i64, ptr addrspace(1) @results, i32 %%at
          %%word = load i64, ptr addrspace(1) %%place
          call i32 (ptr, ...) @printf(ptr @format, i64 %%word)
          %%after = add i32 %%at, 1
          %%again = icmp ult i32 %%after, %3$d
          br i1 %%again, label %%print, label %%done
        done:
          ret i32 0
        }
        """
            .formatted(
                ROWS * INPUTS,
                rows.stream()
                    .flatMapToLong(Arrays::stream)
                    .mapToObj(word -> "i64 " + word)
                    .collect(joining(", ")),
                ROWS * cases.size() * OUTPUTS,
                INPUTS,
                cases.size() * OUTPUTS,
                calls(cases),
                ROWS);
    Path file =
        Files.writeString(
            folder.resolve("host.ll"), (ir + functions(cases)).replace(" addrspace(1)", ""));
    Oracles.Run run = Oracles.run(Oracles.program("lli-22"), "-mcpu=generic", "-O1", file);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return Arrays.stream(run.output().strip().split(" ", -1))
        .mapToLong(word -> Long.parseUnsignedLong(word, 16))
        .toArray();
  }

  @Test
  void eachGivesTheHostsValues(@TempDir Path folder) throws IOException {
    List<Case> cases = cases();
    List<long[]> rows = rows();
    long[] expected = onHost(cases, rows, folder);
    for (int level : new int[] {0, 2}) {
      TargetMachine machine = Configuration.CUDA.machine(level);
      long[] found =
          Elementwise.run(machine, calls(cases), functions(cases), rows, cases.size() * OUTPUTS);
      Map<Case, String> wrong = new LinkedHashMap<>();
      for (int at = 0; at < expected.length; at++) {
        if (found[at] != expected[at]) {
          wrong.putIfAbsent(
              cases.get(at / OUTPUTS % cases.size()),
              "row %d: %x, not %x".formatted(at / OUTPUTS / cases.size(), found[at], expected[at]));
        }
      }
      assertWithMessage("at -O%s", level).that(wrong).isEmpty();
    }
  }
}
