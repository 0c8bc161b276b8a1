package dev.jtblgen.mc.internal.assemble;

import dev.jtblgen.mc.internal.encode.Encoding;

/** Hears the statements of a source in order. Each comes with its offset there. */
public interface Listing {
  void label(int start, String name);

  void directive(int start, String name, String arguments);

  void code(int start, Encoding code);
}
