package dev.jtblgen.codegen.internal.legalize;

import dev.jtblgen.codegen.spi.OperationSignature;
import dev.jtblgen.codegen.spi.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Ends one attempt to legalize a node. It is frequent and always caught, so it has neither a trace
 * nor a message.
 */
final class Unsupported extends RuntimeException {
  private static final long serialVersionUID = 1;

  final transient Refusal refusal;

  /** The operation on registers that the failure comes down to, if that is known. */
  final transient @Nullable OperationSignature missing;

  Unsupported(Refusal refusal, @Nullable OperationSignature missing) {
    super(null, null, false, false);
    this.refusal = refusal;
    this.missing = missing;
  }

  Unsupported(Refusal refusal) {
    this(refusal, null);
  }

  /** No rule is left for {@code operation}. */
  Unsupported(OperationSignature operation) {
    this(new Refusal.NoInstruction(operation, null));
  }

  /** The refusal of {@code operation}, the one that the IR asked for. */
  Refusal asRefusalOf(OperationSignature operation) {
    OperationSignature deeper = operation.equals(missing) ? null : missing;
    if (refusal instanceof Refusal.NoRegister lack) {
      return new Refusal.NoRegister(operation, lack.type(), deeper);
    }
    return refusal instanceof Refusal.NoInstruction
        ? new Refusal.NoInstruction(operation, deeper)
        : refusal;
  }
}
