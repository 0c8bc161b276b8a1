package dev.jtblgen.ir;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.ir.text.IrReader;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private static final Workers FOUR = new Workers(4);
  private static final List<Integer> ITEMS = IntStream.range(0, 200).boxed().toList();

  private static IrModule emptyFunctions() {
    StringBuilder text = new StringBuilder("declare void @callee()\n");
    ITEMS.forEach(i -> text.append("define void @f" + i + "() {\n ret void\n}\n"));
    return IrReader.read("a.ll", text.toString());
  }

  @Test
  void eachItemIsTakenOnce() {
    Queue<Integer> seen = new ConcurrentLinkedQueue<>();
    FOUR.forEach(ITEMS, seen::add);
    assertThat(seen).containsExactlyElementsIn(ITEMS);
  }

  @Test
  void theEarliestItemsFailureWinsOverOneThatCameSooner() {
    Semaphore laterHasFailed = new Semaphore(0);
    IrException failure =
        assertThrows(
            IrException.class,
            () ->
                FOUR.forEach(
                    ITEMS,
                    item -> {
                      if (item == 3) {
                        laterHasFailed.acquireUninterruptibly();
                        throw new IrException("earlier");
                      } else if (item == 100) {
                        laterHasFailed.release();
                        throw new IrException("later");
                      }
                    }));
    assertThat(failure.reason()).isEqualTo("earlier");
  }

  @Test
  void theUsesOfAGlobalComeInTheOrderOfTheModule() {
    IrModule module = emptyFunctions();
    IrFunction callee = module.function("callee");
    FOUR.forEachDefinition(
        module,
        function -> {
          IrBuilder builder = IrBuilder.before(function.entry().terminator());
          for (int i = 0; i < 50; i++) {
            builder.call(callee);
            builder.call(callee).erase();
          }
        });
    assertThat(callee.uses().stream().map(Use::user).toList())
        .isEqualTo(
            module.definitions().stream()
                .flatMap(function -> function.instructions(Opcode.CALL).stream())
                .toList());
    assertThat(callee.useCount()).isEqualTo(50 * ITEMS.size());
  }

  @Test
  void aPassCannotAddAGlobalEvenOnOneThread() {
    IrModule module = emptyFunctions();
    Type.Function signature = Type.Function.of(Type.VOID);
    assertThrows(
        IllegalStateException.class,
        () -> Workers.NONE.forEachDefinition(module, it -> module.declare("new", signature)));
    assertThat(module.declare("new", signature)).isSameInstanceAs(module.global("new"));
  }
}
