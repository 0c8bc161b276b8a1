package dev.jtblgen.iss;

import dev.jtblgen.iss.internal.code.CodeCache;
import dev.jtblgen.iss.internal.code.GuestInstruction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the counts of the instructions, also of those that the program has overwritten. */
final class Profiler {
  private final CodeCache code;
  private final Symbolizer symbolizer;
  private final Map<Key, Profile.Entry> overwritten = new HashMap<>();

  private record Key(long address, String opcode) {}

  Profiler(CodeCache code, Symbolizer symbolizer) {
    this.code = code;
    this.symbolizer = symbolizer;
    code.onForget(instruction -> add(instruction, overwritten));
  }

  Profile profile() {
    Map<Key, Profile.Entry> entries = new HashMap<>(overwritten);
    code.instructions().forEach(instruction -> add(instruction, entries));
    return new Profile(List.copyOf(entries.values()));
  }

  private void add(GuestInstruction instruction, Map<Key, Profile.Entry> entries) {
    if (instruction.executions == 0) {
      return;
    }
    Key key = new Key(instruction.address, instruction.match.instruction().opcode().name());
    Profile.Entry earlier = entries.get(key);
    entries.put(
        key,
        new Profile.Entry(
            key.address,
            symbolizer.function(key.address).orElse("?"),
            key.opcode,
            instruction.match.text(),
            instruction.executions + (earlier == null ? 0 : earlier.instructions()),
            instruction.totalCycles() + (earlier == null ? 0 : earlier.cycles())));
  }
}
