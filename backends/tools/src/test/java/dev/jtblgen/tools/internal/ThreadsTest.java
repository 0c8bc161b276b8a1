package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.CompileListener;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.TargetMachine;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** Several threads give what one gives. */
class ThreadsTest {
  private static final int FUNCTIONS = 64;

  private final List<String> warnings = new ArrayList<>();
  private final CompileListener listener =
      new CompileListener() {
        @Override
        public void warning(String diagnostic) {
          warnings.add(diagnostic);
        }
      };

  /** It has no doubles, so each function that uses one gets a warning. */
  private static TargetMachine machine(int threads) {
    return CodeGenTarget.find("ptx32")
        .createMachine(
            MachineOptions.DEFAULT
                .withProcessor("sm_10")
                .withFeatures("+demote-doubles")
                .withThreads(threads));
  }

  private static IrModule module(IntFunction<String> typeOfFunction) {
    StringBuilder text = new StringBuilder();
    for (int index = 0; index < FUNCTIONS; index++) {
      text.append(
          """
          define ptx_kernel void @k%1$d(ptr addrspace(1) %%p) {
            %%x = load %2$s, ptr addrspace(1) %%p
            %%y = fadd %2$s %%x, %%x
            store %2$s %%y, ptr addrspace(1) %%p
            ret void
          }
          """
              .formatted(index, typeOfFunction.apply(index)));
    }
    return IrReader.read("many.ll", text.toString());
  }

  @Test
  void theOutputAndTheWarningsKeepTheirOrder() {
    IrModule module = module(index -> index % 2 == 0 ? "double" : "float");
    String alone = machine(1).compile(module, listener);
    List<String> expected = List.copyOf(warnings);
    warnings.clear();

    assertThat(machine(4).consume(module, listener)).isEqualTo(alone);
    assertThat(expected).hasSize(FUNCTIONS / 2);
    assertThat(warnings).isEqualTo(expected);
  }

  @Test
  void theFirstRefusalWinsAndLaterFunctionsSayNothing() {
    IrModule module = module(index -> index % 10 == 9 ? "fp128" : "double");

    IrException refusal =
        assertThrows(IrException.class, () -> machine(4).compile(module, listener));

    assertThat(refusal.position().line()).isEqualTo(9 * 6 + 2);
    assertThat(warnings).hasSize(9);
  }
}
