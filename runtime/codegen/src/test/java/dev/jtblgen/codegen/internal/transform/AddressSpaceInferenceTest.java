package dev.jtblgen.codegen.internal.transform;

import static com.google.common.truth.Truth.assertThat;

import dev.jtblgen.ir.IrModule;
import dev.jtblgen.ir.text.IrPrinter;
import dev.jtblgen.ir.text.IrReader;
import dev.jtblgen.ir.verify.Verifier;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressSpaceInferenceTest {
  private static String infer(String body) {
    IrModule module =
        IrReader.read(
            "test.ll",
            """
            define void @f(ptr addrspace(1) %g, ptr addrspace(5) %l, ptr %unknown, i1 %c) {
            entry:
              %global = addrspacecast ptr addrspace(1) %g to ptr
              %local = addrspacecast ptr addrspace(5) %l to ptr
            """
                + body
                + "\nret void\n}");
    module.definitions().forEach(new AddressSpaceInference(0, Set.of(1, 5), Set.of(1), false)::run);
    Verifier.verify(module);
    return IrPrinter.print(module);
  }

  @Test
  void aPointerKeepsItsSpaceAroundALoop() {
    String result =
        infer(
            """
              %end = getelementptr i32, ptr %global, i32 8
              br label %loop
            loop:
              %p = phi ptr [%global, %entry], [%next, %loop]
              %chosen = select i1 %c, ptr %p, ptr undef
              atomicrmw add ptr %chosen, i32 1 monotonic
              %next = getelementptr i32, ptr %p, i32 1
              %more = icmp ne ptr %next, %end
              br i1 %more, label %loop, label %done
            done:
            """);
    assertThat(result).contains("atomicrmw add ptr addrspace(1)");
    assertThat(result).doesNotContainMatch("addrspacecast|phi ptr \\[");
  }

  @ParameterizedTest
  @ValueSource(strings = {"%local", "%unknown", "null"})
  void aSecondSourceThatComesRoundTheLoopKeepsItGeneric(String other) {
    String loop =
        """
          br label %loop
        loop:
          %p = phi ptr [%global, %entry], [%next, %loop]
          store i8 0, ptr %p
          %next = select i1 %c, ptr %p, ptr OTHER
          br i1 %c, label %loop, label %done
        done:
        """;
    assertThat(infer(loop.replace("OTHER", other))).contains("store i8 0, ptr %p");
  }

  @Test
  void aStoredPointerAndAnAtomicWhereThereIsNoneStayGeneric() {
    String result =
        infer(
            """
            %p = getelementptr i8, ptr %local, i32 8
            store ptr %p, ptr %p
            atomicrmw add ptr %p, i32 1 monotonic
            """);
    assertThat(result).containsMatch("store ptr %\\d, ptr addrspace\\(5\\) %p");
    assertThat(result).containsMatch("atomicrmw add ptr %\\d");
  }
}
