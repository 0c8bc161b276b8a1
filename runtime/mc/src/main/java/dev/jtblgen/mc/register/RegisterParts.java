package dev.jtblgen.mc.register;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of registers, and those that share storage. None of it depends on a mode. */
final class RegisterParts {
  private final Map<Register, RegisterDescriptor> registers;
  private final Map<SubRegisterIndex, List<SubRegisterIndex>> compositions;
  private final List<SubRegisterIndex> indices;
  private final Map<Register, List<Register>> parents = new HashMap<>();
  private final Map<Register, List<Register>> declaredAliases = new HashMap<>();

  /** The smaller parts that make up what an index names. */
  private final Map<SubRegisterIndex, List<SubRegisterIndex>> covers;

  /** The registers that consist only of their sub-registers, keyed by the smallest of those. */
  private final Map<List<Register>, Register> byLeaves = new HashMap<>();

  private final Map<Register, Set<Register>> aliases = new ConcurrentHashMap<>();

  RegisterParts(
      Map<Register, RegisterDescriptor> registers,
      List<SubRegisterIndex> indices,
      Map<SubRegisterIndex, List<SubRegisterIndex>> compositions,
      Map<SubRegisterIndex, List<SubRegisterIndex>> declaredCovers) {
    this.registers = registers;
    this.indices = indices;
    this.compositions = compositions;
    this.covers = new HashMap<>(declaredCovers);
    for (RegisterDescriptor each : registers.values()) {
      for (Register part : each.subRegisters().values()) {
        link(parents, part, each.register());
      }
      for (Register alias : each.declaredAliases()) {
        link(declaredAliases, each.register(), alias);
        link(declaredAliases, alias, each.register());
      }
      if (isConcatenation(each)) {
        byLeaves.putIfAbsent(leaves(each.subRegisters().values()), each.register());
      }
    }
    for (RegisterDescriptor each : registers.values()) {
      inferCovers(each);
    }
  }

  private static void link(Map<Register, List<Register>> links, Register from, Register to) {
    links.computeIfAbsent(from, key -> new ArrayList<>()).add(to);
  }

  private static boolean isConcatenation(RegisterDescriptor register) {
    return register.isCoveredByParts() && register.subRegisters().size() > 1;
  }

  private RegisterDescriptor describe(Register register) {
    return requireNonNull(registers.get(register), "a register of another target");
  }

  private List<Register> leaves(Collection<Register> parts) {
    List<Register> leaves = new ArrayList<>();
    for (Register part : parts) {
      RegisterDescriptor descriptor = describe(part);
      leaves.addAll(
          isConcatenation(descriptor) ? leaves(descriptor.subRegisters().values()) : List.of(part));
    }
    return leaves;
  }

  /** If a direct part is made of smaller ones that have indices too, those cover its index. */
  private void inferCovers(RegisterDescriptor whole) {
    whole
        .subRegisters()
        .forEach(
            (index, part) -> {
              if (!covers.containsKey(index) && isConcatenation(describe(part))) {
                Collection<Register> pieces = describe(part).subRegisters().values();
                List<SubRegisterIndex> cover =
                    pieces.stream().flatMap(piece -> indexOf(whole.register(), piece)).toList();
                if (cover.size() == pieces.size()) {
                  covers.put(index, cover);
                }
              }
            });
  }

  private Stream<SubRegisterIndex> indexOf(Register whole, Register part) {
    return indices.stream().filter(index -> part.equals(nested(whole, index))).limit(1);
  }

  @Nullable Register find(Register whole, SubRegisterIndex index) {
    return find(whole, index, covers.size());
  }

  /** The depth limit ends a cycle of covering indices, which inconsistent registers could cause. */
  private @Nullable Register find(Register whole, SubRegisterIndex index, int depth) {
    Register found = nested(whole, index);
    List<SubRegisterIndex> cover = covers.get(index);
    if (found != null || cover == null || depth == 0) {
      return found;
    }
    List<Register> pieces = new ArrayList<>();
    for (SubRegisterIndex each : cover) {
      Register piece = find(whole, each, depth - 1);
      if (piece == null) {
        return null;
      }
      pieces.add(piece);
    }
    Register straddling = byLeaves.get(leaves(pieces));
    return whole.equals(straddling) ? null : straddling;
  }

  /** A part that a path through {@code SubRegs} leads to. */
  private @Nullable Register nested(Register whole, SubRegisterIndex index) {
    Map<SubRegisterIndex, Register> direct = describe(whole).subRegisters();
    Register found = direct.get(index);
    for (Iterator<Register> parts = direct.values().iterator();
        found == null && parts.hasNext(); ) {
      found = nested(parts.next(), index);
    }
    List<SubRegisterIndex> steps = compositions.get(index);
    if (found != null || steps == null || direct.isEmpty()) {
      return found;
    }
    Register outer = nested(whole, steps.get(0));
    return outer == null ? null : nested(outer, steps.get(1));
  }

  Set<Register> aliases(Register register) {
    Set<Register> known = aliases.get(register);
    return known != null ? known : aliases.computeIfAbsent(register, this::findAliases);
  }

  private Set<Register> findAliases(Register register) {
    Set<Register> touched = withParts(register);
    for (Register part : List.copyOf(touched)) {
      touched.addAll(declaredAliases.getOrDefault(part, List.of()));
    }
    Deque<Register> pending = new ArrayDeque<>(touched);
    while (!pending.isEmpty()) {
      for (Register parent : parents.getOrDefault(pending.pop(), List.of())) {
        if (touched.add(parent)) {
          pending.add(parent);
        }
      }
    }
    touched.remove(register);
    return Collections.unmodifiableSet(touched);
  }

  private Set<Register> withParts(Register register) {
    Set<Register> found = new LinkedHashSet<>();
    Deque<Register> pending = new ArrayDeque<>(List.of(register));
    while (!pending.isEmpty()) {
      Register next = pending.pop();
      if (found.add(next)) {
        pending.addAll(describe(next).subRegisters().values());
      }
    }
    return found;
  }
}
