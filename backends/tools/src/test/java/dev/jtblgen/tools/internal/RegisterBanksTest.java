package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A machine of 32 bits with data registers, which have halves, and address registers. */
class RegisterBanksTest {
  @Test
  void anAddressRegisterIsCopiedToOneThatHasThePart() {
    String output =
        compile(
            """
            define i16 @narrow(i32 %a, i32 %b) {
              %sum = add i32 %a, %b
              %low = trunc i32 %sum to i16
              ret i16 %low
            }
            """);
    assertThat(output).containsMatch("add (a\\d), a\\d, d\\d\\s+move d\\d, \\1");
  }

  @Test
  void aNarrowDivisionCallsTheRoutineThatLibgccHas() {
    String output =
        compile("define i16 @f(i16 %a, i16 %b) {\n  %q = udiv i16 %a, %b\n  ret i16 %q\n}");
    assertThat(output).contains("call __udivsi3");
  }

  @Test
  void anAddressRegisterIsSpilledThroughABorrowedDataRegister() {
    StringBuilder module = new StringBuilder("define void @f(ptr %p, i32 %k) {\n");
    for (int n = 0; n < 8; n++) {
      module.append("%%v%d = load volatile i32, ptr %%p\n".formatted(n));
      module.append("%%s%d = add i32 %%k, %%v%1$d\n".formatted(n));
    }
    for (int n = 0; n < 8; n++) {
      module.append("%%a%d = inttoptr i32 %%s%1$d to ptr\n".formatted(n));
      module.append("store volatile i32 %%v%d, ptr %%a%1$d\n".formatted(n));
    }
    assertThat(compile(module + "ret void\n}")).containsMatch("move (d\\d), a\\d\\s+store \\1");
  }

  @Test
  void anAtomicWithOnlyTheAlignmentOfItsTypeIsACall() {
    String module =
        """
        target datalayout = "e-p:32:32-i32:16"
        define i32 @f(ptr %p) {
          %value = load atomic i32, ptr %p monotonic, align 2
          ret i32 %value
        }
        """;
    assertThat(compile(module)).contains("call __atomic_load_4");
    assertThat(compile(module.replace("align 2", "align 4"))).doesNotContain("call");
  }

  @Test
  void aByteIsConvertedAsAWord(@TempDir Path folder) throws IOException {
    String text = Files.readString(CallsAgreeTest.MACHINES.resolve("Banks.td"));
    Path bytes = Files.writeString(folder.resolve("Bytes.td"), text.replace("16", "8"));
    String module =
        """
        define i8 @f(i8 %x) {
          %float = uitofp i8 %x to float
          %square = fmul float %float, %float
          %back = fptosi float %square to i8
          ret i8 %back
        }
        """;
    assertThat(JllcRun.jllc(module, "--td", bytes.toString()).output())
        .containsMatch("(?s)call __floatunsisf.*call __fixsfsi");
  }

  private static String compile(String module) {
    JllcRun run = CallsAgreeTest.run("Banks.td", module, "-O2", "-");
    assertThat(run.errors()).isEmpty();
    return run.output();
  }
}
