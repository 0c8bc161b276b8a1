package dev.jtblgen.mc.assembler;

/** Assembles source in the style of GNU's assembler. Thread-safe. */
public final class Assembler {
  private final AssemblyTable table;
  private final Vocabulary vocabulary;

  /** Assembles for the subtarget of {@code table}. */
  public Assembler(AssemblyTable table) {
    this.table = table;
    this.vocabulary = new Vocabulary(table);
  }

  /** Makes a whole program that is loaded at {@code base}. It must define all its symbols. */
  public Program assemble(byte[] source, long base) {
    return run(source, base, false);
  }

  /** Likewise, but functions and data may be elsewhere. The bits that name them stay unknown. */
  public Program assemblePart(byte[] source, long base) {
    return run(source, base, true);
  }

  private Program run(byte[] source, long base, boolean isPart) {
    Unit unit = new Unit(table, vocabulary, isPart);
    new SourceReader(unit).read(source);
    return new Layout(unit, base).finish();
  }
}
