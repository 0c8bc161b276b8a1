package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;

/** Receives the statements of a source in order, each with its offset in the source. */
public interface Listing {
  void label(int start, String name);

  void directive(int start, String name, String arguments);

  void code(int start, Encoding code);
}
