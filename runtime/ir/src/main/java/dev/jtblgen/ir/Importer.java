package dev.jtblgen.ir;

import org.jspecify.annotations.Nullable;

/**
 * Copies globals out of a module, which it only reads. A subclass says what takes the place of each
 * global that the copies refer to.
 */
public abstract class Importer {
  private @Nullable ValueMapper mapper;

  protected Importer() {}

  /**
   * Returns the constant that replaces a global in the copies. It is called once for each global,
   * except for those that were given to {@link #begin}. It may call {@link #begin}, but not {@link
   * #finish}.
   */
  protected abstract Constant resolve(Global original);

  /** Makes a copy that is in no module, and that is not complete before {@link #finish}. */
  public final Global begin(Global original) {
    return mapper().begin(original);
  }

  /** Gives the copy of a global its instructions, and resolves the globals that it refers to. */
  public final void finish(Global original) {
    mapper().finish(original);
  }

  /** Copies a node, and resolves the globals in it. */
  public final Metadata.Node copy(Metadata.Node original) {
    return mapper().copy(original);
  }

  private ValueMapper mapper() {
    if (mapper == null) {
      mapper = new ValueMapper(this);
    }
    return mapper;
  }
}
