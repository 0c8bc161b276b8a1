package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.jtblgen.testing.internal.Oracles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops with new counters, and addresses with shared bases, must compute what they did. */
class LoopsTest {
  private static final int SEEDS = Integer.getInteger("jtblgen.seeds", 1);
  private static final int LOOPS = 20;

  @TempDir Path folder;

  private static String compile(String example, String module, String... flags) {
    String file =
        "examples/%s/src/main/resources/%s.td".formatted(example.toLowerCase(Locale.ROOT), example);
    List<String> words = new ArrayList<>(List.of("--td", Oracles.root().resolve(file).toString()));
    words.addAll(List.of(flags));
    JllcRun run = JllcRun.jllc(module, words.toArray(String[]::new));
    assertThat(run.errors()).isEmpty();
    return run.output();
  }

  /** The number of the first check that fails, or 0. */
  private int firstFailure(String example, String module, int checks) throws IOException {
    StringBuilder main = new StringBuilder("define i16 @main() {\n");
    for (int at = 1; at <= checks; at++) {
      main.append(
          """
            %rN = call i1 @checkN()
            br i1 %rN, label %goodN, label %badN
          badN:
            ret i16 N
          goodN:
          """
              .replace("N", "" + at));
    }
    String assembly = compile(example, module + main + "  ret i16 0\n}\n");
    return JccRun.ofExample(folder, example)
        .write("p.s", assembly)
        .build("~p.s -o ~p")
        .status("~p");
  }

  @ParameterizedTest
  @CsvSource({"RV32, 32", "ARM, 32", "PowerPC, 32", "MSP430, 16", "AVR, 16"})
  void countersEndWhereTheyDidEvenIfTheyWrap(String example, int pointerBits) throws IOException {
    String table =
        IntStream.range(0, RandomLoop.TABLE)
            .mapToObj(at -> "i16 " + RandomLoop.element(at))
            .collect(Collectors.joining(", ", "@table = global [1024 x i16] [", "]\n"));
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(31L * seed + example.hashCode());
      List<String> loops =
          IntStream.rangeClosed(1, LOOPS)
              .mapToObj(at -> new RandomLoop(random, pointerBits).text(at))
              .toList();
      int failure = firstFailure(example, table + String.join("", loops), LOOPS);
      assertWithMessage("seed %s:\n%s", seed, loops.get(Math.max(0, failure - 1)))
          .that(failure)
          .isEqualTo(0);
    }
  }

  /** One function writes through shared bases, and another reads each place by its own symbol. */
  @ParameterizedTest
  @ValueSource(strings = {"RV32", "ARM"})
  void neighboursLieWhereTheirBaseExpectsThem(String example) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      Random random = new Random(seed);
      StringBuilder module = new StringBuilder();
      StringBuilder stores = new StringBuilder();
      int count = 40;
      for (int at = 1; at <= count; at++) {
        int bits = 8 << random.nextInt(4);
        int length = List.of(1, 1, 1, 3, 70, 255, 9000).get(random.nextInt(7));
        String type = "{i8, [%d x i%d]}".formatted(length, bits);
        module.append(
            "@g%d = %s global %s %s%s\n"
                .formatted(
                    at,
                    List.of("", "internal", "private", "weak").get(random.nextInt(4)),
                    type,
                    length < 9000 && random.nextBoolean()
                        ? "{i8 1, [%d x i%d] zeroinitializer}".formatted(length, bits)
                        : "zeroinitializer",
                    List.of("", "", ", align 16", ", align 64").get(random.nextInt(4))));
        String place =
            "ptr getelementptr (%s, ptr @g%d, i32 0, i32 1, i32 %d)"
                .formatted(type, at, random.nextBoolean() ? length - 1 : random.nextInt(length));
        stores.append("  store volatile i%d %d, %s\n".formatted(bits, at, place));
        module.append(
            """
            define i1 @check%d() noinline {
              call void @write()
              %%got = load volatile i%d, %s
              %%good = icmp eq i%d %%got, %d
              ret i1 %%good
            }
            """
                .formatted(at, bits, place, bits, at));
      }
      module.append("define void @write() noinline {\n" + stores + "  ret void\n}\n");
      assertWithMessage("seed %s", seed)
          .that(firstFailure(example, "" + module, count))
          .isEqualTo(0);
    }
  }

  /** Rows, far fields and addresses in other blocks, against the same code left unoptimized. */
  @ParameterizedTest
  @ValueSource(strings = {"RV32", "ARM"})
  void addressesThatAreTakenApartReachTheSamePlaces(String example) throws IOException {
    String source =
        """
        struct big { char pad[40001]; short rows[9][300]; unsigned char bytes[70]; int a, b; } one;
        __attribute__((noinline)) void touch(int *p, int *q) { *p += *q; }
        __attribute__((noinline)) unsigned walk(struct big *s, int row, int n) {
          int local[3] = {1, 2, 3};
          unsigned h = 0;
          for (int i = n; i > 0; i--) {
            unsigned x = (h >> 3) % 64;
            s->rows[row][x] += s->bytes[x] + s->rows[i & 7][row] + i;
            if (s->bytes[x + 1]++ & 1) s->bytes[x + 1] += s->a++; else touch(local + 1, &s->b);
            for (int j = 0; j < row; j++) h += s->rows[j][i]-- + s->b++;
            h = h * 33 + s->rows[row][x] + local[1];
          }
          return h;
        }
        int main(void) {
          unsigned h = 0;
          for (volatile int k = 0; k < 9; k++) h = h * 7 + walk(&one, k, 30 * k);
          for (unsigned i = 0; i < sizeof one; i++) h = h * 3 + ((unsigned char *)&one)[i];
          return h % 251;
        }
        """;
    JccRun run = JccRun.ofExample(folder, example).write("p.c", source);
    int expected = run.build("-O0 ~p.c -o ~plain").status("~plain");
    assertThat(run.build("-O2 ~p.c -o ~fast").status("~fast")).isEqualTo(expected);
  }

  private static final String SCALE =
      """
      define void @scale(ptr %a, i32 %n) {
      entry:
        br label %loop
      loop:
        %i = phi i32 [0, %entry], [%next, %loop]
        %at = getelementptr inbounds i32, ptr %a, i32 %i
        %old = load i32, ptr %at
        %new = xor i32 %old, 123456789
        store i32 %new, ptr %at
        %next = add i32 %i, 1
        %again = icmp ne i32 %next, %n
        br i1 %again, label %loop, label %end
      end:
        ret void
      }
      """;

  @Test
  void aLoopKeepsOnlyItsWorkOneStepAndABranch() {
    assertThat(compile("RV32", SCALE))
        .containsMatch(":\\s+lw.*\\s+xor.*\\s+sw.*\\s+addi.*, 4\\s+bne");
    assertThat(compile("RV32", SCALE, "-O0")).containsMatch("(?s)slli.*lw.*lui");
  }

  @Test
  void neighboursShareABaseUnlessEachHasItsOwnSection() {
    String module =
        """
        @a = global i32 0
        @b = global i32 0
        @c = global i32 0
        define void @set(i32 %x) {
          store i32 %x, ptr @a
          store i32 %x, ptr @b
          store i32 %x, ptr @c
          ret void
        }
        """;
    assertThat(compile("RV32", module).split("%hi", -1)).hasLength(2);
    assertThat(compile("RV32", module, "-data-sections").split("%hi", -1)).hasLength(4);
  }
}
