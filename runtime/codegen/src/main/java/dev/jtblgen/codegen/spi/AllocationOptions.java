package dev.jtblgen.codegen.spi;

import dev.jtblgen.mc.register.Register;
import java.util.Optional;
import java.util.Set;

/**
 * What a target says of the registers of one function.
 *
 * @param spillCode without it, a function that does not fit is refused
 * @param reserved registers that are never chosen, nor any that overlap them
 * @param costly registers that cost extra at their first use, as callee-saved ones do
 */
public record AllocationOptions(
    Optional<SpillCode> spillCode, Set<Register> reserved, Set<Register> costly) {
  /** Every register is free, and nothing can be spilled. */
  public static final AllocationOptions NONE =
      new AllocationOptions(Optional.empty(), Set.of(), Set.of());

  public AllocationOptions spillingWith(SpillCode code) {
    return new AllocationOptions(Optional.of(code), reserved, costly);
  }

  public AllocationOptions reserving(Set<Register> registers) {
    return new AllocationOptions(spillCode, registers, costly);
  }

  public AllocationOptions withCostly(Set<Register> registers) {
    return new AllocationOptions(spillCode, reserved, registers);
  }
}
