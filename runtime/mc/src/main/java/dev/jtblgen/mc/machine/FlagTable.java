package dev.jtblgen.mc.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.Step;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Condition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a description says with {@code jtblgen/Flags.td}. A set of flags is a {@code long} with one
 * bit for each. Immutable.
 */
public final class FlagTable {
  /** The table of a machine that describes no flags. */
  public static final FlagTable NONE = new Builder().build();

  /**
   * A {@code ConditionCode}.
   *
   * @param value its number in a predicate operand
   * @param flags those that it tests
   */
  public record Code(String name, long value, long flags) {}

  /**
   * A way in which the flags describe two values.
   *
   * @param first for a chained comparison, the name of the one that compares the lowest words
   */
  public record Comparison(String name, Map<Condition, Code> meanings, Optional<String> first) {}

  /**
   * States that an instruction sets the flags as a comparison of its operands, or of constants,
   * would.
   */
  public record Setting(
      Comparison comparison, ValueType type, Step.Source left, Step.Source right) {}

  /**
   * How instructions run on a condition.
   *
   * @param operand the name of the type of the operand that holds the condition
   * @param always the value of that operand in an instruction that has no condition
   * @param limit the most instructions that replace a branch
   */
  public record Predication(String operand, long always, int limit) {}

  private final Map<Register, Long> flags;
  private final List<Comparison> comparisons;
  private final Map<Code, Code> opposites;
  private final Set<Opcode> keeping;
  private final Set<Opcode> restoring;
  private final Map<Opcode, List<Setting>> settings;
  private final Map<Opcode, Opcode> twins;
  private final Optional<Predication> predication;

  private FlagTable(Builder builder) {
    flags = Map.copyOf(builder.flags);
    comparisons = List.copyOf(builder.comparisons.values());
    opposites = Map.copyOf(builder.opposites);
    keeping = Set.copyOf(builder.keeping);
    restoring = Set.copyOf(builder.restoring);
    settings = Map.copyOf(builder.settings);
    twins = Map.copyOf(builder.twins);
    predication = builder.predication;
  }

  /** Whether the machine describes no flags. */
  public boolean isEmpty() {
    return flags.isEmpty();
  }

  /** The flag that a register is, or those that it holds; 0 for any other register. */
  public long flagsOf(Register register) {
    return flags.getOrDefault(register, 0L);
  }

  /** Every comparison, in name order. */
  public List<Comparison> comparisons() {
    return comparisons;
  }

  /** The code that holds exactly when {@code code} does not. */
  public Optional<Code> opposite(Code code) {
    return Optional.ofNullable(opposites.get(code));
  }

  /** Whether the instruction is a {@code KeepsFlags}. */
  public boolean keepsFlags(Opcode opcode) {
    return keeping.contains(opcode);
  }

  /** Whether the instruction is a {@code RestoresFlags}. */
  public boolean restoresFlags(Opcode opcode) {
    return restoring.contains(opcode);
  }

  /** What the instruction states as a {@code SetsFlags}. */
  public List<Setting> settings(Opcode opcode) {
    return settings.getOrDefault(opcode, List.of());
  }

  /** The flag-setting variant of an instruction. */
  public Optional<Opcode> twin(Opcode opcode) {
    return Optional.ofNullable(twins.get(opcode));
  }

  /** Empty if only branches depend on a condition. */
  public Optional<Predication> predication() {
    return predication;
  }

  /** For generated code. A flag, a code or a comparison is added before anything names it. */
  public static final class Builder {
    private final Map<Register, Long> flags = new HashMap<>();
    private final Map<String, Code> codes = new HashMap<>();
    private final Map<String, Comparison> comparisons = new LinkedHashMap<>();
    private final Map<String, Map<Condition, Code>> meanings = new HashMap<>();
    private final Map<Code, Code> opposites = new HashMap<>();
    private final Set<Opcode> keeping = new HashSet<>();
    private final Set<Opcode> restoring = new HashSet<>();
    private final Map<Opcode, List<Setting>> settings = new HashMap<>();
    private final Map<Opcode, Opcode> twins = new HashMap<>();
    private Optional<Predication> predication = Optional.empty();
    private int flagCount;

    /** Starts with no flags. */
    public Builder() {}

    /** Adds a flag of a status register. */
    public void flag(Register flag, Register status) {
      long bit = 1L << flagCount++;
      flags.put(flag, bit);
      flags.put(status, flags.getOrDefault(status, 0L) | bit);
    }

    /** Adds a condition code. */
    public void code(String name, long value, Register... tested) {
      long mask = 0;
      for (Register flag : tested) {
        mask |= requireNonNull(flags.get(flag));
      }
      codes.put(name, new Code(name, value, mask));
    }

    /** See {@link FlagTable#opposite}. */
    public void opposite(String code, String other) {
      opposites.put(requireNonNull(codes.get(code)), requireNonNull(codes.get(other)));
    }

    /** Adds a comparison. */
    public void comparison(String name) {
      add(name, Optional.empty());
    }

    /** Adds a comparison of higher words that continues from the flags of {@code first}. */
    public void chainedComparison(String name, String first) {
      add(name, Optional.of(first));
    }

    private void add(String name, Optional<String> first) {
      Map<Condition, Code> own = new EnumMap<>(Condition.class);
      meanings.put(name, own);
      comparisons.put(name, new Comparison(name, Collections.unmodifiableMap(own), first));
    }

    /** Says which code tests a relation after a comparison. */
    public void when(String comparison, Condition relation, String code) {
      requireNonNull(meanings.get(comparison)).put(relation, requireNonNull(codes.get(code)));
    }

    /** See {@link FlagTable#keepsFlags}. */
    public void keeping(Opcode... opcodes) {
      Collections.addAll(keeping, opcodes);
    }

    /** See {@link FlagTable#restoresFlags}. */
    public void restoring(Opcode... opcodes) {
      Collections.addAll(restoring, opcodes);
    }

    /** See {@link FlagTable#settings}. */
    public void sets(
        Opcode opcode, String comparison, ValueType type, Step.Source left, Step.Source right) {
      List<Setting> all = new ArrayList<>(settings.getOrDefault(opcode, List.of()));
      all.add(new Setting(requireNonNull(comparisons.get(comparison)), type, left, right));
      settings.put(opcode, List.copyOf(all));
    }

    /** See {@link FlagTable#twin}. */
    public void twin(Opcode plain, Opcode twin) {
      twins.put(plain, twin);
    }

    /** See {@link Predication}. */
    public void predication(String operand, long always, int limit) {
      predication = Optional.of(new Predication(operand, always, limit));
    }

    /** The finished table. */
    public FlagTable build() {
      return new FlagTable(this);
    }
  }
}
