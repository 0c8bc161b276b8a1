package dev.jtblgen.iss;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.iss.Probe.RAM;
import static dev.jtblgen.iss.Probe.ROM;
import static dev.jtblgen.iss.Terms.constant;
import static dev.jtblgen.mc.ValueType.I32;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.jtblgen.iss.internal.code.InstructionSet;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.board.Board;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.board.StartUp;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Relocation;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the API promises, also once the code in question has been translated. */
final class SimulationTest {
  /** Stores r1 at each even address from RAM on, through a call, while r1 counts down. */
  private static final String FILL =
      "add r1, r0, 5000; add r2, r0, 0x1000; loop: call put; add r1, r1, -1; bnz r1, loop; halt;"
          + "put: st r1, r2, 0; add r2, r2, 2; ret";

  private static final long PUT = ROM + 24;

  private static long get(Simulation simulation, String register) {
    return simulation.get(simulation.register(register));
  }

  @Test
  void instructionsAndCyclesAreCounted() {
    Simulation simulation = Probe.builder().profile().load(Probe.assemble(ROM, FILL));
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
    assertThat(simulation.instructions()).isEqualTo(3 + 6 * 5000);
    assertThat(simulation.cycles()).isEqualTo(3 + 6 * 5000 + 2 * 4999);
    assertThat(simulation.profile().byOpcode().get(0))
        .isEqualTo(new Profile.Total("BNZ", 5000, 3 * 4999 + 1));
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
    assertThat(simulation.instructions()).isEqualTo(3 + 6 * 5000);
  }

  @Test
  void theHookThatSkipsUnknownBytesDoesNotGiveTheUnitOfInstructions() throws Exception {
    TargetTables plain = Probe.TARGET.tables("", "");
    Constructor<?> constructor = plain.getClass().getConstructors()[0];
    Class<?> hooksType = constructor.getParameterTypes()[1];
    Object hooks =
        Proxy.newProxyInstance(
            hooksType.getClassLoader(),
            new Class<?>[] {hooksType},
            (proxy, method, arguments) ->
                method.getName().equals("bytesToSkip")
                    ? (Object) (int) ((byte[]) arguments[0])[(int) arguments[1]]
                    : InvocationHandler.invokeDefault(proxy, method, arguments));
    var hooked = (TargetTables) constructor.newInstance(plain.subtarget(), hooks);

    assertThat(new InstructionSet(Probe.TARGET, hooked, false).unit()).isEqualTo(4);
  }

  @Test
  void aLimitIsExactAfterManySlices() {
    Simulation simulation = Probe.inRom("loop: call f; jump loop; f: add r1, r1, 1; ret");
    assertThat(simulation.run(3_000_002)).isEqualTo(new Stop.LimitReached());
    assertThat(simulation.instructions()).isEqualTo(3_000_002);
    assertThat(get(simulation, "r1")).isEqualTo(750_001 % 65536);
    assertThat(simulation.pc()).isEqualTo(ROM + 12);
  }

  @Test
  void recursionMayBeDeeperThanTheJvmAllows() {
    Simulation simulation =
        Probe.inRom(
            "add r3, r0, 20; again: add r1, r0, 12000; call f; add r3, r3, -1; bnz r3, again; halt;"
                + "f: add r15, r15, -2; st r14, r15, 0; add r1, r1, -1; bnz r1, deeper; jump out;"
                + "deeper: call f; out: add r2, r2, 1; ld r14, r15, 0; add r15, r15, 2; ret");
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
    assertThat(get(simulation, "r2")).isEqualTo(20 * 12000 % 65536);
    assertThat(simulation.instructions()).isEqualTo(2 + 20 * (4 + 9 * 12000));
  }

  @Test
  void aBreakpointStopsTranslatedCode() {
    Simulation simulation = Probe.inRom(FILL);
    simulation.run(2 + 6 * 1000);
    simulation.addBreakpoint(PUT + 4);
    for (int left = 4000; left > 3990; left--) {
      assertThat(simulation.run()).isEqualTo(new Stop.AtBreakpoint());
      assertThat(List.of(simulation.pc(), get(simulation, "r1")))
          .containsExactly(PUT + 4, (long) left);
    }
    simulation.removeBreakpoint(PUT + 4);
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
  }

  @Test
  void aWatchpointStopsAfterTheAccess() {
    Simulation simulation = Probe.inRom(FILL);
    simulation.run(6000);
    Watchpoint point = new Watchpoint(0, RAM + 8001, 1, false, true);
    simulation.addWatchpoint(point);
    assertThat(simulation.run()).isEqualTo(new Stop.AtWatchpoint(point, RAM + 8000, true));
    assertThat(simulation.pc()).isEqualTo(PUT + 4);
    assertThat(simulation.read(0, RAM + 8000, 2)).isEqualTo(new byte[] {1000 >> 8, (byte) 1000});
  }

