package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.jtblgen.tools.internal.RefusalsTest.RV32;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** clang's IR for any machine is compiled, unless it depends on how that machine differs. */
@Execution(ExecutionMode.CONCURRENT)
class ForeignModulesTest {
  private static final Map<String, String> SOURCES =
      Map.of(
          "plain",
          """
          static const char text[] = "abc"; int count; extern int put(const char *, ...);
          int f(int n) { int a[4] = {1, 2, 3, n}; while (count < n) put(text, a[count++ & 3]); return n; }
          """,
          "floats",
          "double f(double a, int n) { return a * n; }",
          "list",
          "int f(int n, ...) { __builtin_va_list a; __builtin_va_start(a, n); return __builtin_va_arg(a, int); }",
          "wide-list",
          "long long f(int n, ...) { __builtin_va_list a; __builtin_va_start(a, n); return __builtin_va_arg(a, long long); }",
          "list-and-masks",
          """
          void use(void *); void *get(int) __attribute__((malloc)); char all[200];
          void f(char *p, int n, ...) {
            __builtin_va_list a; __builtin_va_start(a, n); use(a); char own[200];
            use(__builtin_align_down(p, 64)); use(__builtin_align_up((n & 1 ? own : all) + n, 64));
            use(__builtin_align_up(get(n), 64));
          }
          """,
          "passed-list",
          """
          long long next(__builtin_va_list a) { return __builtin_va_arg(a, long long); }
          void use(void *); void f(int n, ...) { __builtin_va_list a; __builtin_va_start(a, n); use(a); }
          """,
          "pointers",
          "struct S { int *p; int n; }; int f(struct S *s) { return *s->p + s->n; }",
          "copy",
          "int *p, *q; void f(void) { __builtin_memcpy(&p, &q, sizeof p); }",
          "spaces",
          "int f(__attribute__((address_space(1))) int *p) { return *p; }",
          "product",
          "int f(int a, int b) { return a * b; }");

  @TempDir Path folder;

  private String clang(String name, String source, String flags) throws IOException {
    List<Object> arguments = new ArrayList<>(List.of(flags.split(" ")));
    arguments.addAll(
        List.of("-w", "-S", "-emit-llvm", "-o-", Files.writeString(folder.resolve(name), source)));
    Oracles.Run run = Oracles.run(Oracles.program("clang-22"), arguments.toArray());
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    return run.output();
  }

  private JllcRun compile(String source, String clangFlags, String flags) throws IOException {
    String module = clang("f.c", SOURCES.get(source), "--target=" + clangFlags);
    String msp430 = RV32.replace("rv32", "msp430").replace("RV32.td", "MSP430.td");
    return JllcRun.jllc(
        module,
        Stream.of(flags.split(" "))
            .map(flag -> flag.equals("rv32") ? RV32 : flag.equals("msp430") ? msp430 : flag)
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "riscv32", "riscv32-linux-gnu", "riscv64", "x86_64-linux-gnu", "i386-linux-gnu",
        "aarch64-linux-gnu", "armv7a-none-eabi", "mipsel", "wasm32", "nvptx64"
      })
  void ordinaryOutputIsCompiled(String triple) throws IOException {
    for (String level : List.of("-O0", "-O2 -g", "-Oz")) {
      assertThat(compile("plain", triple + " " + level, "rv32").errors()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "k.cu, --cuda-device-only -nocudainc -nocudalib --cuda-gpu-arch=sm_80, -march=nvptx64",
    "k.cl, --target=nvptx64-nvidia-nvcl, -march=nvptx64",
    "k.cl, --target=spir, -march=amdil",
    "k.cl, --target=spir64 -cl-fast-relaxed-math -cl-denorms-are-zero, -march=amdil"
  })
  void ordinaryKernelsAreCompiled(String name, String clangFlags, String flag) throws IOException {
    String source =
        name.endsWith(".cu")
            ? "__attribute__((global)) void k(float *p, int n) { while (n--) p[n] /= p[0]; }"
            : "kernel void k(global float *p) { p[get_global_id(0)] /= sqrt(p[0]); }";
    for (String level : List.of("-O0 -g", "-O3 -g", "-Os")) {
      assertThat(JllcRun.jllc(clang(name, source, clangFlags + " " + level), flag).errors())
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "list, riscv32, rv32,",
    "list, riscv32, msp430,",
    "list, armv7a-none-eabi, rv32,",
    "wide-list, riscv32, rv32,",
    "wide-list, riscv32, msp430, aligns its arguments more",
    "passed-list, riscv32, msp430, aligns its arguments more",
    "list-and-masks, riscv32, rv32,",
    "list, x86_64-linux-gnu, rv32, is a structure",
    "list, aarch64-linux-gnu, -march=nvptx64, is a structure",
    "list, riscv64, rv32, slots of another size",
    "list, msp430, rv32, slots of another size",
    "floats, riscv32, rv32,",
    "floats, riscv32 -march=rv32imafd -mabi=ilp32d, rv32, the ABI ilp32d",
    "floats, armv7a-linux-gnueabihf, rv32, registers that the target lacks",
    "product, riscv32 -march=rv32e -mabi=ilp32e, rv32, the ABI ilp32e",
    "product, powerpc, rv32, big-endian",
    "pointers, msp430, rv32, pointers having 16 bits",
    "pointers, riscv32, -march=nvptx64, pointers having 32 bits",
    "pointers, nvptx64, -march=nvptx, pointers having 64 bits",
    "copy, riscv32 -O0, -march=nvptx64, pointers having 32 bits",
    "product, riscv32, -march=nvptx64,",
    "spaces, riscv32, rv32, address space 1",
    "spaces, x86_64-linux-gnu, -march=nvptx64, address space 1",
    "spaces, spir, rv32,"
  })
  void isRefusedOnlyWhereTheDifferenceMatters(
      String source, String clangFlags, String flags, String cause) throws IOException {
    JllcRun run =
        compile(source, clangFlags.contains("-O") ? clangFlags : clangFlags + " -O1", flags);
    if (cause == null) {
      assertThat(run.errors()).isEmpty();
    } else {
      assertThat(run.errors()).containsMatch("^<stdin>:\\d+:\\d+: error: .*" + cause);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "riscv32 -march=rv32i, rv32, false",
    "riscv32 -march=rv32im, rv32, true",
    "riscv32 -march=rv32i, rv32 -mattr=+m, true",
    "riscv32 -march=rv32i, rv32 -mcpu=generic, true",
    "riscv32 -march=rv32im, rv32 -mattr=-m, false",
    "riscv64 -march=rv64i, rv32, true"
  })
  void theModulesFeaturesApplyUnlessAFlagIsGiven(String clangFlags, String flags, boolean hasMul)
      throws IOException {
    JllcRun run = compile("product", clangFlags + " -O1", flags);
    assertThat(run.errors()).isEmpty();
    assertThat(run.output().contains("\tmul\t")).isEqualTo(hasMul);
  }
}
