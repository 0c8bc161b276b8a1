package dev.jtblgen.verify.internal.rule;

import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.verify.internal.logic.Expr;
import dev.jtblgen.verify.internal.logic.Memory;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A load, a store, or an atomic update as one thread sees it. */
record Access(Operation operation, int space, ValueType memoryType) {
  /** The names of the nodes {@code LoadFrom} and {@code StoreTo}. */
  private static final Pattern IN_SPACE =
      Pattern.compile("MemorySpace::(Load|Store)::(\\d{1,9})::(i\\d+)");

  /** Empty if the node is no access of one value. */
  static Optional<Access> of(Operation operation, String name, ValueType memoryType) {
    Matcher named = IN_SPACE.matcher(name);
    if (named.matches()) {
      Operation plain = named.group(1).equals("Load") ? Operation.LOAD : Operation.STORE;
      return Optional.of(
          new Access(plain, Integer.parseInt(named.group(2)), ValueType.named(named.group(3))));
    }
    boolean isAtomic = operation.readsMemory() && operation.writesMemory();
    return isAtomic || operation == Operation.LOAD || operation == Operation.STORE
        ? Optional.of(new Access(operation, 0, memoryType))
        : Optional.empty();
  }

  /** Does the access, and gives its value if it has one. */
  Optional<Expr> perform(ValueType type, List<Expr> operands, Memory memory) {
    Expr first = operands.get(0);
    Expr always = first.pool().truth(true);
    if (operation == Operation.STORE) {
      memory.store(always, space, operands.get(1), Nodes.converted(first, memoryType));
      return Optional.empty();
    }
    Expr old = memory.load(memoryType, space, first);
    if (operation != Operation.LOAD) {
      memory.store(
          always, space, first, updated(operation, old, operands.subList(1, operands.size())));
    }
    return Optional.of(old.unsigned(type.bits()).as(type));
  }

  /** {@link Operation#updated}, for unknown operands. */
  static Expr updated(Operation operation, Expr old, List<Expr> operands) {
    Expr value = operands.get(0);
    return switch (operation) {
      case ATOMIC_CMP_SWAP -> old.isEqualTo(value).select(operands.get(1), old);
      case ATOMIC_SWAP -> value;
      case ATOMIC_LOAD_MAX -> old.apply(Operation.SMAX, value);
      case ATOMIC_LOAD_MIN -> old.apply(Operation.SMIN, value);
      case ATOMIC_LOAD_UDEC_WRAP ->
          old.isEqualTo(0).or(old.compare(Condition.SETUGT, value)).select(value, old.plus(-1));
      case ATOMIC_LOAD_UINC_WRAP ->
          old.compare(Condition.SETUGE, value).select(old.like(0), old.plus(1));
      default -> old.apply(Operation.valueOf(operation.name().replace("ATOMIC_LOAD_", "")), value);
    };
  }
}