  @Test
  void aDeviceSeesEachAccessOnceWithExactCounts() {
    Simulation simulation =
        Probe.inRom(
            "add r1, r0, 3000; loop: ld r2, r0, 0x2002; st r2, r0, 0x2000;"
                + "add r1, r1, -1; bnz r1, loop; halt");
    simulation.run(1 + 4 * 1000);
    List<Long> written = new ArrayList<>();
    simulation.attach(
        0x2000,
        4,
        new Device() {
          @Override
          public long read(long offset, int size) {
            return 0x70000 + simulation.instructions() + offset + size;
          }

          @Override
          public void write(long offset, int size, long value) {
            written.add(value);
          }
        });
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
    assertThat(written).hasSize(2000);
    for (int round = 0; round < written.size(); round++) {
      assertThat(written.get(round)).isEqualTo(1 + 4 * (1000 + round) + 2 + 2);
    }
  }

  @Test
  void anotherThreadInterruptsALoop() throws InterruptedException {
    Simulation simulation = Probe.inRom("loop: jump loop");
    simulation.run(100_000);
    Thread other = new Thread(simulation::interrupt);
    other.start();
    assertThat(simulation.run()).isEqualTo(new Stop.Interrupted());
    other.join();
    assertThat(simulation.step()).isEqualTo(new Stop.LimitReached());
  }

