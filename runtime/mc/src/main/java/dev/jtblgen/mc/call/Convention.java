package dev.jtblgen.mc.call;

import dev.jtblgen.mc.register.Register;
import java.util.List;
import java.util.Optional;

/** A {@code Convention} record: all that a caller and a callee agree on. Immutable. */
public final class Convention {
  private final CallingConvention arguments;
  private final CallingConvention results;
  private final List<Register> calleeSaved;
  private final List<String> names;
  private final List<String> abis;
  private final List<String> routines;
  private final int linkageArea;
  private final int homeArea;
  private final boolean calleePops;
  private final boolean calleePopsResultPointer;
  private final Optional<Register> resultPointer;

  private Convention(Builder builder) {
    arguments = builder.arguments;
    results = builder.results;
    calleeSaved = builder.calleeSaved;
    names = builder.names;
    abis = builder.abis;
    routines = builder.routines;
    linkageArea = builder.linkageArea;
    homeArea = builder.homeArea;
    calleePops = builder.calleePops;
    calleePopsResultPointer = builder.calleePopsResultPointer;
    resultPointer = builder.resultPointer;
  }

  /** Places the arguments of a call. */
  public CallingConvention arguments() {
    return arguments;
  }

  /** Places its result. */
  public CallingConvention results() {
    return results;
  }

  /** The registers that a call preserves. */
  public List<Register> calleeSaved() {
    return calleeSaved;
  }

  /** The calling convention keywords in IR that select this convention. */
  public List<String> names() {
    return names;
  }

  /** The ABIs of the modules that it is for; empty for all modules. */
  public List<String> abis() {
    return abis;
  }

  /** Whether the library routine of this name uses this convention. */
  public boolean isFollowedBy(String routine) {
    for (String each : routines) {
      if (each.endsWith("*")
          ? routine.startsWith(each.substring(0, each.length() - 1))
          : routine.equals(each)) {
        return true;
      }
    }
    return false;
  }

  /** The bytes at the stack pointer that hold no argument. */
  public int linkageArea() {
    return linkageArea;
  }

  /** The bytes above the linkage area where the callee may store its argument registers. */
  public int homeArea() {
    return homeArea;
  }

  /** Whether a callee that is not variadic removes its arguments from the stack. */
  public boolean calleePops() {
    return calleePops;
  }

  /** Whether a callee removes the address of its result from the stack. */
  public boolean calleePopsResultPointer() {
    return calleePopsResultPointer;
  }

  /** Where a callee leaves the address of a result that is in memory. */
  public Optional<Register> resultPointer() {
    return resultPointer;
  }

  /** For generated code. Each method sets what the accessor of its name gives. */
  public static final class Builder {
    private final CallingConvention arguments;
    private final CallingConvention results;
    private final List<Register> calleeSaved;
    private List<String> names = List.of();
    private List<String> abis = List.of();
    private List<String> routines = List.of();
    private int linkageArea;
    private int homeArea;
    private boolean calleePops;
    private boolean calleePopsResultPointer;
    private Optional<Register> resultPointer = Optional.empty();

    /** Takes the required properties of a convention. */
    public Builder(
        CallingConvention arguments, CallingConvention results, List<Register> calleeSaved) {
      this.arguments = arguments;
      this.results = results;
      this.calleeSaved = List.copyOf(calleeSaved);
    }

    /** See {@link Convention#names}. */
    public Builder names(String... keywords) {
      names = List.of(keywords);
      return this;
    }

    /** See {@link Convention#abis}. */
    public Builder abis(String... several) {
      abis = List.of(several);
      return this;
    }

    /** See {@link Convention#isFollowedBy}. */
    public Builder routines(String... patterns) {
      routines = List.of(patterns);
      return this;
    }

    /** See {@link Convention#linkageArea} and {@link Convention#homeArea}. */
    public Builder areas(int linkage, int home) {
      linkageArea = linkage;
      homeArea = home;
      return this;
    }

    /** See {@link Convention#calleePops}. */
    public Builder calleePops() {
      calleePops = true;
      return this;
    }

    /** See {@link Convention#calleePopsResultPointer}. */
    public Builder calleePopsResultPointer() {
      calleePopsResultPointer = true;
      return this;
    }

    /** See {@link Convention#resultPointer}. */
    public Builder resultPointer(Register register) {
      resultPointer = Optional.of(register);
      return this;
    }

    /** The finished convention. */
    public Convention build() {
      return new Convention(this);
    }
  }
}
