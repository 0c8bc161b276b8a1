package dev.jtblgen.verify.internal.machine;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.behaviour.Cell;
import dev.jtblgen.model.internal.instruction.Instruction;
import dev.jtblgen.model.internal.instruction.Operand;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Obligation;
import dev.jtblgen.verify.internal.logic.UndecidedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the choices of registers under which an instruction acts differently: an output that shares
 * a register with an input, or a register that the instruction treats specially. Each operand is
 * tried in each of its registers, and each two operands in registers that overlap. Thread-safe.
 */
public final class Allocations {
  /** Operands that must have one register: an output, an input, or the two that are tied. */
  private record Slot(
      String name,
      List<Integer> operands,
      boolean isWritten,
      boolean isRead,
      boolean isEarly,
      List<String> choices) {}

  private record Found(List<Allocation> choices, String whyNone) {}

  private final Target target;
  private final RegisterRoles roles;
  private final Map<String, Found> found = new ConcurrentHashMap<>();

  public Allocations(Target target, RegisterRoles roles) {
    this.target = target;
    this.roles = roles;
  }

  /**
   * The plain allocation, in which all operands have different registers, and then the others.
   * Empty unless the instruction's whole behaviour is known.
   */
  public List<Allocation> of(Instruction instruction) {
    return find(instruction).choices;
  }

  /** Why an instruction has no choices. */
  public String whyNone(Instruction instruction) {
    return find(instruction).whyNone;
  }

  private Found find(Instruction instruction) {
    return found.computeIfAbsent(
        instruction.name(),
        name -> {
          try {
            return target.processor().isEmpty()
                ? new Found(List.of(), withoutState(instruction))
                : new Found(new Search(instruction, target.processor().get()).distinct(), "");
          } catch (UndecidedException open) {
            return new Found(List.of(), open.reason());
          }
        });
  }

  private static String withoutState(Instruction instruction) {
    String name = "'" + instruction.name() + "'";
    return instruction.steps().isEmpty() && instruction.record().getList("Pattern").isEmpty()
        ? name + " has no Pattern that says what it does"
        : "only a Machine says all that " + name + " does";
  }

  private final class Search {
    private final Instruction instruction;
    private final Processor processor;
    private final List<Slot> slots = new ArrayList<>();
    private final Obligation scratch = new Obligation();
    private final Map<List<Object>, Allocation> byEffect = new LinkedHashMap<>();

    Search(Instruction instruction, Processor processor) {
      this.instruction = instruction;
      this.processor = processor;
      List<Operand> operands = instruction.operands().flat();
      for (int at = 0; at < operands.size(); at++) {
        Operand operand = operands.get(at);
        if (!(operand.kind() instanceof Operand.Kind.Immediate) && operand.tiedTo().isEmpty()) {
          slots.add(slot(at, operands));
        }
      }
    }

    private Slot slot(int first, List<Operand> operands) {
      Operand operand = operands.get(first);
      List<Integer> sharing = new ArrayList<>(List.of(first));
      List<String> members = new ArrayList<>(membersOf(operand));
      for (int at = first + 1; at < operands.size(); at++) {
        if (operands.get(at).tiedTo().filter(operand.name()::equals).isPresent()) {
          sharing.add(at);
          members.retainAll(membersOf(operands.get(at)));
        }
      }
      members.removeIf(processor::isProgramCounter);
      List<String> free = members.stream().filter(it -> !roles.isReserved(it)).toList();
      boolean isWritten = first < instruction.operands().outputCount();
      return new Slot(
          "$" + operand.name(),
          sharing,
          isWritten,
          !isWritten || sharing.size() > 1,
          operand.isEarlyClobber(),
          free.isEmpty() ? members : free);
    }

    private List<String> membersOf(Operand operand) {
      if (operand.kind() instanceof Operand.Kind.InClass in) {
        return target.registerClass(in.registerClass()).members();
      }
      throw new UndecidedException(
          "$" + operand.name() + " of '" + instruction.name() + "' has no class");
    }

    List<Allocation> distinct() {
      Map<Slot, String> plain = completed(Map.of());
      if (plain.size() < slots.size()) {
        throw new UndecidedException(
            "the operands of '" + instruction.name() + "' have too few registers");
      }
      consider(plain, "");
      for (int first = 0; first < slots.size(); first++) {
        for (Slot second : slots.subList(first + 1, slots.size())) {
          considerSharing(slots.get(first), second);
        }
      }
      for (Slot slot : slots) {
        for (String register : slot.choices) {
          consider(completed(Map.of(slot, register)), slot.name + " is " + register);
        }
      }
      return List.copyOf(byEffect.values());
    }

