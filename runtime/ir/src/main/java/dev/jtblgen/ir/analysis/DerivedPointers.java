package dev.jtblgen.ir.analysis;

import dev.jtblgen.ir.Definition;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Use;
import dev.jtblgen.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the pointers that are derived from given pointers, by following their uses. */
public final class DerivedPointers {
  private DerivedPointers() {}

  /** The roots, and every pointer that is derived from the roots alone. */
  public static Set<Definition> of(List<? extends Definition> roots) {
    Set<Definition> derived = new LinkedHashSet<>(roots);
    Deque<Definition> work = new ArrayDeque<>(roots);
    List<Instruction> joins = new ArrayList<>();
    while (!work.isEmpty()) {
      for (Use use : work.pop().uses()) {
        Instruction user = use.user();
        if (passesOn(user) && derived.add(user)) {
          work.add(user);
          if (user.is(Opcode.PHI) || user.is(Opcode.SELECT)) {
            joins.add(user);
          }
        }
      }
    }
    for (Instruction join : joins) {
      for (Value operand : join.operands()) {
        if (operand.type() instanceof Type.Pointer
            && !(operand instanceof Definition source && derived.contains(source))) {
          work.add(join);
        }
      }
    }
    while (!work.isEmpty()) {
      Definition mixed = work.pop();
      if (derived.remove(mixed)) {
        mixed.uses().forEach(use -> work.add(use.user()));
      }
    }
    return derived;
  }

  static boolean passesOn(Instruction instruction) {
    return switch (instruction.opcode()) {
      case ADDRSPACECAST, GETELEMENTPTR, PHI, SELECT -> instruction.type() instanceof Type.Pointer;
      default -> false;
    };
  }
}
