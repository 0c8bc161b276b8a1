package dev.jtblgen.mc.select;

import org.jspecify.annotations.Nullable;

/** The patterns of one subtarget. Implementations are generated, and have no side effects. */
public interface InstructionSelector {
  /** The result of the best pattern whose root is {@code node}, or null if none matches. */
  @Nullable Selection select(Node node);
}
