package dev.jtblgen.loader.internal.baseline;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.loader.internal.baseline.syntax.Declined;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** javac is the oracle. Each line of a text block is the body of one of {@link Snippets}. */
final class BaselineCompilerTest {
  @Test
  void randomArithmeticGivesJavacsResults() throws Exception {
    assertSameResults(
        IntStream.range(0, Integer.getInteger("jtblgen.seeds", 40))
            .mapToObj(seed -> new RandomCode(seed).body())
            .toList());
  }

  @Test
  void statementsAndCallsGiveJavacsResults() throws Exception {
    assertSameResults(
        """
        return kind(b) + kind(a) + kind('c') + kind((short) b) + kind(a > 0) + kind("") + kind(Long.valueOf(a));
        return pair(b, a) + pair(a, b) + String.valueOf('a') + String.valueOf('a' + 1);
        return 1 + b + "x" + 1 + b + 'c' + (byte) a + null + (a > b) + "\\t\\"\\\\\\u00e9";
        return List.of(a, b, "c").toString() + List.of() + String.format("%d %s", a, b > 0);
        return List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12).contains(b) ? count(List.of("a")) : -1;
        List<String> names = List.of("one", "three"); return names.get(b).length();
        Map<String, List<String>> m = Map.ofEntries(Map.entry("k", List.of("v"))); return m.getOrDefault("k" + b, List.of());
        int n = 0; for (long rest = a; rest != 0; rest >>>= 1) { if ((rest & 1) == 0) continue; n++; } return n;
        for (int i = 0, j = 9; i < 32; i += 2, --j) if (Integer.rotateLeft(b, i) >>> 8 == 0) return j; return false;
        while (true) { b /= 2; if (b < 3) break; } return b;
        for (;;) { while (b > 9) { b /= 2; if (b == 15) break; } return b; }
        if (a > 0) if (b > 0) return 1; else return 2; return 3;
        if (a > 0) { return 1; } else if (b > 0) a = b; else throw new IllegalStateException("no"); return a;
        return switch (b) { case -1, 31 -> a; default -> 7L; case 0 -> 8L; };
        return switch (b > 0 ? "Aa" : b < 0 ? "BB" : "C") { case "Aa" -> 1; case "BB" -> 2L; default -> "3"; };
        Side side = b > 0 ? Side.LEFT : b < 0 ? Side.valueOf("RIGHT") : null; return switch (side) { case RIGHT -> 1; case LEFT -> 2; };
        switch (b) { case 1 -> a++; case 2 -> { return 0; } case 32 -> throw new ArithmeticException(); } return a;
        String all = ""; for (Side each : Side.values()) all = all + each + each.compareTo(Side.LEFT); return all;
        int c = b + 1; return twice(x -> twice(y -> x * y + c - a, x), a);
        Function<String, Long> f = s -> a + s.length(); LongUnaryOperator g = x -> x + 1; return twice(g::applyAsLong, 1) + "" + f.apply("s");
        LongUnaryOperator f = x -> x; if (b > 0) f = x -> -x; else if (b < 0) f = null; return twice(f::applyAsLong, a);
        Object boxed = b > 0 ? (Object) "s" : (Object) Long.valueOf(a); return (long) boxed;
        CharSequence text = b > 0 ? "s" : new StringBuilder("t"); return text.length() + text.toString();
        Number n = Long.valueOf(a); if (b > 0) n = Integer.valueOf(b); return n.intValue();
        byte small = (byte) a; small += b; small >>>= 1; boolean odd = a > 0; odd ^= b > 0; return small + "" + odd;
        return (a) - (b) + (a) * java.lang.Math.abs(b); /* (int) */ // \\u00e9
        """
            .lines()
            .toList());
  }

  private static void assertSameResults(List<String> bodies) throws Exception {
    Snippets snippets = new Snippets(bodies);
    assertThat(snippets.runJavac().stream().map(bodies::get).toList()).isEmpty();
    for (int each = 0; each < bodies.size(); each++) {
      int index = each;
      Map<String, byte[]> ours =
          assertDoesNotThrow(() -> snippets.baseline(index), bodies.get(index));
      assertWithMessage(bodies.get(index))
          .that(Snippets.results(ours, index))
          .isEqualTo(Snippets.results(snippets.javac(), index));
    }
  }

