package dev.jtblgen.iss;

import static com.google.common.truth.Truth.assertThat;
import static dev.jtblgen.iss.InventedMachine.SIZE;
import static java.util.stream.Collectors.toMap;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.select.BitValue;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random programs on random machines stop where {@link Reference} does, with the same registers,
 * memory and counts. They have calls, skips, delay slots, faults and code that changes itself.
 */
final class RandomEffectsTest {
  private static final int STEPS = 12_000;

  static IntStream seeds() {
    // The last has a skip in a delay slot.
    return IntStream.concat(
        IntStream.range(0, Integer.getInteger("jtblgen.seeds", 24)), IntStream.of(93));
  }

  /** One memory, or several in two spaces, whose ends need not be those of pages. */
  private static List<MemoryRegion> regions(Random random, ValueType pointer) {
    long origin =
        pointer.bits() == 16 ? 0x1000 : 0x1000 + (1L << random.nextInt(14, pointer.bits() - 1));
    MemoryRegion code =
        new MemoryRegion("code", 0, origin, random.nextInt(4) == 0 ? 0x1000 : 0x3000, true, origin);
    return random.nextBoolean()
        ? List.of(code)
        : List.of(
            code,
            new MemoryRegion(
                "ram", 0, origin + 0x4000, 0x1000 + 8 * random.nextInt(2), true, origin + 0x4000),
            new MemoryRegion("other", 1, 0x100, 0x100, true, 0x100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theSimulationAgreesWithTheReference(int seed) {
    Random random = new Random(seed * 7919L);
    ValueType pointer = List.of(ValueType.I16, ValueType.I32, ValueType.I64).get(seed % 3);
    List<MemoryRegion> regions = regions(random, pointer);
    List<Cell> cells = RandomEffects.cells(pointer);
    Map<Long, List<Effect>> known = new HashMap<>();
    InventedMachine.Rows rows =
        (row, address) ->
            known.computeIfAbsent(
                address * 256 + row,
                key ->
                    new RandomEffects(new Random(key * 1_000_003 + seed), pointer, regions)
                        .at(address));
    Reference reference = new Reference(cells);
    reference.isBigEndian = seed % 2 == 0;
    reference.regions.addAll(regions);
    reference.pc = regions.get(0).origin();
    boolean hasProfile = random.nextBoolean();
    SimulationBuilder builder =
        new InventedMachine(cells, pointer, reference.isBigEndian, rows)
            .builder(regions)
            .translateAfter(random.nextInt(8));
    Simulation simulation =
        (hasProfile ? builder.profile() : builder).load(program(random, reference));
    for (Cell cell : cells.subList(0, 14)) {
      reference.cells[cell.number()] = BitValue.of(cell.type(), random.nextLong());
    }
    cells.forEach(
        it -> simulation.setBits(simulation.register(it.name()), reference.cells[it.number()]));
    while (reference.instructions < STEPS) {
      runBoth(simulation, reference, rows, random.nextInt(5000), cells);
    }
    for (MemoryRegion region : regions) {
      byte[] expected = new byte[(int) region.size()];
      for (int at = 0; at < expected.length; at++) {
        expected[at] = (byte) reference.peek(region.space(), region.origin() + at);
      }
      assertThat(simulation.read(region.space(), region.origin(), expected.length))
          .isEqualTo(expected);
    }
    if (hasProfile) {
      assertThat(
              simulation.profile().entries().stream()
                  .collect(toMap(Profile.Entry::address, Profile.Entry::cycles, Long::sum)))
          .isEqualTo(reference.cyclesByAddress);
    }
  }

  private static Executable program(Random random, Reference reference) {
    ByteArrayOutputStream image = new ByteArrayOutputStream();
    for (int index = 0; index < RandomEffects.LENGTH + 4; index++) {
      boolean isDelayed = index < RandomEffects.LENGTH && random.nextInt(4) == 0;
      image.writeBytes(
          InventedMachine.instruction(
              isDelayed ? InventedMachine.DELAYED : InventedMachine.ROW, 0));
    }
    byte[] bytes = image.toByteArray();
    for (int at = 0; at < bytes.length; at++) {
      reference.poke(0, reference.pc + at, bytes[at]);
    }
    return Executable.flat("random", bytes, reference.pc);
  }

  /** After a fault, both go on with the next instruction. */
  private static void runBoth(
      Simulation simulation,
      Reference reference,
      InventedMachine.Rows rows,
      int limit,
      List<Cell> cells) {
    Optional<Stop.Fault> fault = Optional.empty();
    for (int step = 0; step < limit && fault.isEmpty(); step++) {
      fault = reference.step(rows);
    }
    assertThat(simulation.run(limit))
        .isEqualTo(fault.isPresent() ? fault.get() : new Stop.LimitReached());
    assertThat(List.of(simulation.pc(), simulation.instructions(), simulation.cycles()))
        .isEqualTo(List.of(reference.pc, reference.instructions, reference.cycles));
    assertThat(
            cells.stream().map(it -> simulation.getBits(simulation.register(it.name()))).toList())
        .isEqualTo(List.of(reference.cells));
    if (fault.isPresent()) {
      reference.pc += SIZE;
      reference.afterSlot = null;
      simulation.setPc(reference.pc);
    }
  }
}
