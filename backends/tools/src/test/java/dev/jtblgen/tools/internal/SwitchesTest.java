package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Switches of every shape must send each case, and its neighbours, where a map does. */
class SwitchesTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 1);
  private static final List<Integer> WIDTHS = List.of(1, 3, 8, 8, 13, 16, 32, 32, 32, 64);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"RV32", "ARM", "PowerPC", "MSP430"})
  void randomSwitchesChooseTheirCases(String example) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(31L * seed + example.hashCode());
      StringBuilder module = new StringBuilder();
      StringBuilder main = new StringBuilder("define i32 @main() {\n");
      for (int at = 1; at <= WIDTHS.size(); at++) {
        module.append(functionAndCheck(at, WIDTHS.get(at - 1), random));
        main.append(
            """
              %rN = call i1 @checkN()
              br i1 %rN, label %goodN, label %badN
            badN:
              ret i32 N
            goodN:
            """
                .replace("N", "" + at));
      }
      JccRun run =
          JccRun.ofExample(folder, example).write("p.ll", module + "" + main + "  ret i32 0\n}\n");
      assertWithMessage("the first wrong function of seed %s:\n%s", seed, module)
          .that(run.build("-O2 ~p.ll -o ~p").status("~p"))
          .isEqualTo(0);
    }
  }

  /** Runs of cases, dense or sparse, that start at the edges of the type, near 0 or anywhere. */
  private static Map<BigInteger, Integer> cases(int bits, Random random) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    Map<BigInteger, Integer> cases = new TreeMap<>();
    for (int run = random.nextInt(3); run >= 0; run--) {
      BigInteger near = BigInteger.valueOf(random.nextInt(12));
      BigInteger value =
          List.of(
                  near.shiftRight(2),
                  near.negate(),
                  modulus.shiftRight(1).subtract(near),
                  new BigInteger(bits, random))
              .get(random.nextInt(4));
      int targets = List.of(1, 2, 9, 9).get(random.nextInt(4));
      int step = List.of(1, 3, 5, 40).get(random.nextInt(4));
      for (int count = random.nextInt(14); count >= 0; count--) {
        cases.put(value.mod(modulus), 1 + random.nextInt(targets));
        value = value.add(BigInteger.valueOf(1 + random.nextInt(step)));
      }
    }
    return cases;
  }

  private static String functionAndCheck(int number, int bits, Random random) {
    BigInteger modulus = BigInteger.ONE.shiftLeft(bits);
    Map<BigInteger, Integer> cases = cases(bits, random);
    boolean isExhaustive = random.nextInt(4) == 0;
    BigInteger mask =
        BigInteger.valueOf(!isExhaustive && random.nextInt(4) == 0 ? 15 : -1).mod(modulus);
    Set<BigInteger> probes = new TreeSet<>(cases.keySet());
    for (int distance = -1; distance <= 1 && !isExhaustive; distance++) {
      BigInteger step = BigInteger.valueOf(distance);
      cases.keySet().forEach(each -> probes.add(each.add(step).mod(modulus)));
      probes.add(step.mod(modulus));
      probes.add(modulus.shiftRight(1).add(step).mod(modulus));
      probes.add(cases.keySet().iterator().next().flipBit(bits / 2).add(step).mod(modulus));
    }
    StringBuilder text = new StringBuilder();
    text.append(
        "define i8 @fNUMBER(TYPE %x) noinline" + (random.nextInt(4) == 0 ? " optsize" : ""));
    text.append(" {\n  %v = and TYPE %x, " + mask + "\n  switch TYPE %v, label %t0 [\n");
    cases.forEach((value, to) -> text.append("    TYPE " + value + ", label %t" + to + "\n"));
    String weights =
        IntStream.rangeClosed(0, cases.size())
            .mapToObj(at -> ", i32 " + (random.nextInt(4) << random.nextInt(29)))
            .collect(Collectors.joining());
    text.append(random.nextInt(3) == 0 ? "  ], !prof !NUMBER\n" : "  ]\n");
    text.append(isExhaustive ? "t0:\n  unreachable\n" : "t0:\n  br label %end\n");
    StringBuilder phi = new StringBuilder(isExhaustive ? "" : ", [0, %t0]");
    for (int target : new TreeSet<>(cases.values())) {
      text.append("t" + target + ":\n  br label %end\n");
      phi.append(", [" + target + ", %t" + target + "]");
    }
    text.append("end:\n  %r = phi i8 " + phi.substring(2) + "\n  ret i8 %r\n}\n");
    text.append("!NUMBER = !{!\"branch_weights\"" + weights + "}\n");
    text.append(
        probes.stream()
            .map(
                it ->
                    "{TYPE, i8} {TYPE " + it + ", i8 " + cases.getOrDefault(it.and(mask), 0) + "}")
            .collect(
                Collectors.joining(", ", "@pNUMBER = constant [COUNT x {TYPE, i8}] [", "]\n")));
    text.append(
        """
        define i1 @checkNUMBER() {
        entry:
          br label %loop
        loop:
          %i = phi i16 [0, %entry], [%next, %loop]
          %in = getelementptr {TYPE, i8}, ptr @pNUMBER, i16 %i, i32 0
          %out = getelementptr {TYPE, i8}, ptr @pNUMBER, i16 %i, i32 1
          %x = load TYPE, ptr %in
          %wanted = load i8, ptr %out
          %got = call i8 @fNUMBER(TYPE %x)
          %good = icmp eq i8 %got, %wanted
          %next = add i16 %i, 1
          %more = icmp ult i16 %next, COUNT
          %again = and i1 %good, %more
          br i1 %again, label %loop, label %end
        end:
          ret i1 %good
        }
        """);
    return text.toString()
        .replace("NUMBER", "" + number)
        .replace("TYPE", "i" + bits)
        .replace("COUNT", "" + probes.size());
  }

  private String assembly(String example, String flags, String cases) throws IOException {
    String source = "void g(int); void f(int x) { switch (x) { " + cases + " } g(0); }";
    JccRun run = JccRun.ofExample(folder, example).write("f.c", source);
    return run.build(flags + " -S ~f.c -o ~f.s").read("f.s");
  }

  @Test
  void denseCasesGetATableWhereOneIsAllowed() throws IOException {
    String dense =
        IntStream.range(0, 8)
            .mapToObj(at -> "case " + at + ": g(" + at * at + ");")
            .collect(Collectors.joining());
    assertThat(assembly("RV32", "-O2", dense)).contains("_table:");
    assertThat(assembly("RV32", "-O0", dense)).doesNotContain("_table");
    assertThat(assembly("RV32", "-O2 -fno-jump-tables", dense)).doesNotContain("_table");
  }

  @Test
  void casesWithOneTargetAreBitsOfAMask() throws IOException {
    String text = assembly("RV32", "-O2", "case 1: case 3: case 5: case 9: case 7: g(1);");
    assertThat(text).contains("" + 0b1010101010);
  }
}
