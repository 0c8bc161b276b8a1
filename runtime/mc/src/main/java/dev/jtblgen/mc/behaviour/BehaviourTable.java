package dev.jtblgen.mc.behaviour;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.InstructionInfo;
import dev.jtblgen.mc.register.RegisterInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The generated rows that say what a target's instructions do. Immutable.
 *
 * <p>A row is a list of steps in the notation of {@code Behaviour.td}, with every fragment expanded
 * and every type decided. It is parsed when it is first needed.
 *
 * <ul>
 *   <li>{@code 5:i32} is a number, {@code $rs:i32} an operand, {@code %sum} a temporary that {@code
 *       let} has set, and any other word a register.
 *   <li>{@code (zext:i64 x)} is an operation. With no type, it has that of its last operand.
 *   <li>{@code (bits:i4 x offset)} is a part of a value or a place; {@code (then steps... value)} a
 *       value that needs steps; {@code (means name value)} the use of a meaning, which sees {@code
 *       %value}; and {@code (as OPCODE operands...)} what another instruction does.
 * </ul>
 */
public final class BehaviourTable {
  record Part(String register, int offset) {}

  record Cost(int cycles, int ifTaken) {}

  record Mapping(int space, long address, List<String> registers) {}

  final ValueType addressType;
  final ValueType pointerType;
  final boolean isBigEndian;
  final Map<String, Integer> widths;
  final Map<String, List<Part>> parts;
  final Map<String, Long> constants;
  final String programCounter;
  final long counterAhead;
  final List<Mapping> mappings;
  final List<String> widenedClasses;
  final Map<String, String> meanings;
  final Map<String, List<String>> rows;
  final Map<String, String> reasons;
  final Map<String, Cost> costs;

  private BehaviourTable(Builder from) {
    addressType = from.addressType;
    pointerType = from.pointerType;
    isBigEndian = from.isBigEndian;
    widths = Map.copyOf(from.widths);
    parts = Map.copyOf(from.parts);
    constants = Map.copyOf(from.constants);
    programCounter = from.programCounter;
    counterAhead = from.counterAhead;
    mappings = List.copyOf(from.mappings);
    widenedClasses = List.copyOf(from.widenedClasses);
    meanings = Map.copyOf(from.meanings);
    rows = Map.copyOf(from.rows);
    reasons = Map.copyOf(from.reasons);
    costs = Map.copyOf(from.costs);
  }

  /** The behaviours, for the tables that were generated with this one. */
  public Behaviours bind(RegisterInfo registers, InstructionInfo instructions) {
    return new BoundTable(this, registers, instructions);
  }

  /**
   * For generated code. Records are given by their names, and a list of names is separated by
   * spaces.
   */
  public static final class Builder {
    private ValueType addressType = ValueType.I32;
    private ValueType pointerType = ValueType.I32;
    private boolean isBigEndian;
    private final Map<String, Integer> widths = new HashMap<>();
    private final Map<String, List<Part>> parts = new HashMap<>();
    private final Map<String, Long> constants = new HashMap<>();
    private String programCounter = "";
    private long counterAhead;
    private final List<Mapping> mappings = new ArrayList<>();
    private final List<String> widenedClasses = new ArrayList<>();
    private final Map<String, String> meanings = new HashMap<>();
    private final Map<String, List<String>> rows = new HashMap<>();
    private final Map<String, String> reasons = new HashMap<>();
    private final Map<String, Cost> costs = new HashMap<>();

    /** Starts an empty table. */
    public Builder() {}

    /** The bits in an address of code and in one of data, and the byte order. */
    public void memory(int codeBits, int dataBits, boolean bigEndian) {
      addressType = ValueType.integer(codeBits);
      pointerType = ValueType.integer(dataBits);
      isBigEndian = bigEndian;
    }

    /** The width of some registers. */
    public void registers(int bits, String names) {
      for (String name : words(names)) {
        widths.put(name, bits);
      }
    }

    /** The registers that lie directly in {@code whole}, each as {@code NAME@offset}. */
    public void parts(String whole, String places) {
      List<Part> own = new ArrayList<>();
      for (String place : words(places)) {
        int at = place.indexOf('@');
        own.add(new Part(place.substring(0, at), Integer.parseInt(place.substring(at + 1))));
      }
      parts.put(whole, List.copyOf(own));
    }

    /** A register that ignores what is written to it. */
    public void constant(String register, long value) {
      constants.put(register, value);
    }

    /** The register that reads as the instruction's address plus {@code ahead}. */
    public void programCounter(String register, long ahead) {
      programCounter = register;
      counterAhead = ahead;
    }

    /** Registers that lie one after another in memory. */
    public void inMemory(int space, long address, String registers) {
      mappings.add(new Mapping(space, address, words(registers)));
    }

    /** A class that keeps narrow floats in its widest format. */
    public void widensFloats(String registerClass) {
      widenedClasses.add(registerClass);
    }

    /** What a case or an enumeration means. */
    public void meaning(String name, String value) {
      meanings.put(name, value);
    }

    /** The steps that an instruction states. */
    public void does(String opcode, String... steps) {
      rows.put(opcode, List.of(steps));
    }

    /** As {@link #does}, for steps that were derived from the instruction's own pattern. */
    public void matches(String opcode, String... steps) {
      does(opcode, steps);
    }

    /** Why an instruction's pattern is not its behaviour. */
    public void unknown(String opcode, String reason) {
      reasons.put(opcode, reason);
    }

    /** A cost other than 1. */
    public void cycles(String opcode, int cycles, int ifTaken) {
      costs.put(opcode, new Cost(cycles, ifTaken));
    }

    /** The table. */
    public BehaviourTable build() {
      return new BehaviourTable(this);
    }

    private static List<String> words(String text) {
      return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }
  }
}
