package dev.jtblgen.sim.internal.ptx;

import dev.jtblgen.sim.internal.machine.Trap;
import java.util.List;

/** Where a call's arguments and results are in the caller's frame. */
record CallSite(List<ArgumentLocation> arguments, List<ArgumentLocation> results) {
  void check(String callee, List<ArgumentLocation> parameters, List<ArgumentLocation> returned) {
    check(callee, "argument", arguments, parameters);
    check(callee, "result", results, returned);
  }

  private static void check(
      String callee, String what, List<ArgumentLocation> actual, List<ArgumentLocation> formal) {
    if (actual.size() != formal.size()) {
      throw new Trap(
          "'%s' has %d %ss, but the call has %d"
              .formatted(callee, formal.size(), what, actual.size()));
    }
    for (int i = 0; i < actual.size(); i++) {
      if (!actual.get(i).fits(formal.get(i))) {
        throw new Trap(
            "%s %d of '%s' has %d bytes, but %d in the call"
                .formatted(what, i, callee, formal.get(i).size(), actual.get(i).size()));
      }
    }
  }
}
