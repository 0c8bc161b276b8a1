package dev.jtblgen.codegen.internal.allocate;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.codegen.internal.allocate.ToyMachine.block;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.codegen.internal.allocate.ToyMachine.Name;
import dev.jtblgen.codegen.spi.AllocationOptions;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RegisterAllocatorTest {
  private final ToyMachine.Stack stack = new ToyMachine.Stack();
  private final AllocationOptions twoWords =
      AllocationOptions.NONE.reserving(Set.of(Name.CD, Name.E, Name.SHADOW));

  private static List<String> allocate(AllocationOptions options, MachineBlock... blocks) {
    MachineFunction function = ToyMachine.function(List.of(blocks));
    ToyMachine.allocate(function, options);
    return ToyMachine.lines(function.instructions());
  }

  private static String allocate(AllocationOptions options, String lines) {
    return String.join(";", allocate(options, block(lines.split(";"))));
  }

  private static String allocate(String lines) {
    return allocate(AllocationOptions.NONE, lines);
  }

  @Test
  void anOutputSharesWithADyingInputUnlessItIsWrittenEarly() {
    assertThat(allocate("DEFINE x;STEP y x;EARLY_STEP z y;USE z"))
        .isEqualTo("DEFINE A;STEP A A;EARLY_STEP B A;USE B");
  }

  @Test
  void aWordKeepsOutOfTheLiveLanesOfAPair() {
    assertThat(allocate("DEFINE x;DEFINE p;USE p;DEFINE y;USE p.LOW;USE x;USE y"))
        .isEqualTo("DEFINE C;DEFINE AB;USE AB;DEFINE B;USE A;USE C;USE B");
  }

  @Test
  void aRealRegisterIsTakenOnlyWhileItIsLive() {
    assertThat(allocate("DEFINE x;CLOBBER_A;USE x;DEFINE y"))
        .isEqualTo("DEFINE B;CLOBBER_A;USE B;DEFINE A");
  }

  @Test
  void argumentsAndResultsStayWhereTheyArePassed() {
    assertThat(allocate("MOVE x B;STEP y x;MOVE A y;CALL;MOVE z C;USE z"))
        .isEqualTo("STEP A B;CALL;USE C");
  }

  @Test
  void aCopyStaysOnlyIfItsSidesComeToDiffer() {
    assertThat(allocate("DEFINE x;MOVE y x;MOVE z y;STEP z z;USE x;USE y;USE z"))
        .isEqualTo("DEFINE A;MOVE B A;STEP B B;USE A;USE A;USE B");
  }

  @Test
  void lanesAreWrittenAndReadInPlace() {
    assertThat(
            allocate(
                "DEFINE x;DEFINE y;IMPLICIT_DEF p;MOVE p.HIGH x;MOVE p.LOW y;MOVE z p.HIGH;USE p;USE z"))
        .isEqualTo("DEFINE B;DEFINE A;USE AB;USE B");
    assertThat(allocate("DEFINE p1;DEFINE x;MOVE p2 p1;MOVE p2.HIGH x;USE p2"))
        .isEqualTo("DEFINE AB;DEFINE B;USE AB");
    assertThat(allocate("DEFINE q;MOVE p q.BACK;MOVE x p.HIGH;USE x;USE q"))
        .isEqualTo("DEFINE ABCD;USE D;USE ABCD");
  }

  @Test
  void aNarrowerClassIsJoinedOnlyWhileThereIsRoom() {
    assertThat(allocate("DEFINE x;DEFINE e;MOVE y e;USE x;USE y"))
        .isEqualTo("DEFINE B;DEFINE A;USE B;USE A");
    assertThat(allocate(twoWords, "DEFINE e1;MOVE x e1;DEFINE e2;USE e2;USE x"))
        .isEqualTo("DEFINE A;MOVE B A;DEFINE A;USE A;USE B");
  }

  @Test
  void aTwoAddressInstructionIsCommutedToSaveACopy() {
    assertThat(allocate("DEFINE x;DEFINE y;MOVE z x;ADD z z y;USE x;USE z"))
        .isEqualTo("DEFINE A;DEFINE B;ADD B B A;USE A;USE B");
  }

  @Test
  void aCostlyRegisterComesLastUntilItIsPaidFor() {
    assertThat(allocate(twoWords.withCostly(Set.of(Name.A)), "DEFINE x;DEFINE y;USE x;DEFINE z"))
        .isEqualTo("DEFINE B;DEFINE A;USE B;DEFINE A");
  }

  @Test
  void aValueStaysLiveAroundALoop() {
    MachineBlock entry = block("DEFINE x");
    MachineBlock loop = block("USE x", "DEFINE y", "USE y");
    entry.successors().add(loop);
    loop.successors().add(loop);
    assertThat(allocate(AllocationOptions.NONE, entry, loop))
        .containsExactly("DEFINE A", "USE A", "DEFINE B", "USE B")
        .inOrder();
  }

  @Test
  void aValueIsSpilledAroundACallAndItsSlotReused() {
    assertThat(
            allocate(twoWords.spillingWith(stack), "DEFINE x;USE x;CALL;USE x;STEP y x;CALL;USE y"))
        .isEqualTo(
            "DEFINE B;STORE B 0;USE B;CALL;RELOAD B 0;USE B;STEP B B;STORE B 0;CALL;RELOAD B 0;USE B");
  }

  @Test
  void spillCodeStaysOutOfALoopThatHasRoom() {
    MachineBlock entry = block("DEFINE x", "DEFINE y", "CALL", "USE y");
    MachineBlock loop = block("USE x", "STEP z x", "BRANCH z");
    MachineBlock exit = block("USE y");
    entry.successors().add(loop);
    loop.successors().addAll(List.of(loop, exit));
    allocate(twoWords.spillingWith(stack), entry, loop, exit);
    assertThat(stack.slots).isEqualTo(2);
    assertThat(loop.instructions()).hasSize(3);
  }

  @Test
  void aValueIsReloadedOnlyOnThePathThatHasTheCall() {
    MachineBlock entry = block("DEFINE x", "BRANCH x");
    MachineBlock rare = block("CALL");
    MachineBlock join = block("USE x");
    entry.successors().addAll(List.of(rare, join));
    entry.setLikelihood(0.1);
    rare.successors().add(join);
    allocate(twoWords.spillingWith(stack), entry, rare, join);
    assertThat(ToyMachine.lines(rare.instructions())).containsExactly("CALL", "RELOAD B 0");
    assertThat(ToyMachine.lines(join.instructions())).containsExactly("USE B");
  }

  @Test
  void aValueThatNoRegisterHoldsThroughoutIsCopiedAndNeedsNoSlot() {
    MachineBlock first = block("DEFINE x", "DEFINE B", "USE B", "USE x");
    MachineBlock second = block("USE x", "CLOBBER_A", "USE x");
    first.successors().add(second);
    assertThat(allocate(twoWords.spillingWith(stack), first, second))
        .containsExactly(
            "DEFINE A", "DEFINE B", "USE B", "MOVE B A", "USE A", "USE B", "CLOBBER_A", "USE B")
        .inOrder();
    assertThat(stack.slots).isEqualTo(0);
  }

  @Test
  void anArgumentThatIsPassedOnIsNotMovedBack() {
    assertThat(allocate("MOVE x A;MOVE A x;USE A;CLOBBER_A;MOVE A x;USE A"))
        .isEqualTo("MOVE B A;USE A;CLOBBER_A;MOVE A B;USE A");
  }

  @Test
  void aConstantIsMadeAgainInsteadOfSpilled() {
    assertThat(allocate(twoWords, "CONSTANT x 7;CALL;USE x")).isEqualTo("CALL;CONSTANT A 7;USE A");
  }

  @Test
  void tooManyLiveValuesAreRefusedIfNothingSpills() {
    assertThat(
            assertThrows(
                    IrException.class,
                    () -> allocate(twoWords, "DEFINE x;DEFINE y;DEFINE z;USE x;USE y"))
                .reason())
        .isEqualTo("'f' has more values live at once than the 2 registers of WORD hold");
  }

  @Test
  void anInstructionThatCannotBeSatisfiedIsNamed() {
    assertThat(
            assertThrows(
                    IrException.class,
                    () -> allocate(twoWords.spillingWith(stack), "DEFINE p;EARLY_STEP x p"))
                .reason())
        .isEqualTo(
            "'f' has an instruction, EARLY_STEP, for which none of the 2 registers of WORD can be freed");
  }
}
