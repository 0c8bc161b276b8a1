package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.verify.internal.logic.Obligation;
import java.util.List;
import java.util.function.Supplier;

/**
 * One rule of a description, and how to check it.
 *
 * @param name the rule in a few words of its own
 * @param cases one for each choice of types and of registers; listing them, or making one, may
 *     throw an {@code UndecidedException}
 */
public record Check(
    Definition record, String name, boolean isOfLibrary, Role role, Supplier<List<Case>> cases) {

  /** Whether there is anything to prove. */
  public enum Role {
    CLAIM,
    /** It says what an instruction does, so that it would be checked against itself. */
    DEFINITION
  }

  public record Case(boolean hasFloats, Supplier<Obligation> obligation) {}
}
