package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.tools.internal.RefusalsTest.RV32;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A short module cannot expand without bound, and a long one is not refused for its length. */
class BudgetTest {
  private static final String EMPTY_STRUCTS =
      "%t0 = type {}\n" + lines(60, n -> "%%t%d = type { %%t%d, %%t%2$d }".formatted(n, n - 1));

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("\n", "", "\n"));
  }

  private static String kernel(String before, String body) {
    return before
        + "define spir_kernel void @k(ptr addrspace(1) %p) {\n"
        + body
        + "\nret void\n}\n";
  }

  private static String calls(int depth, int callsEach, String attributes) {
    String header = "define internal void @f%d(ptr addrspace(1) %%p) " + attributes + " { ";
    String store = "store volatile i32 1, ptr addrspace(1) %p ";
    String call = "call void @f%d(ptr addrspace(1) %%p) ";
    return kernel(
        header.formatted(0)
            + "ret void }\n"
            + lines(
                depth,
                n ->
                    header.formatted(n)
                        + store
                        + call.formatted(n - 1).repeat(callsEach)
                        + "ret void }"),
        call.formatted(depth));
  }

  private static String onValue(String type, String operation) {
    return "%%x = load %s, ptr addrspace(1) %%p %%y = %s store %1$s %%y, ptr addrspace(1) %%p"
        .formatted(type, operation.replace("T", type));
  }

  static Stream<String> expansions() {
    return Stream.of(
        calls(40, 2, "alwaysinline"),
        kernel("", onValue("<65536 x i1024>", "mul T %x, %x")),
        kernel("", onValue("<65536 x double>", "frem T %x, %x")),
        kernel("", onValue("[9000000000000 x [0 x i8]]", "freeze T %x")),
        kernel(EMPTY_STRUCTS, onValue("%t60", "freeze T %x")),
        kernel(
            "@g = addrspace(2) constant { [250000000 x i8], i8 } { [250000000 x i8] zeroinitializer, i8 1 }\n",
            "load volatile i8, ptr addrspace(2) @g"));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("expansions")
  void anExpansionIsRefusedAtItsPlace(String module) {
    for (String flag : List.of("-march=nvptx64", "-march=amdil", RV32)) {
      assertThat(JllcRun.jllc("target triple = \"spir\"\n" + module, flag).errors())
          .containsMatch("^<stdin>:\\d+:\\d+: error: here the module expands to more than");
    }
  }

  /** Copying each of these chains from the bottom up would pass the budget. */
  @ParameterizedTest
  @ValueSource(strings = {"", "alwaysinline"})
  void aLongChainOfCallsIsCompiled(String attributes) {
    JllcRun run = JllcRun.jllc(calls(3000, 1, attributes), "-march=nvptx64");
    assertThat(run.output().lines().filter(it -> it.contains("st.volatile")).count())
        .isEqualTo(3000);
    assertThat(run.output().contains("call")).isEqualTo(attributes.isEmpty());
  }

  @Test
  void inliningThatIsOptionalStopsShortOfTheBudget() {
    for (String flag : List.of("-march=nvptx64", "-march=amdil")) {
      assertThat(JllcRun.jllc(calls(40, 2, ""), flag).errors()).isEmpty();
    }
  }

  @Test
  void aChainOfAliasesLeadsToOneAddress() {
    String aliases =
        "@a0 = global [5000 x i8] zeroinitializer\n"
            + lines(
                4000,
                n ->
                    "@a%d = internal alias i8, getelementptr (i8, ptr @a%d, i32 1)"
                        .formatted(n, n - 1));
    assertThat(JllcRun.jllc(aliases + "@last = global ptr @a4000", RV32).output())
        .contains(".4byte a0+4000");
  }

  @Test
  void zerosAtTheEndOfAVariableAreNotWrittenOut() {
    String module =
        "@g = global { i8, [200000000 x i8] } { i8 7, [200000000 x i8] zeroinitializer }";
    assertThat(JllcRun.jllc(module, "-march=nvptx64").output()).contains("g[200000001] = {7};");
    assertThat(JllcRun.jllc(module, RV32).output()).containsMatch("\\.zero 19999999\\d");
  }

  @Test
  void theReaderHasLimitsOfItsOwn() {
    String splats = lines(40, n -> "@g%d = global <65536 x i8> splat (i8 1)".formatted(n));
    assertThat(JllcRun.jllc(splats, RV32).errors()).contains("too many lanes");
    String attributes = "declare void @f() " + lines(300, n -> "\"a" + n + "\"");
    assertThat(JllcRun.jllc(attributes, RV32).errors()).contains("over 256 attributes");
  }
}
