package dev.jtblgen.sim.internal.amdil;

import java.util.List;

/**
 * A run of statements.
 *
 * @param id the number of a function or a macro
 * @param head the statement that opens it
 * @param body up to and including the statement that closes it
 */
record Section(Kind kind, int id, Statement head, List<Statement> body) {
  enum Kind {
    MAIN,
    FUNCTION,
    MACRO,
    /** Declarations that stand between functions. */
    DECLARATIONS
  }
}
