package dev.jtblgen.verify.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Behaviours;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.BitValue;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The compiled behaviours of a machine, reached by the names that the model uses. Thread-safe. */
public final class Processor {
  private final TargetTables tables;
  private final Behaviours behaviours;
  private final Map<String, Opcode> opcodes = new HashMap<>();
  private final Map<String, Register> registers = new HashMap<>();
  private final Map<Cell, BitValue> usedBits = new HashMap<>();
  private final Map<String, Set<Cell>> cells = new ConcurrentHashMap<>();

  public Processor(TargetTables tables, Behaviours behaviours) {
    this.tables = tables;
    this.behaviours = behaviours;
    tables
        .instructions()
        .instructions()
        .forEach(it -> opcodes.put(it.opcode().name(), it.opcode()));
    tables
        .registers()
        .registers()
        .forEach(it -> registers.put(it.register().name(), it.register()));
    registers.keySet().stream().filter(name -> !isProgramCounter(name)).forEach(this::noteUsedBits);
  }

  private void noteUsedBits(String name) {
    Term ones = new Term.Constant(BitValue.of(ValueType.integer(width(name)), -1));
    for (Effect effect : behaviours.write(register(name), ones)) {
      if (effect instanceof Effect.Write write
          && write.cell().name().equals(name)
          && write.value() instanceof Term.Constant set) {
        usedBits.put(write.cell(), set.value());
      }
    }
  }

  /** The bits that a cell may have set. Those of a register's parts are kept in other cells. */
  BitValue usedBits(Cell cell) {
    return usedBits.getOrDefault(cell, BitValue.of(cell.type(), -1));
  }

  public Behaviours behaviours() {
    return behaviours;
  }

  Opcode opcode(String name) {
    return requireNonNull(opcodes.get(name), name);
  }

  Register register(String name) {
    return requireNonNull(registers.get(name), name);
  }

  int width(String register) {
    return behaviours.read(register(register)).type().bits();
  }

  String part(String whole, String index) {
    return tables.registers().describe(register(whole)).subRegisters().entrySet().stream()
        .filter(part -> part.getKey().name().equals(index))
        .map(part -> part.getValue().name())
        .findFirst()
        .orElseThrow();
  }

  boolean isProgramCounter(String register) {
    return behaviours.programCounter().filter(it -> it.name().equals(register)).isPresent();
  }

  /** Where some registers are kept. A register that is a constant is kept nowhere. */
  Set<Cell> cellsOf(Collection<String> some) {
    Set<Cell> all = new HashSet<>();
    some.forEach(register -> all.addAll(cellsOf(register)));
    return all;
  }

  private Set<Cell> cellsOf(String register) {
    return cells.computeIfAbsent(
        register,
        name ->
            isProgramCounter(name)
                ? Set.of()
                : addCells(behaviours.read(register(name)), new HashSet<>()));
  }

  boolean overlap(String first, String second) {
    return first.equals(second) || !Collections.disjoint(cellsOf(first), cellsOf(second));
  }

  private static Set<Cell> addCells(Term term, Set<Cell> found) {
    if (term instanceof Term.Read read) {
      found.add(read.cell());
    } else if (term instanceof Term.Apply apply) {
      apply.operands().forEach(operand -> addCells(operand, found));
    }
    return found;
  }
}
