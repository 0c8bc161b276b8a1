package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Trap;

/** Decodes {@code bar} and {@code barrier}. */
final class Barriers {
  private Barriers() {}

  static DecodedInstruction decode(Instruction in) {
    if (in.opcode().equals("bar") && in.flag(".warp")) {
      in.choice(".sync");
      return WarpInstructions.synchronize(in);
    }
    if (in.opcode().equals("barrier") && in.flag(".cluster")) {
      return ClusterInstructions.barrier(in);
    }
    in.flag(".cta");
    boolean aligned = in.opcode().equals("bar") || in.flag(".aligned");
    String kind = in.choice(".sync", ".arrive", ".red");
    boolean passes = kind.equals(".arrive");
    boolean reduces = kind.equals(".red");
    FrameLayout layout = in.slots().layout();
    String operation = reduces ? in.choice(".popc", ".and", ".or") : ".popc";
    int d =
        reduces
            ? in.destination(in.type(operation.equals(".popc") ? Type.U32 : Type.PRED))
            : layout.sink();
    int barrier = in.source(Type.U32);
    boolean counted = passes || in.operandsLeft() > (reduces ? 1 : 0);
    int threads = counted ? in.source(Type.U32) : layout.constant(0);
    Slots.Condition vote =
        reduces ? in.condition() : new Slots.Condition(layout.constant(0), false);
    return (thread, r) -> {
      if (r[barrier] >= Block.BARRIERS) {
        throw new Trap("there is no barrier " + r[barrier]);
      }
      if (r[threads] % Block.WARP_SIZE != 0) {
        throw new Trap("a barrier's thread count must be a multiple of 32, not " + r[threads]);
      }
      Wait.Tally tally =
          (votes, voters) ->
              r[d] =
                  switch (operation) {
                    case ".and" -> votes == voters ? 1 : 0;
                    case ".or" -> votes > 0 ? 1 : 0;
                    default -> votes;
                  };
      thread.await(
          new Wait.AtBarrier(
              (int) r[barrier], (int) r[threads], aligned, passes, vote.holds(r), tally));
    };
  }
}
