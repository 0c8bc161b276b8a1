package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Fault;
import dev.jtblgen.sim.internal.machine.Location;

/** A word, a number or a punctuation mark. A directive is any word that starts with a dot. */
record Token(Kind kind, String text, Location location) {
  enum Kind {
    NAME,
    DIRECTIVE,
    NUMBER,
    STRING,
    PUNCTUATION,
    END
  }

  boolean is(String wanted) {
    return text.equals(wanted);
  }

  Fault error(String message) {
    return location.error(message);
  }

  Fault unsupported(String message) {
    return location.unsupported(message);
  }

  Fault unexpected(String wanted) {
    return error(
        "expected " + wanted + ", found " + (kind == Kind.END ? "the end" : "'" + text + "'"));
  }
}
