package dev.jtblgen.iss;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.board.MemoryRegion;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.registry.DescribedTarget;
import dev.jtblgen.mc.registry.TargetTables;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The encodings of Probe.td with any cells, pointers, byte order and effects. Each instruction is a
 * {@code row} or a {@code delayed}, whose operand chooses the effects.
 *
 * @param cells the first sixteen are R0 to R15
 */
record InventedMachine(List<Cell> cells, ValueType pointer, boolean isBigEndian, Rows rows) {
  static final int ROW = 8;
  static final int DELAYED = 9;
  static final int SIZE = 4;
  static final int ROW_CYCLES = 2;
  static final int DELAYED_CYCLES = 1;
  static final int TAKEN_CYCLES = 5;

  interface Rows {
    List<Effect> effects(int row, long address);
  }

  static byte[] instruction(int opcode, int row) {
    return ByteBuffer.allocate(SIZE).putInt(opcode << 24 | row).array();
  }

  SimulationBuilder builder(List<MemoryRegion> regions) {
    TargetTables real = Probe.TARGET.tables("", "");
    Optional<Behaviours> behaviours = Optional.of(behaviours(real.behaviours().orElseThrow()));
    TargetTables tables = amend(TargetTables.class, real, Map.of("behaviours", it -> behaviours));
    MachineDescription usual = Probe.TARGET.machine("", "").orElseThrow();
    var machine =
        new MachineDescription.Builder(
            pointer, usual.stackPointer(), usual.arguments(), usual.results());
    machine.dataLayout(isBigEndian ? "E" : "e");
    DescribedTarget target =
        amend(
            DescribedTarget.class,
            Probe.TARGET,
            Map.of("tables", it -> tables, "machine", it -> Optional.of(machine.build())));
    return Simulation.builder(target).board(real.board().orElseThrow().withRegions(regions));
  }

  private Behaviours behaviours(Behaviours real) {
    return amend(
        Behaviours.class,
        real,
        Map.of(
            "cells", it -> cells,
            "addressType", it -> pointer,
            "mapped", it -> List.of(),
            "read", it -> new Term.Read(cell(it[0])),
            "write", it -> List.of(new Effect.Write(cell(it[0]), (Term) it[1])),
            "cycles", it -> ((Opcode) it[0]).name().equals("ROW") ? ROW_CYCLES : DELAYED_CYCLES,
            "cyclesIfTaken", it -> TAKEN_CYCLES,
            "of", it -> Optional.of(rows.effects(row(it[0]), (Long) it[1]))));
  }

  private static int row(Object instruction) {
    return (int) ((MachineInstruction) instruction).immediate(0);
  }

  private Cell cell(Object register) {
    return cells.get(Integer.parseInt(((Register) register).name().substring(1)));
  }

  private static <T> T amend(Class<T> type, T real, Map<String, Function<Object[], Object>> own) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Function<Object[], Object> answer = own.get(method.getName());
              return answer == null ? method.invoke(real, arguments) : answer.apply(arguments);
            }));
  }
}
