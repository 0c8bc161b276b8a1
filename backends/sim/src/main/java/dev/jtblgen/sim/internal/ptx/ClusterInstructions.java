package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.MemoryOrder;
import dev.jtblgen.sim.internal.machine.MemoryScope;

/** The barrier of a cluster, and the addresses of other blocks' shared memory. */
final class ClusterInstructions {
  private ClusterInstructions() {}

  /** Decodes a barrier whose {@code .cluster} modifier has already been consumed. */
  static DecodedInstruction barrier(Instruction in) {
    boolean arrives = in.choice(".arrive", ".wait").equals(".arrive");
    in.flag(".aligned");
    MemoryOrder order = Orderings.ofBarrier(in, MemoryScope.CLUSTER);
    return arrives
        ? (thread, r) -> thread.block().cluster().arrive(thread, order)
        : (thread, r) -> thread.block().cluster().await(thread);
  }

  /** {@code mapa} and {@code getctarank}. */
  static DecodedInstruction address(Instruction in) {
    boolean maps = in.opcode().equals("mapa");
    long window = in.flag(".shared::cluster") ? 0 : in.program().memories().window(Space.SHARED);
    Type type = in.type(Type.U32, Type.U64);
    int d = in.destination(maps ? type : Type.U32);
    Operand source = in.operand();
    Symbol symbol = in.slots().symbol(source);
    Operand base = source;
    long offset = 0;
    if (source instanceof Operand.Name name) {
      base = new Operand.Name(name.token(), name.component(), name.negated(), 0);
      offset = name.offset();
    }
    int a =
        symbol instanceof Symbol.StaticVariable
            ? Pointer.addressSlot(source.token(), symbol, in.slots().layout())
            : in.slots().source(base, type);
    long addend = symbol instanceof Symbol.StaticVariable ? offset : offset - window;
    if (!maps) {
      return (thread, r) -> r[d] = thread.block().cluster().rankOf(thread.block(), r[a] + addend);
    }
    int rank = in.source(Type.U32);
    return (thread, r) ->
        r[d] =
            (window + thread.block().cluster().map(thread.block(), r[a] + addend, r[rank]))
                & type.mask;
  }
}
