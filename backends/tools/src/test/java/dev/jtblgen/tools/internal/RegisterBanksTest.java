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

  private static String compile(String module) {
    JllcRun run = CallsAgreeTest.run("Banks.td", module, "-O2", "-");
    assertThat(run.errors()).isEmpty();
    return run.output();
  }
}
