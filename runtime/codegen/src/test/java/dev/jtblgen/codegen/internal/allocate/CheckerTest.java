package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.codegen.internal.allocate.ToyMachine.block;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.internal.allocate.ToyMachine.Kind;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Name;
import dev.jtblgen.codegen.internal.allocate.ToyMachine.Op;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckerTest {
  /** Checks an allocation that is given as the same blocks with real registers. */
  private static void check(List<MachineBlock> before, MachineBlock... after) {
    Code code = new Code(ToyMachine.function(before), ToyMachine.INSTRUCTIONS, ToyMachine.CLASSES);
    List<List<Change>> plan = new ArrayList<>();
    for (Block block : code.blocks) {
      List<Change> changes = new ArrayList<>();
      Iterator<NumberedInstruction> steps = block.steps.iterator();
      for (MachineInstruction each : after[block.number].instructions()) {
        if (each.opcode() == Op.STORE || each.opcode() == Op.RELOAD) {
          Register register = ((MachineOperand.PhysicalRegister) each.operand(0)).register();
          int home = (int) each.immediate(1);
          changes.add(
              each.opcode() == Op.STORE
                  ? new Change.Store(home, register, Kind.WORD)
                  : new Change.Reload(home, register, Kind.WORD));
        } else {
          changes.add(Change.of(steps.next(), mention -> each.operand(mention.index)));
        }
      }
      plan.add(changes);
    }
    Checker.run(code, plan, Set.of(Name.D));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DEFINE x;DEFINE y;USE x | DEFINE A;DEFINE B;USE A | DEFINE A;DEFINE A;USE A | does not reach
      DEFINE x;MOVE y x;STEP y y;USE x | DEFINE A;MOVE B A;STEP B B;USE A | DEFINE A;MOVE A A;STEP A A;USE A | does not reach
      DEFINE x;MOVE y x;USE y | DEFINE A;MOVE B A;USE A | DEFINE A;MOVE A A;USE B | does not reach
      DEFINE x;CALL;USE x | DEFINE E;CALL;USE E | DEFINE B;CALL;USE B | does not reach
      DEFINE x;CLOBBER_SHADOW;USE x | DEFINE E;CLOBBER_SHADOW;USE E | DEFINE F;CLOBBER_SHADOW;USE F | does not reach
      DEFINE x;CALL | DEFINE B;CALL | DEFINE A;CALL | set on entry
      DEFINE p;DEFINE x;USE p.LOW | DEFINE AB;DEFINE B;USE A | DEFINE AB;DEFINE A;USE A | does not reach
      DEFINE x;USE x | DEFINE A;STORE A 0;RELOAD B 0;USE B | DEFINE A;STORE A 0;RELOAD B 1;USE B | does not reach
      DEFINE e | DEFINE C | DEFINE B | wrong class
      DEFINE x | DEFINE C | DEFINE D | reserved
      ADD x x y | ADD A A B | ADD C A B | broken tie
      EARLY_STEP x y | EARLY_STEP A B | EARLY_STEP A A | another of its operands
      """)
  void tellsRightFromWrong(String virtual, String right, String wrong, String reason) {
    List<MachineBlock> code = List.of(block(virtual.split(";")));
    check(code, block(right.split(";")));
    assertThat(
            assertThrows(IllegalStateException.class, () -> check(code, block(wrong.split(";")))))
        .hasMessageThat()
        .contains(reason);
  }

  @Test
  void findsWhatGoesWrongOnlyOnTheSecondTrip() {
    List<MachineBlock> code = List.of(block("DEFINE x"), block("USE x", "DEFINE y"));
    code.forEach(each -> each.successors().add(code.get(1)));
    check(code, block("DEFINE A"), block("USE A", "DEFINE B"));
    assertThrows(
        IllegalStateException.class,
        () -> check(code, block("DEFINE A"), block("USE A", "DEFINE A")));
  }
}
