package dev.jtblgen.codegen.internal.legalize;

/** Ends one attempt to legalize a node. It is frequent and always caught, so it has no trace. */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unsupported(String reason) {
    super(reason, null, false, false);
  }
}
