package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.internal.assemble.SourceAssembler;

/**
 * Assembles source in the style of GNU's assembler. It indexes the syntax when it is made, so keep
 * it. Thread-safe.
 */
public final class Assembler {
  private final SourceAssembler assembler;

  /** Assembles for the subtarget of {@code assembly}. */
  public Assembler(AssemblyTable assembly) {
    this.assembler = new SourceAssembler(assembly.table);
  }

  /**
   * Makes a whole program, which must define all its symbols. A mistake in the source throws
   * nothing: see {@link Program#problems}.
   *
   * @param source the text, in UTF-8
   * @param base the address at which the image is loaded
   */
  public Program assemble(byte[] source, long base) {
    return new Program(assembler, source, base, false);
  }

  /**
   * As {@link #assemble}, but functions and data may be elsewhere. The bits that name them stay
   * unknown.
   */
  public Program assemblePart(byte[] source, long base) {
    return new Program(assembler, source, base, true);
  }
}