    private void considerSharing(Slot first, Slot second) {
      // A single instruction reads its inputs before it writes, so two inputs in one register
      // matter only to an instruction with steps.
      boolean mayShare =
          first.isWritten != second.isWritten
              && !first.isEarly
              && (!first.isRead || !instruction.steps().isEmpty());
      for (String one : mayShare ? first.choices : List.<String>of()) {
        List<String> others =
            second.choices.stream().filter(it -> processor.overlap(one, it)).toList();
        if (!others.isEmpty() && !isImplicit(one)) {
          for (String other : others) {
            String remark =
                one.equals(other)
                    ? "%s and %s are both %s".formatted(first.name, second.name, one)
                    : "%s is %s and %s is %s".formatted(first.name, one, second.name, other);
            consider(completed(Map.of(first, one, second, other)), remark);
          }
          // Registers that overlap only in part, such as pairs and bytes, do so in several ways,
          // and each way must be tried.
          if (others.equals(List.of(one))) {
            return;
          }
        }
      }
    }

    /** Gives the other slots registers of their own, as far as there are any. */
    private Map<Slot, String> completed(Map<Slot, String> chosen) {
      Map<Slot, String> all = new HashMap<>(chosen);
      List<Slot> narrowestFirst = new ArrayList<>(slots);
      narrowestFirst.sort((a, b) -> a.choices.size() - b.choices.size());
      for (Slot slot : narrowestFirst) {
        List<String> unused =
            slot.choices.stream().filter(it -> !overlapsAny(it, all.values())).toList();
        unused.stream()
            .filter(it -> !isImplicit(it))
            .findFirst()
            .or(() -> unused.stream().findFirst())
            .or(() -> slot.choices.stream().findFirst().filter(it -> chosen.isEmpty()))
            .ifPresent(register -> all.putIfAbsent(slot, register));
      }
      return all;
    }

    private boolean isImplicit(String register) {
      return overlapsAny(register, instruction.defs()) || overlapsAny(register, instruction.uses());
    }

    private boolean overlapsAny(String register, Collection<String> others) {
      return others.stream().anyMatch(other -> processor.overlap(register, other));
    }

    private void consider(Map<Slot, String> chosen, String remark) {
      if (chosen.size() < slots.size() || (!remark.isEmpty() && isForbidden(chosen))) {
        return;
      }
      Map<Integer, String> registers = new HashMap<>();
      chosen.forEach((slot, register) -> slot.operands.forEach(at -> registers.put(at, register)));
      byEffect.putIfAbsent(
          effectOf(chosen, registers),
          new Allocation(instruction.name(), Map.copyOf(registers), remark));
    }

    /**
     * Whether the allocator never makes this choice. An input may be in a register of the {@code
     * Defs}, since inputs are read first.
     */
    private boolean isForbidden(Map<Slot, String> chosen) {
      return chosen.entrySet().stream()
          .anyMatch(
              it ->
                  overlapsAny(it.getValue(), instruction.uses())
                      || (it.getKey().isWritten && overlapsAny(it.getValue(), instruction.defs())));
    }

    /** All that the instruction does, in terms that do not name the chosen registers. */
    private List<Object> effectOf(Map<Slot, String> chosen, Map<Integer, String> registers) {
      State state = new State(target, scratch);
      for (Slot slot : slots) {
        String register = requireNonNull(chosen.get(slot));
        state.write(
            register,
            scratch.pool().variable(slot.name, ValueType.integer(processor.width(register))));
      }
      List<OperandValue> operands = new ArrayList<>();
      for (int at = 0; at < instruction.operands().flat().size(); at++) {
        Expr number = scratch.pool().variable("#" + at, ValueType.I64);
        String register = registers.get(at);
        operands.add(
            register == null
                ? new OperandValue.Immediate(number, OperandValue.Origin.ADDRESS)
                : new OperandValue.InRegister(register));
      }
      Map<Cell, Expr> before = state.written();
      new Executor(state).run(instruction, operands);
      List<Object> effect = new ArrayList<>(state.memory().writes());
      effect.addAll(
          List.of(state.control().next(), state.control().skips(), state.control().stops()));
      Map<Cell, Expr> others = state.written();
      others.entrySet().removeIf(it -> it.getValue().equals(before.get(it.getKey())));
      for (Slot slot : slots) {
        if (slot.isWritten) {
          String register = requireNonNull(chosen.get(slot));
          effect.add(state.read(register));
          others.keySet().removeAll(processor.cellsOf(Set.of(register)));
        }
      }
      effect.add(others);
      return effect;
    }
  }
}
