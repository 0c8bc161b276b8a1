package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Masks, extensions and selects keep their meaning, and lose what they do not need. */
final class KnownBitsTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 1);
  private static final int FIRST_SEED = Integer.getInteger("jtblgen.firstSeed", 0);

  @TempDir Path folder;

  private void assertAgreesWithLli(String example, String program, String label)
      throws IOException {
    JccRun run = JccRun.ofExample(folder, example).write("p.ll", program).build("-O2 ~p.ll -o ~p");
    Oracles.Run expected =
        Oracles.run(Oracles.program("lli-22"), "-jit-kind=mcjit", "-O0", folder.resolve("p.ll"));
    assertThat(expected.errors()).isEmpty();
    Tool actual = run.simulate("~p", "");
    assertWithMessage(label).that(actual.output() + actual.errors()).isEqualTo(expected.output());
  }

  @ParameterizedTest
  @ValueSource(strings = {"RV32", "ARM", "PowerPC", "MSP430", "AVR"})
  void randomFunctionsAgreeWithLliOnEdgeValues(String example) throws IOException {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
      String program = BitProgram.of(31L * seed + example.hashCode(), 16);
      assertAgreesWithLli(example, program, "seed " + seed);
    }
  }

  private List<String> mnemonics(String function) throws IOException {
    Files.writeString(folder.resolve("f.ll"), function.replace(';', '\n'));
    Tool run = Tool.run(folder, "jllc --td RV32 ~f.ll -o -");
    assertThat(run.errors()).isEmpty();
    return run.output()
        .lines()
        .filter(line -> line.matches("\t[a-z].*"))
        .map(line -> line.split("\t", -1)[1])
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lh ret       | i32 @f(ptr %p) { %x = load i16, ptr %p; %r = sext i16 %x to i32; ret i32 %r }
          ret          | i32 @f(i8 signext %x) { %r = sext i8 %x to i32; ret i32 %r }
          ret          | i32 @f(i8 signext %x) { %r = zext nneg i8 %x to i32; ret i32 %r }
          sltu ret     | zeroext i1 @f(i16 signext %x, i16 signext %y) { %r = icmp ult i16 %x, %y; ret i1 %r }
          slli srli ret | i32 @f(i32 %x) { %s = lshr i32 %x, 3; %r = and i32 %s, 131071; ret i32 %r }
          sb ret       | void @f(ptr %p, i32 %x) { %m = and i32 %x, 255; %t = trunc i32 %m to i8; store i8 %t, ptr %p; ret void }
          mulh ret     | i32 @f(i32 %x, i32 %y) { %a = sext i32 %x to i64; %b = sext i32 %y to i64; %p = mul i64 %a, %b; %h = lshr i64 %p, 32; %r = trunc i64 %h to i32; ret i32 %r }
          addi sltiu ret | zeroext i1 @f(i8 zeroext %c) { %d = add i8 %c, -48; %r = icmp ult i8 %d, 10; ret i1 %r }
          srli andi ret | i32 @f(i32 %x) { %s = lshr i32 %x, 8; %m = and i32 %s, 255; %r = shl i32 %m, 2; ret i32 %r }
          xor and xor ret | i32 @f(i32 %m, i32 %x, i32 %y) { %n = xor i32 %m, -1; %a = and i32 %m, %x; %b = and i32 %y, %n; %r = or i32 %a, %b; ret i32 %r }
          lb ret       | i32 @f(ptr %p) { %x = load i32, ptr %p; %r = ashr i32 %x, 24; ret i32 %r }
          lw srai ret  | i32 @f(ptr %p) { %x = load volatile i32, ptr %p; %r = ashr i32 %x, 24; ret i32 %r }
          sh ret       | void @f(ptr %p) { store i8 0, ptr %p, align 2; %q = getelementptr i8, ptr %p, i32 1; store i8 0, ptr %q; ret void }
          sb sb ret    | void @f(ptr %p) { store i8 0, ptr %p; %q = getelementptr i8, ptr %p, i32 1; store i8 0, ptr %q; ret void }
          addi and seqz ret | zeroext i1 @f(i32 %x) { %n = call i32 @llvm.ctpop.i32(i32 %x); %r = icmp ult i32 %n, 2; ret i1 %r }
          mulhsu ret   | i32 @f(i32 %x, i32 %y) { %a = sext i32 %x to i64; %b = zext i32 %y to i64; %p = mul i64 %a, %b; %h = lshr i64 %p, 32; %r = trunc i64 %h to i32; ret i32 %r }
          lui add lw ret | i32 @f(ptr %p) { %q = getelementptr i8, ptr %p, i32 20000; %r = load i32, ptr %q; ret i32 %r }
          bge mul ret  | i32 @f(i32 %x, i32 %y) { %c = icmp slt i32 %x, %y; %p = mul i32 %x, %y; %r = select i1 %c, i32 %p, i32 %x; ret i32 %r }
          """)
  void nothingNeedlessIsLeft(String expected, String function) throws IOException {
    assertThat(String.join(" ", mnemonics("define " + function))).isEqualTo(expected);
  }

  @Test
  void aShortMemcmpIsDoneInLineAndSeesEachByte() throws IOException {
    JccRun run =
        JccRun.ofExample(folder, "RV32")
            .write(
                "p.ll",
                """
                @bytes = global [24 x i8] c"abcdeabcdeXbcdeabcdXabcd"
                declare i32 @memcmp(ptr, ptr, i32)
                define i32 @equal(i32 %offset, i32 %bit) noinline {
                  %other = getelementptr i8, ptr @bytes, i32 %offset
                  %order = call i32 @memcmp(ptr @bytes, ptr %other, i32 5)
                  %same = icmp eq i32 %order, 0
                  %result = select i1 %same, i32 %bit, i32 0
                  ret i32 %result
                }
                define i32 @main() {
                  %all = call i32 @equal(i32 5, i32 1)
                  %first = call i32 @equal(i32 10, i32 2)
                  %last = call i32 @equal(i32 15, i32 4)
                  %two = or i32 %all, %first
                  %three = or i32 %two, %last
                  ret i32 %three
                }
                """)
            .build("-O2 ~p.ll -o ~p");
    assertThat(run.status("~p")).isEqualTo(1);
    assertThat(Tool.run(folder, "jllc --td RV32 ~p.ll -o -").output()).doesNotContain("memcmp");
  }
}
