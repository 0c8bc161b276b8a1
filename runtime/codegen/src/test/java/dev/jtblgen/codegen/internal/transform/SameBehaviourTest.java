package dev.jtblgen.codegen.internal.transform;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.codegen.spi.InliningPolicy;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs programs under lli before and after the passes. */
class SameBehaviourTest {

  @TempDir Path folder;

  private String run(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("program.ll"), text);
    Oracles.Run run = Oracles.run(Oracles.program("lli-22"), "-jit-kind=mcjit", "-O0", file);
    assertWithMessage(run.errors()).that(run.status()).isEqualTo(0);
    assertThat(run.output()).isNotEmpty();
    return run.output();
  }

  private void check(String text, InliningPolicy policy) throws IOException {
    String expected = run(text);
    for (int level : new int[] {0, 2}) {
      IrModule module = IrReader.read("program.ll", text);
      String layout = module.dataLayout().isEmpty() ? "e-i64:64" : module.dataLayout();
      new IrPipeline(DataLayout.parse(layout), level, policy).run(module);
      Verifier.verify(module);
      String lowered = IrPrinter.print(module);
      assertThat(lowered).doesNotContainMatch("switch |@llvm.mem|@llvm.lifetime");
      assertWithMessage("-O%s", level).that(run(lowered)).isEqualTo(expected);
    }
  }

  private void check(Consumer<RandomPrograms> body) throws IOException {
    check(RandomPrograms.write(1, 200, body), InliningPolicy.BY_COST);
  }

  @Test
  void overlappingAccessesToMemory() throws IOException {
    check(RandomPrograms::memory);
  }

  @Test
  void arithmeticOnEdgeValues() throws IOException {
    check(RandomPrograms::arithmetic);
  }

  @Test
  void tangledControlFlow() throws IOException {
    check(RandomPrograms::controlFlow);
  }

  @Test
  void loopsTooDeepForDominanceFrontiers() throws IOException {
    check(RandomPrograms.write(1, 3, RandomPrograms::deepLoops), InliningPolicy.BY_COST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-O0", "-O1"})
  void aProgramInCWithEveryCallInlined(String level) throws IOException {
    String program =
        """
        int printf(const char *, ...);
        struct S { char tag; union { long whole; short parts[4]; } u; int list[5]; };
        static const struct S start = {1, {0x1122334455667788}, {5, 4, 3, 2, 1}};
        __attribute__((noinline)) static struct S bump(struct S s, int n) {
          int scratch[4] = {0};
          scratch[n & 3] = n;
          s.u.parts[1] += n;
          if (n % 3 == 0) return s;
          s.list[n % 5] += scratch[1] + s.tag++;
          return s;
        }
        static int twice(int n) { return 2 * n; }
        static int apply(int (*f)(int), int n) { return f(n); }
        int main(void) {
          struct S a = start;
          for (int i = 0; i < 20; i++) {
            struct S b = bump(a, i), c = bump(b, apply(twice, i));
            printf("%lx %lx %lx %d\\n", a.u.whole, b.u.whole, c.u.whole, c.list[i % 5]);
            a = i & 1 ? b : c;
          }
        }
        """;
    Path source = Files.writeString(folder.resolve("program.c"), program);
    Path clang = Oracles.program("clang-22");
    check(
        Oracles.run(clang, level, "-S", "-emit-llvm", "-o", "-", source).output(),
        InliningPolicy.EVERYTHING);
  }
}
