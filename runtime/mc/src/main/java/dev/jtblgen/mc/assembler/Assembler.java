package dev.jtblgen.mc.assembler;

import dev.jtblgen.mc.internal.assemble.Inputs;
import dev.jtblgen.mc.internal.assemble.Output;
import dev.jtblgen.mc.internal.assemble.SourceAssembler;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Assembles source in the style of GNU's assembler. It indexes the syntax when it is made, so keep
 * it. Thread-safe.
 */
public final class Assembler {
  private final SourceAssembler assembler;
  private final Inputs inputs;

  /** Assembles for the subtarget of {@code assembly}. */
  public Assembler(AssemblyTable assembly) {
    this(new SourceAssembler(assembly.table), Inputs.NONE);
  }

  private Assembler(SourceAssembler assembler, Inputs inputs) {
    this.assembler = assembler;
    this.inputs = inputs;
  }

  /** An assembler whose sources may include files. Without a resolver they can read none. */
  public Assembler withIncludes(IncludeResolver resolver) {
    Inputs.Finder files = (name, includer) -> resolver.find(name, includer).map(it -> it.file);
    return new Assembler(assembler, new Inputs(files, inputs.symbols()));
  }

  /** An assembler that sets a symbol before each source, as {@code --defsym} does. */
  public Assembler withSymbol(String name, long value) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a symbol needs a name");
    }
    Map<String, Long> symbols = new LinkedHashMap<>(inputs.symbols());
    symbols.put(name, value);
    return new Assembler(assembler, new Inputs(inputs.files(), symbols));
  }

  /**
   * Makes a whole program, which must define all its symbols. A mistake in the source throws
   * nothing: see {@link Program#problems}.
   *
   * @param source the text, in UTF-8
   * @param base the address at which the image is loaded
   */
  public Program assemble(byte[] source, long base) {
    return new Program(assembler, inputs, source, base, Output.IMAGE);
  }

  /**
   * As {@link #assemble}, but functions and data may be elsewhere. The bits that name them stay
   * unknown.
   */
  public Program assemblePart(byte[] source, long base) {
    return new Program(assembler, inputs, source, base, Output.LISTING);
  }

  /** As {@link #assemble}, but makes a {@linkplain Program#object relocatable object}. */
  public Program assembleObject(byte[] source) {
    return new Program(assembler, inputs, source, 0, Output.OBJECT);
  }
}
