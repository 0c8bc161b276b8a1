package example.msp430;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jtblgen.iss.Executable;
import dev.jtblgen.iss.Simulation;
import dev.jtblgen.iss.Stop;
import dev.jtblgen.mc.assembler.Assembler;
import dev.jtblgen.mc.assembler.Program;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulator runs by the description, and the emulator by the instruction set's rules. */
class BehaviourTest {
  private static final int BASE = 0x4000;
  private static final int STACK = 0x3000;
  private static final int[] EDGES = {0, 1, 2, 4, 8, -1, 0x80, 0x7FFF, -0x8000, 0x5AC3};

  /** Leaves in r13 what the jumps make of the flags. */
  private static final String REPORT =
      """
      report: mov #0, r13
      jne 1f
      bis #1, r13
      1: jeq 1f
      bis #2, r13
      1: jlo 1f
      bis #4, r13
      1: jhs 1f
      bis #8, r13
      1: jn 1f
      bis #16, r13
      1: jge 1f
      bis #32, r13
      1: jl 1f
      bis #64, r13
      1: ret
      done: jmp done
      """;

  private static Program assemble(String text) {
    Program program =
        new Assembler(new MSP430Provider().tables("", "").assembly().orElseThrow())
            .assemble(text.getBytes(UTF_8), BASE);
    assertThat(program.problems()).isEmpty();
    return program;
  }

  private static void assertAgree(String code) {
    StringBuilder text = new StringBuilder(REPORT);
    List<String> cases = new ArrayList<>();
    for (int first : EDGES) {
      for (int second : EDGES) {
        for (int carry = 0; carry < 2; carry++) {
          text.append(
              """
              run%1$d: call #case%1$d
              br #done
              case%1$d: mov #%2$d, r12
              mov #%3$d, r14
              mov #%4$d, r15
              cmp #1, r15
              %5$s
              br #report
              """
                  .formatted(cases.size(), first, second, carry, code.replace("N", "" + second)));
          cases.add("r12=%d r14=%d carry=%d".formatted(first, second, carry));
        }
      }
    }
    Program program = assemble(text.toString());
    Simulation simulation =
        Simulation.builder(new MSP430Provider())
            .load(Executable.flat("cases", program.image(), BASE));
    simulation.addBreakpoint(program.symbols().get("done"));
    Emulator emulator = new Emulator(program.image(), BASE);
    for (int at = 0; at < cases.size(); at++) {
      simulation.set(MSP430Register.R1, STACK);
      simulation.setPc(program.symbols().get("run" + at));
      assertThat(simulation.run(100)).isInstanceOf(Stop.AtBreakpoint.class);
      long found = simulation.get(MSP430Register.R12) | simulation.get(MSP430Register.R13) << 16;
      assertWithMessage("%s with %s", code, cases.get(at))
          .that(found)
          .isEqualTo(emulator.call(program.symbols().get("case" + at).intValue()) & 0xFFFFFFFFL);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"add", "addc", "sub", "subc", "and", "xor", "bis", "cmp", "mov"})
  void anOperationAgreesOnRegistersAndConstants(String mnemonic) {
    assertAgree(mnemonic + " r14, r12");
    assertAgree(mnemonic + " #N, r12");
  }

  @ParameterizedTest
  @ValueSource(strings = {"add", "sub", "and", "xor", "bis", "mov"})
  void anOperationAgreesInMemory(String mnemonic) {
    assertAgree("push r14\n" + mnemonic + " 0(r1), r12\npop r14");
    assertAgree("push r12\n" + mnemonic + " #N, 0(r1)\npop r12");
    assertAgree("mov r12, &0x2F00\n" + mnemonic + " r14, &0x2F00\nmov &0x2F00, r12");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "push r12\ncmp #N, 0(r1)\npop r12",
        "push r12\ncmp.b #N, 0(r1)\npop r12",
        "push r12\nmov.b #N, 1(r1)\npop r12",
        "push r14\nmov r1, r15\nmov.b @r15+, r12\nmov.b @r15, r14\nsub r14, r12\npop r14",
        "push r14\npush r12\nmov r1, r15\nmov @r15+, r12\nmov @r15, r12\npop r14\npop r14",
        "bit #N, r12",
        "rrc r12",
        "rra r12",
        "sxt r12",
        "swpb r12",
        "clrc",
        "mov.b r14, r12",
        "push r12\nmov.b r14, 1(r1)\npop r12",
        "push r12\nmov r14, 0(r1)\nmov.b 1(r1), r12\npop r14",
        "push r14\nmov 0(r1), r12\npop r14",
        "mov #report, r15\npush r15\npush r14\nreti",
        "mov #report, r15\nbr r15",
        "mov #report, r15\ncall r15"
      })
  void anotherInstructionAgrees(String code) {
    assertAgree(code);
  }

  @Test
  void sixConstantsTakeNoWord() {
    Program program = assemble("add #1, r12\nmov #-1, r4\ncmp #8, r5\nadd #3, r12\n");
    assertThat(HexFormat.of().formatHex(program.image())).isEqualTo("1c53344335923c500300");
  }
}
