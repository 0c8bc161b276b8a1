package dev.jtblgen.mc.call;

/** The options of {@code CCAssignToConsecutiveRegs}, which {@code Conventions.td} explains. */
public enum Packing {
  ALIGNED,
  BACK_FILL,
  CLOSES,
  DOWNWARD,
  SPLIT
}
