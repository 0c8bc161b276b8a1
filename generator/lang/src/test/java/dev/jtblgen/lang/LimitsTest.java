package dev.jtblgen.lang;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs on a thread with a very small stack, as a caller inside javac may have. */
final class LimitsTest {
  private static <T> T onSmallStack(Supplier<T> work) throws Exception {
    FutureTask<T> task = new FutureTask<>(work::get);
    new Thread(null, task, "small", 160 << 10).start();
    return task.get();
  }

  static Stream<String> runaways() {
    return Stream.of(
        "defvar s = !foldl(\"a\", !range(99), a, b, a # a);",
        "defvar s = !foldl([1], !range(99), a, b, a # a);",
        "def o; defvar s = !foldl((o), !range(99), a, b, (o a, a));",
        "def o; defvar s = !foldl((o), !range(99999), a, b, (o a));",
        "foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in {}",
        "class Up<int n> { int v = Up<!add(n, 1)>.v; } def : Up<0>;",
        "class A0;"
            + IntStream.range(0, 40)
                .mapToObj(
                    i ->
                        "class L@ : A@; class R@ : A@; class A# : L@, R@;"
                            .replace("@", "" + i)
                            .replace("#", "" + (i + 1)))
                .collect(Collectors.joining()),
        "def d { int v = " + "!not(".repeat(50_000),
        "def d { " + "list<".repeat(50_000),
        "if 1 then {".repeat(50_000));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("runaways")
  void aRunawayGetsOneLocatedError(String text) throws Exception {
    List<String> found = onSmallStack(() -> Loads.summary(Loads.load(text)));
    assertThat(found).hasSize(1);
    assertThat(found.get(0)).containsMatch("^1:\\d+ limit this needs more than the limit of ");
  }

  @Test
  void deepValuesCanBeReadAndPrinted() throws Exception {
    String text = "def add; def d { dag deep = !foldl((add add), !range(15000), a, b, (add a)); }";
    String nested = "(add ".repeat(15_001) + "add" + ")".repeat(15_001);
    assertThat(onSmallStack(() -> Loads.def(text, "d").getDag("deep").toString()))
        .isEqualTo(nested);
    RecordSet records = Loads.records(text);
    assertThat(
            onSmallStack(
                () ->
                    new SetEvaluator(records).evaluate(records.find("d").get(), "deep").toString()))
        .isEqualTo("[add]");
  }

  @Test
  void deepRecursionBelowTheLimitWorks() throws Exception {
    String text =
        "class T<int n> { int v = !if(n, !add(n, T<!sub(n, 1)>.v), 0); } def d { int v = T<15000>.v; }";
    assertThat(onSmallStack(() -> Loads.def(text, "d").getInt("v")))
        .isEqualTo(15_000L * 15_001 / 2);
  }
}
