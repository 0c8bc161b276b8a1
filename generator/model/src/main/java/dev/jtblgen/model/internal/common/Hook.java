package dev.jtblgen.model.internal.common;

import java.util.List;

/**
 * A method of the generated hooks interface, which hand-written code implements.
 *
 * @param detail what its documentation needs: for a selector, how many operands it gives
 * @param parameters the types of the template arguments, which follow the usual parameters
 */
public record Hook(Kind kind, String name, int detail, List<HookCall.Type> parameters) {
  /** What a hook is for, which decides its signature. */
  public enum Kind {
    PRINTER,
    PARSER,
    ENCODER,
    DECODER,
    INSTRUCTION_DECODER,
    ADJUSTER,
    /** Gives an operand that assembly leaves out. */
    DEFAULT,
    /** Gives an operand that an instruction has no bits or no text for. */
    IMPLIED,
    /** An {@code MCOperandPredicate} that is not translated. */
    CONDITION,
    /** Something that a translated condition asks of the subtarget. */
    PROPERTY,
    SELECTOR,
    CALLING_CONVENTION
  }
}
