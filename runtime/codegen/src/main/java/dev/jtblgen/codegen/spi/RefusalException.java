package dev.jtblgen.codegen.spi;

import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;

/** IR that is refused for what the subtarget lacks, and not for a fault of the IR. */
public final class RefusalException extends IrException {
  private static final long serialVersionUID = 1;

  private final transient Refusal refusal;

  /** {@code reason} is the text that the user sees. */
  public RefusalException(Position position, Refusal refusal, String reason) {
    super(position, reason);
    this.refusal = refusal;
  }

  /** A {@link Refusal.Limit}, which a back end's own pass has found. */
  public static RefusalException limit(Position position, String reason) {
    return new RefusalException(position, new Refusal.Limit(reason), reason);
  }

  /** What is lacking, as data. */
  public Refusal refusal() {
    return refusal;
  }
}
