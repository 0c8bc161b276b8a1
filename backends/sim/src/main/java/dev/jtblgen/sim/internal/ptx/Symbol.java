package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Region;
import java.util.List;

/** What a name stands for. Labels and functions are symbols too. */
interface Symbol {
  /** A register. A vector register has a slot for each lane, from {@code slot} on. */
  record Register(Type type, int lanes, int slot) implements Symbol {}

  /** A variable with one address for the whole launch. */
  record StaticVariable(Space space, Region region) implements Symbol {}

  /** A {@code .local} or {@code .param} variable in the bytes of a call's frame. */
  record FrameVariable(String name, Space space, int offset, int size, int alignment)
      implements Symbol {}

  /** The label of a {@code .branchtargets} list. */
  record BranchTargets(List<Label> labels) implements Symbol {}

  /** The label of a {@code .callprototype} or a {@code .calltargets} list. */
  record CallTargets(boolean mayReturn) implements Symbol {}
}
