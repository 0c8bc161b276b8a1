package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.stream.Streamer;
import dev.jtblgen.testing.internal.Oracles;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a described machine too, several threads give what one gives. */
final class MachineThreadsTest {
  private static final int FUNCTIONS = 40;
  private static final int CONSTANTS = 7;
  private static final MachineOptions SHARED = MachineOptions.DEFAULT.withThreads(4);

  /** PowerPC loads its float constants from variables that the functions share. */
  private static CodeGenTarget target;

  @BeforeAll
  static void load() {
    target =
        CodeGenTarget.of(
            JmcRun.load(Oracles.root().resolve("examples/powerpc/src/main/resources/PowerPC.td")));
  }

  private static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(joining());
  }

  /**
   * Each function has a frame that is first guessed too small. The last is so large that it starts
   * first.
   */
  private static IrModule module(IntFunction<String> constraintOfFunction) {
    String caller =
        """
        define double @f%1$d(i32 %%x, double %%y) {
          call void asm sideeffect "here${:uid}:", "%2$s"(i32 %%x)
          call void (...) @g(%3$s i32 %%x)
          br label %%b0
        %4$s
          %%sum = fadd double %%y, %5$d.5
          ret double %%sum
        }
        """;
    String test =
        """
        b%1$d:
          %%c%1$d = icmp slt i32 %%x, %1$d
          br i1 %%c%1$d, label %%t%1$d, label %%b%2$d
        t%1$d:
          call void (...) @g(i32 %1$d)
          br label %%b%2$d
        """;
    String functions =
        lines(
            FUNCTIONS,
            index -> {
              int tests = index == FUNCTIONS - 1 ? 50 : 1;
              return caller.formatted(
                  index,
                  constraintOfFunction.apply(index),
                  "i32 1, ".repeat(10),
                  lines(tests, at -> test.formatted(at, at + 1)) + "b" + tests + ":",
                  index % CONSTANTS);
            });
    return IrReader.read("many.ll", "declare void @g(...)\n" + functions);
  }

  @Test
  void theTextIsTheSameAndDefinesEachLabelOnce() {
    IrModule module = module(index -> "r");
    String alone = target.createMachine(MachineOptions.DEFAULT).compile(module);

    assertThat(target.createMachine(SHARED).compile(module)).isEqualTo(alone);
    List<String> labels = alone.lines().map(String::strip).filter(it -> it.endsWith(":")).toList();
    assertThat(labels).containsNoDuplicates();
    assertThat(labels.stream().filter(it -> it.startsWith("here")).toList()).hasSize(FUNCTIONS);
    assertThat(labels.stream().filter(it -> it.contains("f64.")).toList()).hasSize(CONSTANTS);
  }

  @Test
  void anEarlierRefusalWinsOverOneThatIsFoundFirst() {
    IrModule module = module(index -> index == 20 || index == FUNCTIONS - 1 ? "{no}" : "r");
    IrException alone =
        assertThrows(
            IrException.class, () -> target.createMachine(MachineOptions.DEFAULT).compile(module));

    IrException shared =
        assertThrows(IrException.class, () -> target.createMachine(SHARED).compile(module));

    assertThat(shared).hasMessageThat().isEqualTo(alone.getMessage());
    assertThat(shared.position().line()).isEqualTo(module.function("f20").position().line() + 1);
  }

  @Test
  void onlyTheCallersThreadUsesTheStreamer() {
    Set<Thread> users = ConcurrentHashMap.newKeySet();
    Streamer out =
        (Streamer)
            Proxy.newProxyInstance(
                Streamer.class.getClassLoader(),
                new Class<?>[] {Streamer.class},
                (proxy, method, arguments) -> {
                  users.add(Thread.currentThread());
                  return null;
                });

    target.emit(module(index -> "r"), SHARED, out);

    assertThat(users).containsExactly(Thread.currentThread());
  }
}
