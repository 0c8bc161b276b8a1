package dev.jtblgen.codegen.internal.legalize;

import org.jspecify.annotations.Nullable;

/** Ends one attempt to legalize a node. It is frequent and always caught, so it has no trace. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The operation on registers that the failure comes down to, if that is known. */
  final @Nullable String missing;

  Unsupported(String reason) {
    this(reason, null);
  }

  Unsupported(String reason, @Nullable String missing) {
    super(reason, null, false, false);
    this.missing = missing;
  }
}
