package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.lang.Definition;
import dev.jtblgen.lang.diagnostic.Note;
import dev.jtblgen.verify.internal.logic.Obligation;
import java.util.List;
import java.util.function.Supplier;

/**
 * One rule of a description, and how to check it.
 *
 * @param name a short phrase that identifies the rule
 * @param evidence where the description says what the rule's instructions do
 * @param cases one for each choice of types and of registers; listing them, or making one, may
 *     throw an {@code UndecidedException}
 */
public record Check(
    Definition record,
    String name,
    List<Note> evidence,
    boolean isOfLibrary,
    Role role,
    Supplier<List<Case>> cases) {

  /** Whether there is anything to prove. */
  public enum Role {
    CLAIM,
    /**
     * The rule is the only statement of what an instruction does, so it could be checked only
     * against itself.
     */
    DEFINITION
  }

  public record Case(boolean hasFloats, Supplier<Obligation> obligation) {}
}
