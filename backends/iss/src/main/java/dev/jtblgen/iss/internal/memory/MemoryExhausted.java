package dev.jtblgen.iss.internal.memory;

/** The program has touched more memory than one array can hold. */
public final class MemoryExhausted extends RuntimeException {
  private static final long serialVersionUID = 1;

  MemoryExhausted() {
    super("the program touches 2 GiB of memory or more, which cannot be simulated");
  }
}