  @Test
  void aStoreToTranslatedCodeIsSeen() {
    Executable program =
        Probe.assemble(
            RAM,
            "add r3, r0, 20; outer: add r1, r0, 500; inner: call f; add r1, r1, -1; bnz r1, inner;"
                + "st r3, r0, f + 2; add r3, r3, -1; bnz r3, outer; halt; f: add r2, r2, 0; ret");
    Simulation simulation = Probe.builder().load(program);
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(0));
    assertThat(get(simulation, "r2")).isEqualTo(500 * (20 * 21 / 2 - 1) % 65536);
  }

  @Test
  void portsCarryInputOutputAndTheStatus() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Simulation simulation =
        Probe.builder()
            .input(new ByteArrayInputStream("HAL".getBytes(UTF_8)))
            .output(output)
            .load(
                Probe.assemble(
                    ROM,
                    "loop: ld r1, r0, 0xF3; bnz r1, end; ld r1, r0, 0xF1; add r1, r1, 1;"
                        + "sb r1, r0, 0xF0; jump loop; end: add r1, r0, 42; sb r1, r0, 0xF2"));
    assertThat(simulation.run()).isEqualTo(new Stop.Exited(42));
    assertThat(output.toString(UTF_8)).isEqualTo("IBM");
  }

  @Test
  void registersHaveAddresses() {
    Simulation simulation =
        Probe.inRom("add r1, r0, 0x21; add r2, r0, 0x1234; st r2, r1, 0; ld r3, r1, 1; halt");
    simulation.write(0, 0x23, new byte[] {0x56});
    simulation.run();
    assertThat(List.of(get(simulation, "r8"), get(simulation, "r9"), get(simulation, "r3")))
        .isEqualTo(List.of(0x12L, 0x3456L, 0x3456L));
    assertThat(simulation.read(0, 0x21, 2)).isEqualTo(new byte[] {0x12, 0x34});
    assertThrows(IndexOutOfBoundsException.class, () -> simulation.read(0, 0x22, 4));
  }

  @Test
  void aFeatureIsAddedUnlessTheUserHasChosen() {
    Executable program = Probe.assemble(ROM, "add r1, r0, 6; mul r1, r1, 7; sb r1, r0, 0xF2");
    assertThat(Probe.builder().load(program).run()).isEqualTo(new Stop.Exited(42));
    assertThat(Probe.builder().processor("generic").load(program).run())
        .isEqualTo(new Stop.UnknownInstruction("05 11 00 07", Optional.of("mul")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nop; ld r1, r0, 0x7fff | at 0x104: bad access: a load of 2 bytes from 0x7fff, which has no memory
          sb r1, r0, 0x200       | at 0x100: bad access: a store of 1 byte to 0x200, which is read-only
          l: st r0, r1, 0x1000; add r1, r1, 2; jump l | at 0x100: bad access: a store of 2 bytes to 0x8000
          add r14, r0, 0x9000; ret | at 0x9000: bad access: an instruction is fetched from 0x9000, which has no
          add r14, r0, 0x102; ret  | fetched from 0x102, which is not aligned
          nop                    | at 0x104: unknown instruction 00 00 00 00
          row 7                  | at 0x100: cannot run 'row 7':
          trap                   | at 0x100: the program has trapped
          l: jump l              | at 0x100: the step limit was reached after 100000 instructions
          """)
  void aStopIsDescribed(String statements, String message) {
    Simulation simulation = Probe.inRom(statements);
    assertThat(simulation.describe(simulation.run(100_000))).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nop; l: jump l                     | 2    | at 0x104: the program can never end
          add r1, r0, 1; l: bnz r1, l        | 2    | at 0x104: the program can never end
          add r14, r0, 0x104; ret            | 2    | at 0x104: the program can never end
          add r1, r0, 500; l: add r1, r1, -1; bnz r1, l; m: jump m | 1002 | at 0x10c: the program can never end
          l: bnz r1, l; halt                 | 2    | the program has ended
          l: call l                          | 9000 | the step limit
          l: add r1, r1, 1; jump l           | 9000 | the step limit
          """)
  void onlyAJumpToItselfIsStuck(String statements, long instructions, String message) {
    Simulation simulation = Probe.builder().stopWhenStuck().load(Probe.assemble(ROM, statements));
    assertThat(simulation.describe(simulation.run(9000))).contains(message);
    assertThat(simulation.instructions()).isEqualTo(instructions);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDelayedJumpToItselfIsStuckOnlyIfItsSlotIsIdle(boolean isIdle) {
    List<Cell> cells = RandomEffects.cells(I32);
    Cell cell = cells.get(0);
    Effect jump = new Effect.Jump(constant(I32, RAM));
    List<Effect> slot =
        isIdle ? List.of() : List.of(new Effect.Write(cell, constant(cell.type(), 1)));
    ByteArrayOutputStream image = new ByteArrayOutputStream();
    image.writeBytes(InventedMachine.instruction(InventedMachine.DELAYED, 0));
    image.writeBytes(InventedMachine.instruction(InventedMachine.ROW, 1));
    Simulation simulation =
        new InventedMachine(cells, I32, false, (row, address) -> row == 0 ? List.of(jump) : slot)
            .builder(List.of(new MemoryRegion("ram", 0, RAM, 0x1000, true, RAM)))
            .stopWhenStuck()
            .load(Executable.flat("loop", image.toByteArray(), RAM));
    assertThat(simulation.run(9000)).isEqualTo(isIdle ? new Stop.Stuck() : new Stop.LimitReached());
    assertThat(simulation.instructions()).isEqualTo(isIdle ? 2 : 9000);
    assertThat(simulation.pc()).isEqualTo(RAM);
  }

  /** Where an image starts on a machine whose pointers to code count words of 4 bytes. */
  private static long entry(Optional<Opcode> jump, String statements) {
    TargetTables tables = Probe.TARGET.tables("", "");
    MachineDescription usual = Probe.TARGET.machine("", "").orElseThrow();
    var machine =
        new MachineDescription.Builder(
            usual.pointer(), usual.stackPointer(), usual.arguments(), usual.results());
    machine.dataLayout("E");
    machine.codePointers(new Relocation("word(", ")", false, address -> address >> 2));
    var table = new StartUp.VectorTable(ROM, List.of("fault", "_start"), jump);
    var startUp =
        new StartUp(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(table),
            List.of(),
            List.of());
    Board real = tables.board().orElseThrow();
    Board board =
        new Board(real.regions(), List.of(), 0, Optional.empty(), real.ports(), startUp, List.of());
    ProgramLoader loader =
        new ProgramLoader(Probe.assemble(ROM, statements), machine.build(), board);
    loader.load(List.of());
    return loader.entry(tables.instructions());
  }

  @Test
  void aResetVectorIsAPointerToCode() {
    assertThat(entry(Optional.empty(), ".2byte 0x41, 0x42; trap; halt")).isEqualTo(ROM + 8);
    assertThat(
            assertThrows(ProgramException.class, () -> entry(Optional.empty(), ".2byte 0, 0x99")))
        .hasMessageThat()
        .contains("the reset vector holds 0x99, which points to nothing in the image");
  }

  @Test
  void anImageStartsAtTheJumpToItsStart() {
    TargetTables tables = Probe.TARGET.tables("", "");
    Opcode jump =
        new InstructionSet(Probe.TARGET, tables, false)
            .decode(new byte[] {14, 0, 0, 0})
            .orElseThrow()
            .instruction()
            .opcode();
    assertThat(entry(Optional.of(jump), "jump a; jump b; a: trap; b: halt")).isEqualTo(ROM + 4);
  }

  @Test
  void aTracerHearsWhatChanged() {
    List<String> lines = new ArrayList<>();
    Probe.builder()
        .tracer((address, text, changes, stores) -> lines.add(text + " " + changes + stores))
        .load(Probe.assemble(ROM, "add r1, r0, 7; st r1, r0, 4096; halt"))
        .run();
    assertThat(lines)
        .containsExactly(
            "add r1, r0, 7 " + List.of(new Tracer.Change("r1", 16, 7)) + "[]",
            "st r1, r0, 4096 []" + List.of(new Tracer.Store(0, RAM, 2, 7)),
            "halt [][]")
        .inOrder();
  }
}
