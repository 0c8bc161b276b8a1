package dev.jtblgen.mc.debug;

import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.register.RegisterClassDescriptor;
import dev.jtblgen.mc.register.RegisterDescriptor;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * The numbers that DWARF gives to registers. A register has its {@code DwarfRegNum}. Otherwise a
 * general register has its encoding, as in most ABIs, and the stack pointer, the link register and
 * the other classes follow. Immutable.
 */
public final class DwarfRegisters {
  /** A class with fewer registers than this holds the stack pointer apart from the general ones. */
  private static final int FEWEST_GENERAL = 4;

  private static final int MOST_ENCODING = 255;

  private final RegisterInfo registers;
  private final Map<Register, Integer> numbers = new HashMap<>();
  private final NavigableMap<Integer, Register> byNumber = new TreeMap<>();
  private final int returnColumn;

  /** Numbers the registers of a machine. */
  public DwarfRegisters(RegisterInfo registers, CallFrames frames) {
    this.registers = registers;
    for (RegisterDescriptor each : registers.registers()) {
      if (!each.dwarfNumbers().isEmpty() && each.dwarfNumbers().get(0) >= 0) {
        put(each.register(), each.dwarfNumbers().get(0));
      }
    }
    List<List<Register>> classes = new ArrayList<>();
    registers.classes().stream().map(RegisterClassDescriptor::members).forEach(classes::add);
    classes.sort(
        Comparator.<List<Register>, Boolean>comparing(
                it -> !it.contains(frames.stackPointer()) || it.size() < FEWEST_GENERAL)
            .thenComparing(it -> -it.size()));
    number(classes.get(0), true);
    // Unwinding needs these two registers, and a debugger's substitute architecture has only low
    // numbers.
    number(List.of(frames.stackPointer()), false);
    number(frames.linkRegister().stream().toList(), false);
    classes.forEach(members -> number(members, false));
    registers.registers().forEach(each -> number(List.of(each.register()), false));
    returnColumn =
        frames.returnColumn().orElse(frames.linkRegister().map(this::of).orElse(nextNumber()));
  }

  private void put(Register register, int number) {
    numbers.put(register, number);
    byNumber.putIfAbsent(number, register);
  }

  private int nextNumber() {
    return byNumber.isEmpty() ? 0 : byNumber.lastKey() + 1;
  }

  /** Of registers that overlap, only the first to come gets a number. */
  private void number(List<Register> members, boolean isGeneral) {
    List<Register> left = members.stream().filter(it -> find(it).isEmpty()).toList();
    long encodings =
        left.stream()
            .mapToLong(it -> registers.describe(it).encoding())
            .filter(it -> it >= 0 && it <= MOST_ENCODING)
            .distinct()
            .count();
    boolean goesByEncoding = encodings == left.size() && encodings > 1;
    boolean startsAtZero =
        goesByEncoding
            && isGeneral
            && left.stream().noneMatch(it -> byNumber.containsKey(encodingOf(it)));
    int first = startsAtZero ? 0 : nextNumber();
    for (Register each : left) {
      if (find(each).isEmpty()) {
        put(each, goesByEncoding ? first + encodingOf(each) : nextNumber());
      }
    }
  }

  private int encodingOf(Register register) {
    return (int) registers.describe(register).encoding();
  }

  private OptionalInt find(Register register) {
    Integer own = numbers.get(register);
    return own != null
        ? OptionalInt.of(own)
        : registers.aliases(register).stream()
            .filter(numbers::containsKey)
            .mapToInt(it -> numbers.getOrDefault(it, 0))
            .min();
  }

  /**
   * A register's DWARF number. A register without one takes the lowest number among the registers
   * that overlap it.
   */
  public int of(Register register) {
    return find(register).orElseThrow();
  }

  /** Whether a register has a number of its own. */
  public boolean isNumbered(Register register) {
    return numbers.containsKey(register);
  }

  /** The register that has a number. */
  public Optional<Register> register(long number) {
    return Optional.ofNullable(number == (int) number ? byNumber.get((int) number) : null);
  }

  /** The column of the return address in call frame information. */
  public int returnColumn() {
    return returnColumn;
  }
}
