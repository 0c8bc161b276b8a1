package dev.jtblgen.codegen.internal.assembly;

import dev.jtblgen.codegen.internal.graph.GraphBuilder;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.machine.Constraint;
import dev.jtblgen.mc.select.Operation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the constraint codes of an operand: a constant if possible, else registers, else
 * memory.
 */
sealed interface OperandChoice {
  record Known(Spelling spelling) implements OperandChoice {}

  record Registers(OperandRegisters holder) implements OperandChoice {}

  /** {@code form} is null if the description has none. */
  record Memory(Constraint.@Nullable Memory form) implements OperandChoice {}

  record Tied(int output) implements OperandChoice {}

  /** More registers than this are not taken for a value that may be in memory. */
  int MOST_REGISTERS = 2;

  /**
   * Empty if no code suits.
   *
   * @param type asked for only if a code offers registers, since memory may hold any type
   * @param value an input that is one number, or null
   * @param mayBeInMemory false for a part of the result
   */
  static Optional<OperandChoice> of(
      AssemblyDialect dialect,
      List<String> codes,
      Supplier<ValueType> type,
      @Nullable GraphNode value,
      boolean mayBeInMemory) {
    Optional<OperandChoice> memory = Optional.empty();
    Optional<OperandRegisters> holder = Optional.empty();
    for (String code : codes) {
      Constraint stated = dialect.constraint(code);
      if (code.matches("\\d+")) {
        return Optional.of(new Tied(Integer.parseInt(code)));
      }
      Optional<Spelling> known = value == null ? Optional.empty() : known(code, stated, value);
      if (known.isPresent()) {
        return Optional.of(new Known(known.get()));
      }
      holder = holder.or(() -> holder(dialect, code, stated, type));
      if (stated instanceof Constraint.Memory form) {
        memory = Optional.of(new Memory(form));
      } else if (stated == null && memory.isEmpty() && isOneOf(code, "moVgX")) {
        memory = Optional.of(new Memory(null));
      }
    }
    return memory.isPresent()
            && mayBeInMemory
            && holder.filter(it -> it.count() <= MOST_REGISTERS).isEmpty()
        ? memory
        : holder.map(Registers::new);
  }

  private static boolean isOneOf(String code, String letters) {
    return code.length() == 1 && letters.contains(code);
  }

  private static Optional<Spelling> known(
      String code, @Nullable Constraint stated, GraphNode value) {
    boolean takesAny = isOneOf(code, "gX") || (stated == null && code.equals("i"));
    if (value.is(Operation.CONSTANT) && value.number().bitLength() < Long.SIZE) {
      // IR does not say whether a constant is signed.
      long unsigned = GraphBuilder.unsigned(value.number(), value.type().bits()).longValue();
      return LongStream.of(value.type().bits() == 1 ? unsigned : value.value(), unsigned)
          .filter(
              number ->
                  stated instanceof Constraint.Immediate immediate
                      ? immediate.test().test(number)
                      : takesAny || (stated == null && code.equals("n")))
          .<Spelling>mapToObj(Spelling.Immediate::new)
          .findFirst();
    }
    return takesAny || (stated == null && code.equals("s"))
        ? value.asSymbol().map(Spelling.Address::new)
        : Optional.empty();
  }

  private static Optional<OperandRegisters> holder(
      AssemblyDialect dialect, String code, @Nullable Constraint stated, Supplier<ValueType> type) {
    if (stated instanceof Constraint.InClass in) {
      return dialect.holders.inClass(type.get(), in.classes());
    }
    if (stated instanceof Constraint.Fixed fixed) {
      return dialect.holders.inFixed(type.get(), fixed.registers());
    }
    if (isOneOf(code, "pg") && dialect.constraint("r") instanceof Constraint.InClass general) {
      return dialect.holders.inClass(type.get(), general.classes());
    }
    return isOneOf(code, "gX") || (stated == null && isOneOf(code, "rp"))
        ? dialect.holders.inUsualClass(type.get(), !code.equals("X"))
        : Optional.empty();
  }
}
