package dev.jtblgen.codegen.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClass;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import dev.jtblgen.mc.register.SubRegisterIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A target's registers as storage. A register is a sequence of cells, its smallest parts, which
 * LLVM calls register units. A value has one lane for each cell. Immutable.
 */
public final class RegisterFile {
  /**
   * A run of the lanes of a class.
   *
   * @param holders the numbers of the members that have a register for the run; read-only
   */
  public record Span(int first, int count, BitSet holders) {}

  private record PartOf(RegisterClass registerClass, SubRegisterIndex index) {}

  private static final int MOST_LEVELS = 8;

  private final RegisterInfo info;
  private final List<Register> registers = new ArrayList<>();
  private final Map<Register, Integer> numbers = new HashMap<>();
  private final Map<Register, Integer> bits = new HashMap<>();
  private final Map<Register, List<Integer>> cells = new HashMap<>();
  private final Map<List<Integer>, Register> byCells = new HashMap<>();

  /** For each cell, itself and those that are declared to overlap it. */
  private final List<List<Integer>> overlaps = new ArrayList<>();

  private final List<List<Register>> owners = new ArrayList<>();
  private final BitSet allocatableCells = new BitSet();
  private final Map<RegisterClass, Span> wholes = new HashMap<>();
  private final Map<PartOf, Optional<Span>> parts = new ConcurrentHashMap<>();

  public RegisterFile(RegisterInfo info) {
    this.info = info;
    for (RegisterClassDescriptor each : info.classes()) {
      each.members().forEach(member -> bits.merge(member, each.bits(), Math::max));
    }
    for (RegisterDescriptor each : info.registers()) {
      numbers.put(each.register(), registers.size());
      registers.add(each.register());
    }
    divideEvenly();
    for (RegisterDescriptor each : info.registers()) {
      each.declaredAliases().forEach(alias -> overlap(each.register(), alias));
    }
    info.classes().forEach(this::addClass);
  }

  /**
   * Gives the members of a class equally many cells, so that a lane means the same bits in each,
   * even if only some have a named byte. Each round settles one more level of parts.
   */
  private void divideEvenly() {
    Map<Register, Integer> least = new HashMap<>();
    registers.forEach(each -> divide(each, least));
    for (int round = 0; round < MOST_LEVELS && raiseToClasses(least); round++) {
      cells.clear();
      byCells.clear();
      overlaps.clear();
      owners.clear();
      registers.forEach(each -> divide(each, least));
    }
  }

  /** Returns whether some register has too few cells. Its parts get theirs first. */
  private boolean raiseToClasses(Map<Register, Integer> least) {
    Map<Register, Integer> wanted = new HashMap<>();
    for (RegisterClassDescriptor each : info.classes()) {
      IntSummaryStatistics counts =
          each.members().stream().mapToInt(member -> cells(member).size()).summaryStatistics();
      // A class that has both a register and a part of it cannot have members of equal size.
      if (counts.getMin() < counts.getMax()
          && each.members().stream().flatMap(member -> cells(member).stream()).distinct().count()
              == counts.getSum()) {
        each.members().stream()
            .filter(member -> cells(member).size() < counts.getMax())
            .forEach(member -> wanted.merge(member, counts.getMax(), Math::max));
      }
    }
    wanted.forEach(
        (register, count) -> {
          if (Collections.disjoint(
              info.describe(register).subRegisters().values(), wanted.keySet())) {
            least.put(register, count);
          }
        });
    return !wanted.isEmpty();
  }

  private List<Integer> divide(Register register, Map<Register, Integer> least) {
    List<Integer> known = cells.get(register);
    if (known != null) {
      return known;
    }
    Collection<Register> direct = info.describe(register).subRegisters().values();
    Set<Integer> found = new LinkedHashSet<>();
    int covered = 0;
    for (Register part : direct) {
      found.addAll(divide(part, least));
      covered += bits.getOrDefault(part, 0);
    }
    // What the parts leave over is a cell that has no name.
    boolean hasRest = direct.size() < 2 || bits.merge(register, covered, Math::max) > covered;
    int count = Math.max(found.size() + (hasRest ? 1 : 0), least.getOrDefault(register, 0));
    while (found.size() < count) {
      found.add(overlaps.size());
      overlaps.add(new ArrayList<>(List.of(overlaps.size())));
      owners.add(new ArrayList<>());
    }
    List<Integer> row = List.copyOf(found);
    cells.put(register, row);
    byCells.putIfAbsent(row, register);
    row.forEach(cell -> owners.get(cell).add(register));
    return row;
  }

