package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * What a subtarget lacks for some valid IR. Another processor, or other features, may have it. A
 * {@link RefusalException} carries one. Later releases may add kinds.
 */
public sealed interface Refusal {
  /** The cause without the operation, so that refusals with one cause can be grouped. */
  String cause(String subtarget);

  /** The whole reason, in which {@code subtarget} is a phrase such as "the processor 'sm_20'". */
  default String describe(String subtarget) {
    return cause(subtarget);
  }

  /**
   * No pattern covers an operation, and no rule leads to operations that are covered.
   *
   * @param missing another operation, on registers, that would have made a rule work
   */
  record NoInstruction(OperationSignature operation, @Nullable OperationSignature missing)
      implements Refusal {
    @Override
    public String cause(String subtarget) {
      return subtarget + " has no instruction or expansion";
    }

    @Override
    public String describe(String subtarget) {
      return cause(subtarget) + " for " + operation + forWantOf(missing);
    }
  }

  /**
   * No register holds a type that an operation needs, and the type cannot be kept in integers.
   *
   * @param missing another operation, on registers, that would have made a rule work
   */
  record NoRegister(
      OperationSignature operation, ValueType type, @Nullable OperationSignature missing)
      implements Refusal {
    @Override
    public String cause(String subtarget) {
      return subtarget + " has no register for the type " + type;
    }

    @Override
    public String describe(String subtarget) {
      return cause(subtarget) + forWantOf(missing);
    }
  }

  /**
   * An operation computes with doubles, and the subtarget cannot even add them.
   *
   * @param hasLibrary whether the description could name routines for them
   */
  record NoDoubles(OperationSignature operation, boolean hasLibrary) implements Refusal {
    @Override
    public String cause(String subtarget) {
      return subtarget + " has no doubles" + advice();
    }

    @Override
    public String describe(String subtarget) {
      return subtarget + " has no doubles, which " + operation + " needs" + advice();
    }

    private String advice() {
      return hasLibrary ? "; give it patterns for them, or LibraryCalls" : "";
    }
  }

  /** No pattern for {@code brcond} takes any form of a condition. */
  record NoBranch() implements Refusal {
    @Override
    public String cause(String subtarget) {
      return subtarget + " has no pattern for brcond that can test this condition";
    }
  }

  /** A limit of the processor that only its back end knows, in the back end's own words. */
  record Limit(String reason) implements Refusal {
    @Override
    public String cause(String subtarget) {
      return reason;
    }
  }

  private static String forWantOf(@Nullable OperationSignature missing) {
    return missing == null ? "" : ", for want of " + missing;
  }
}