  @Test
  void wrongGrammarIsDeclined() throws IOException {
    assertBothRefuse(
        """
        return a +;
        return 2147483648;
        return -(2147483648);
        return 0x1FFFFFFFF;
        return 09;
        return 1_;
        return 0x;
        return 'ab';
        return "open;
        return "\\q";
        return "\\u0022";
        return 1; // \\u000a x
        return a --b;
        a + 1; return a;
        (nothing()); return a;
        if (a > 0) int c = 1; return a;
        int class = 1; return a;
        return # 1;
        """);
  }

  @Test
  void wrongNamesAndTypesAreDeclined() throws IOException {
    assertBothRefuse(
        """
        return c;
        return Math;
        return Math.maximum(a, b);
        return Math.max(a);
        return nothing();
        return "" + nothing();
        return kind(nothing());
        return;
        return own();
        return this;
        return a.length();
        return String.length();
        return "s".value;
        return "s".coder();
        return "s".clone();
        return new Math();
        return new Number();
        return new Side();
        return new LongUnaryOperator() {};
        return jdk.internal.misc.VM.isBooted();
        return pair(b, b);
        return "s".compareTo(a);
        return Side.LEFT.compareTo(Thread.State.NEW);
        return count(List.of(a));
        return List.of("s").of();
        List<Object> all = List.of(); return count(all);
        List<int> all = List.of(); return all;
        int c = a; return c;
        int b = 1; return b;
        void c = nothing(); return a;
        Long c = b; return c;
        long c = null; return c;
        char c = (byte) b; return c;
        boolean c = b; return c;
        boolean c = true; c += 1; return c;
        if (a) return 1; return 2;
        return a && b;
        return !a;
        return -true;
        return a == true;
        return a == null;
        return true < false;
        return true << 1;
        return Side.LEFT == "s";
        return (boolean) a;
        return (int) true;
        return (String) Side.LEFT;
        return x -> x;
        return twice((x, y) -> x, a);
        return twice(a -> a, 1);
        return twice(x -> x > 0, 1);
        return twice("s"::length, 1);
        return switch (a) { default -> 1; };
        return switch (b) { case 1 -> 1; case 1 -> 2; default -> 3; };
        return switch (b) { case "s" -> 1; default -> 3; };
        return switch (Side.LEFT) { case UP -> 1; default -> 3; };
        Integer.MAX_VALUE = 1; return a;
        for (String each : Side.values()) a++; return a;
        throw "s";
        break;
        super(); return a;
        """);
  }

  @Test
  void wrongFlowIsDeclined() throws IOException {
    assertBothRefuse(
        """
        if (a > 0) return 1;
        return 1; return 2;
        while (true) { a++; } return a;
        while (1 < 2) { a++; } return a;
        while (false) { a++; } return a;
        while (a > 0) { break; a++; } return a;
        int c = c + 1; return c;
        int c; return c;
        long c = twice(x -> c, 1); return c;
        a++; return twice(x -> a, 1);
        long c = twice(x -> a, 1); a = c; return c;
        return switch (Side.LEFT) { case LEFT -> 1; };
        return switch (b) { case 1 -> 1; };
        return new StringReader("s").read();
        throw new Exception();
        """);
  }

  private static void assertBothRefuse(String lines) throws IOException {
    List<String> bodies = lines.lines().toList();
    Snippets snippets = new Snippets(bodies);
    Set<Integer> refused = snippets.runJavac();
    for (int each = 0; each < bodies.size(); each++) {
      int index = each;
      assertWithMessage(bodies.get(index)).that(refused).contains(index);
      assertThrows(Declined.class, () -> snippets.baseline(index), bodies.get(index));
    }
  }

  /** These are right, and a simple reading of them would give another result than Java's. */
  @Test
  void subtleJavaIsDeclined() {
    List<String> bodies =
        """
        return "a" + "b" == "ab";
        return b > 0 ? 'a' : 0;
        return b > 0 ? Integer.valueOf(1) : Long.valueOf(2);
        return b > 0 ? 1 : null;
        return kind(switch (b) { case 1 -> 1; default -> 2L; });
        return Long.valueOf(a) == a;
        return 010;
        return 1e3;
        return 1.5;
        return Math.sqrt(a);
        return List.of(Side.values());
        return Optional.of(a).map(x -> x + 1);
        """
            .lines()
            .toList();
    Snippets snippets = new Snippets(bodies);
    IntStream.range(0, bodies.size())
        .forEach(it -> assertThrows(Declined.class, () -> snippets.baseline(it), bodies.get(it)));
  }
}
