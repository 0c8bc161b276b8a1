package dev.jtblgen.codegen.internal.allocate;

/** How hard the coalescer and the allocator try. */
public enum Effort {
  /** Weighs a block by the depth of its loops, and places each value once. */
  PLAIN,

  /** Weighs a block by the chances of the branches, and works to save moves and reloads. */
  THOROUGH
}