  private void overlap(Register first, Register second) {
    for (int one : cells(first)) {
      for (int other : cells(second)) {
        if (!overlaps.get(one).contains(other)) {
          overlaps.get(one).add(other);
          overlaps.get(other).add(one);
        }
      }
    }
  }

  private void addClass(RegisterClassDescriptor added) {
    BitSet members = new BitSet();
    int lanes = 1;
    for (Register member : added.members()) {
      members.set(number(member));
      lanes = Math.max(lanes, cells(member).size());
      if (added.isAllocatable()) {
        cells(member).forEach(cell -> overlapping(cell).forEach(allocatableCells::set));
      }
    }
    wholes.put(added.registerClass(), new Span(0, lanes, members));
  }

  public RegisterInfo info() {
    return info;
  }

  public int number(Register register) {
    return requireNonNull(numbers.get(register));
  }

  public Register register(int number) {
    return registers.get(number);
  }

  public int cellCount() {
    return overlaps.size();
  }

  public List<Integer> cells(Register register) {
    return requireNonNull(cells.get(register));
  }

  /** The cells that change when this one is written, itself included. */
  public List<Integer> overlapping(int cell) {
    return overlaps.get(cell);
  }

  /** The registers that a cell belongs to. */
  public List<Register> owners(int cell) {
    return owners.get(cell);
  }

  /** Whether an allocatable register overlaps this cell. */
  public boolean isAllocatable(int cell) {
    return allocatableCells.get(cell);
  }

  /** The part of {@code register} that holds a run of its {@code lanes} lanes, if it has a name. */
  public @Nullable Register slice(Register register, int lanes, int first, int count) {
    if (count == lanes) {
      return register;
    }
    List<Integer> row = cells(register);
    return row.size() == lanes ? byCells.get(row.subList(first, first + count)) : null;
  }

  public Span whole(RegisterClass registerClass) {
    return requireNonNull(wholes.get(registerClass));
  }

  /** The lanes that an index names, unless no member of the class has them as one run. */
  public Optional<Span> part(RegisterClass registerClass, SubRegisterIndex index) {
    return parts.computeIfAbsent(new PartOf(registerClass, index), this::find);
  }

  private Optional<Span> find(PartOf key) {
    int lanes = whole(key.registerClass()).count();
    Span span = null;
    for (Register member : info.describe(key.registerClass()).members()) {
      Register part = info.subRegister(member, key.index()).orElse(null);
      if (cells(member).size() != lanes) {
        return Optional.empty();
      }
      int first = part == null ? -1 : Collections.indexOfSubList(cells(member), cells(part));
      if (part != null && first >= 0) {
        span = span == null ? new Span(first, cells(part).size(), new BitSet()) : span;
        span.holders()
            .set(number(member), part.equals(slice(member, lanes, span.first(), span.count())));
      }
    }
    return Optional.ofNullable(span);
  }

  /** The lanes of a virtual register, or of a part of one. */
  public Span spanOf(MachineOperand operand) {
    return operand instanceof MachineOperand.Part part
        ? part(part.whole().registerClass(), part.index()).orElseThrow()
        : whole(((MachineOperand.VirtualRegister) operand).registerClass());
  }

  /** The registers that may come to stand for a virtual register, or for a part of one. */
  public List<Register> choicesFor(MachineOperand operand) {
    Span span = spanOf(operand);
    int lanes =
        operand instanceof MachineOperand.Part part ? spanOf(part.whole()).count() : span.count();
    return span.holders().stream()
        .mapToObj(each -> requireNonNull(slice(register(each), lanes, span.first(), span.count())))
        .toList();
  }
}
