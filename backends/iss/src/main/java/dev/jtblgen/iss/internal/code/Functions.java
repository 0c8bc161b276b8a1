package dev.jtblgen.iss.internal.code;

import dev.jtblgen.mc.behaviour.Effect;
import dev.jtblgen.mc.behaviour.Term;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Guesses the program's functions from the run so far: a function reaches from one call target to
 * the next. Only the speed depends on this.
 */
public final class Functions {
  private final NavigableSet<Long> callees = new TreeSet<>(Set.of(Long.MIN_VALUE));
  private final NavigableSet<Long> blocks = new TreeSet<>();
  private final Set<Long> returnAddresses = new HashSet<>();

  Functions() {}

  /** Whether some effects save a return address, perhaps with a mode in its lowest bit. */
  static boolean keep(List<Effect> effects, long returnAddress) {
    for (Effect effect : effects) {
      if ((effect instanceof Effect.When when && keep(when.effects(), returnAddress))
          || (effect instanceof Effect.Write write && is(write.value(), returnAddress))
          || (effect instanceof Effect.Store store && is(store.value(), returnAddress))) {
        return true;
      }
    }
    return false;
  }

  private static boolean is(Term term, long address) {
    return term instanceof Term.Constant constant
        && (constant.value().bits().longValue() | 1) == (address | 1);
  }

  void addReturnAddress(long address) {
    returnAddresses.add(address);
  }

  /** Notes that a call has gone to an address. */
  public void addCallee(long address) {
    callees.add(address);
  }

  /** Notes that a block starts at an address. */
  public void addBlock(long address) {
    blocks.add(address);
  }

  /** Whether a call lies just before an address. */
  public boolean isReturnAddress(long address) {
    return returnAddresses.contains(address);
  }

  /** The start of each known block in the function that holds an address. */
  public Collection<Long> blocksAround(long address) {
    Long end = callees.higher(address);
    return blocks.subSet(callees.floor(address), end == null ? Long.MAX_VALUE : end);
  }
}
