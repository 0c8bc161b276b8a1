package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Memory;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.machine.Control;
import dev.jtblgen.verify.internal.machine.State;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The claims that a rule does nothing besides what it is for. */
final class SideEffects {
  private SideEffects() {}

  static void claimMemoryUnchanged(State state) {
    claimMemory(new Memory(state.target().isBigEndian()), state);
  }

  /** Two memories are equal if they agree wherever either was written. */
  static void claimMemory(Memory wanted, State state) {
    Obligation obligation = state.obligation();
    List<Expr> used = wanted.addresses();
    for (State.PoolEntry entry : state.poolEntries()) {
      for (Expr address : used) {
        Expr distance =
            address.unsigned(entry.address().width()).apply(Operation.SUB, entry.address());
        obligation.assume(
            distance.compare(Condition.SETUGE, distance.like(entry.value().type().bytes())));
      }
      wanted.store(obligation.pool().truth(true), 0, entry.address(), entry.value());
    }
    Stream.concat(wanted.writes().stream(), state.memory().writes().stream())
        .toList()
        .forEach(
            write -> {
              Expr expected = wanted.load(ValueType.I8, write.space(), write.address());
              Expr found = state.memory().load(ValueType.I8, write.space(), write.address());
              obligation.claim(
                  new Obligation.Claim(
                      "the byte at the address",
                      found.isEqualTo(expected),
                      expected,
                      found,
                      Map.of("address", write.address())));
            });
  }

  /** Execution goes on at {@code next}, and does not stop. */
  static void claimNext(Expr next, State state) {
    Control control = state.control();
    Obligation obligation = state.obligation();
    Expr never = obligation.pool().truth(false);
    obligation.claimEqual("the address of the next instruction", next, control.next());
    obligation.claimEqual("whether the next instruction is skipped", never, control.skips());
    obligation.claimEqual("whether the program stops", never, control.stops());
  }
}
