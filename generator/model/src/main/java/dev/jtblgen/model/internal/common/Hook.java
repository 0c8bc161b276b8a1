package dev.jtblgen.model.internal.common;

/**
 * A method of the generated hooks interface, which hand-written code implements.
 *
 * @param detail what its documentation needs: for a selector, how many operands it gives
 */
public record Hook(Kind kind, String name, int detail) {
  /** What a hook is for, which decides its signature. */
  public enum Kind {
    PRINTER,
    PARSER,
    ENCODER,
    DECODER,
    ADJUSTER,
    SELECTOR,
    CALLING_CONVENTION
  }
}
