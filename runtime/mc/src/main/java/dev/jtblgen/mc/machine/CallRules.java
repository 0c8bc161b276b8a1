package dev.jtblgen.mc.machine;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.call.Convention;
import dev.jtblgen.mc.register.Register;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The records of {@code jtblgen/Conventions.td}, bound to one subtarget. Immutable. */
public final class CallRules {
  /** The rules of a description that has no such record. */
  public static final CallRules NONE = new Builder().build();

  /**
   * The registers of a {@code RegisterLibraryCall}.
   *
   * @param clobbers what it changes besides its inputs and outputs; empty if it is as in C
   */
  public record Routine(
      String name,
      Operation operation,
      List<Register> inputs,
      List<Register> outputs,
      Optional<List<Register>> clobbers) {}

  private final List<Convention> conventions;
  private final List<Routine> routines;
  private final Optional<ValueType> comparisonResult;
  private final boolean hasMath;
  private final ValueType doubleType;
  private final ValueType longDoubleType;
  private final OptionalInt longestInlineCopy;

  private CallRules(Builder builder) {
    conventions = List.copyOf(builder.conventions);
    routines = List.copyOf(builder.routines);
    comparisonResult = builder.comparisonResult;
    hasMath = builder.hasMath;
    doubleType = builder.doubleType;
    longDoubleType = builder.longDoubleType;
    longestInlineCopy = builder.longestInlineCopy;
  }

  /** The conventions whose predicates hold. If two apply to a call, the first is used. */
  public List<Convention> conventions() {
    return conventions;
  }

  /** The most bytes above the stack pointer that a callee with no arguments may write. */
  public int callersArea() {
    return conventions.stream().mapToInt(it -> it.linkageArea() + it.homeArea()).max().orElse(0);
  }

  /** The library routines that have registers of their own. */
  public List<Routine> routines() {
    return routines;
  }

  /** The result type of the comparison routines, unless it is a C int. */
  public Optional<ValueType> comparisonResult() {
    return comparisonResult;
  }

  /** Whether the library has the functions of C's {@code math.h}. */
  public boolean hasMath() {
    return hasMath;
  }

  /** C's {@code double}. */
  public ValueType doubleType() {
    return doubleType;
  }

  /** C's {@code long double}. */
  public ValueType longDoubleType() {
    return longDoubleType;
  }

  /** The most bytes that are copied or filled without a call; empty if there is no limit. */
  public OptionalInt longestInlineCopy() {
    return longestInlineCopy;
  }

  /** For generated code. */
  public static final class Builder {
    private final List<Convention> conventions = new ArrayList<>();
    private final List<Routine> routines = new ArrayList<>();
    private Optional<ValueType> comparisonResult = Optional.empty();
    private boolean hasMath = true;
    private ValueType doubleType = ValueType.F64;
    private ValueType longDoubleType = ValueType.named("f128");
    private OptionalInt longestInlineCopy = OptionalInt.empty();

    /** Starts with the defaults of {@code LibraryProperties}. */
    public Builder() {}

    /** Adds a convention, after those that are preferred to it. */
    public void convention(Convention.Builder convention) {
      conventions.add(convention.build());
    }

    /** Adds a routine that changes what a C function may. */
    public void routine(
        String name, Operation operation, List<Register> inputs, List<Register> outputs) {
      routines.add(new Routine(name, operation, inputs, outputs, Optional.empty()));
    }

    /** Adds a routine that changes only the registers that are named. */
    public void routine(
        String name,
        Operation operation,
        List<Register> inputs,
        List<Register> outputs,
        List<Register> clobbers) {
      routines.add(new Routine(name, operation, inputs, outputs, Optional.of(clobbers)));
    }

    /** See {@link CallRules#comparisonResult}. */
    public void comparisonResult(ValueType type) {
      comparisonResult = Optional.of(type);
    }

    /** Says whether the library has {@code math.h}, and for which types. */
    public void math(boolean isPresent, ValueType ofDouble, ValueType ofLongDouble) {
      hasMath = isPresent;
      doubleType = ofDouble;
      longDoubleType = ofLongDouble;
    }

    /** See {@link CallRules#longestInlineCopy}. */
    public void longestInlineCopy(int bytes) {
      longestInlineCopy = OptionalInt.of(bytes);
    }

    /** The finished rules. */
    public CallRules build() {
      return new CallRules(this);
    }
  }
}
