package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.CodeGenTarget;
import dev.jtblgen.codegen.MachineOptions;
import dev.jtblgen.codegen.spi.Refusal;
import dev.jtblgen.codegen.spi.RefusalException;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.mc.select.Operation;
import org.junit.jupiter.api.Test;

/** A caller, and AMDIL's advice, tell a lack of the device from a fault of the IR by its type. */
final class TypedRefusalsTest {
  private static IrException failureOn(String device, String module) {
    MachineOptions options = MachineOptions.DEFAULT.withProcessor(device);
    return assertThrows(
        IrException.class,
        () ->
            CodeGenTarget.find("amdil").createMachine(options).compile(IrReader.read("k", module)));
  }

  @Test
  void aLackOfTheDeviceKeepsItsDataUnderTheAdvice() {
    IrException failure =
        failureOn(
            "rv710",
            """
            define spir_kernel void @k(ptr addrspace(1) %p) {
              %a = load double, ptr addrspace(1) %p
              %b = fmul double %a, %a
              store double %b, ptr addrspace(1) %p
              ret void
            }
            """);
    Refusal.NoDoubles refusal = (Refusal.NoDoubles) ((RefusalException) failure).refusal();
    assertThat(refusal.operation().operation()).isEqualTo(Operation.FMUL);
    assertThat(failure.reason()).endsWith("' can compile this");
  }

  @Test
  void aBackEndsOwnLimitIsARefusal() {
    IrException failure =
        failureOn("rv710", "define spir_kernel void @k(double %a) {\nret void\n}");
    assertThat(((RefusalException) failure).refusal()).isInstanceOf(Refusal.Limit.class);
  }

  @Test
  void aFaultOfTheIrGetsNoAdviceWhateverItsMessageQuotes() {
    IrException failure =
        failureOn(
            "rv710",
            """
            declare void @"the processor 'rv710'"()
            define spir_kernel void @k() {
              call void @"the processor 'rv710'"()
              ret void
            }
            """);
    assertThat(failure).isNotInstanceOf(RefusalException.class);
    assertThat(failure.reason()).contains("the processor 'rv710'");
    assertThat(failure.reason()).doesNotContain("can compile this");
  }
}
