package dev.jtblgen.tools.internal;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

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

  private static String compile(String module) {
    JllcRun run = CallsAgreeTest.run("Banks.td", module, "-O2", "-");
    assertThat(run.errors()).isEmpty();
    return run.output();
  }
}
