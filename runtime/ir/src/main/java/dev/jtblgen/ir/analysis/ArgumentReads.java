package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How a function uses an argument that is passed by value, and that the function never changes.
 *
 * @param loads the plain loads whose pointer is the argument and offsets
 * @param isOnlyLoaded whether the argument has no other use
 * @param escapes whether anything but a plain load is given a pointer that may be into the argument
 */
public record ArgumentReads(List<Instruction> loads, boolean isOnlyLoaded, boolean escapes) {
  /** Empty if the argument is not {@code byval}, or may be written. */
  public static Optional<ArgumentReads> of(Parameter argument) {
    if (!argument.attributes().has("byval")) {
      return Optional.empty();
    }
    List<Instruction> loads = new ArrayList<>();
    // The pointers that have passed a phi or a select, and so may point elsewhere.
    Set<Definition> mixed = new HashSet<>();
    boolean escapes = false;
    Deque<Definition> work = new ArrayDeque<>(List.of(argument));
    while (!work.isEmpty()) {
      Definition pointer = work.pop();
      for (Use use : pointer.uses()) {
        Instruction user = use.user();
        if (user.is(Opcode.LOAD) && user.isSimple()) {
          if (!mixed.contains(pointer)) {
            loads.add(user);
          }
        } else if (user.is(Opcode.ADDRSPACECAST) || !DerivedPointers.passesOn(user)) {
          escapes = true;
        } else if ((user.is(Opcode.GETELEMENTPTR) && !mixed.contains(pointer)) || mixed.add(user)) {
          work.add(user);
        }
      }
    }
    return escapes && !argument.attributes().has("readonly")
        ? Optional.empty()
        : Optional.of(new ArgumentReads(loads, !escapes && mixed.isEmpty(), escapes));
  }
}
