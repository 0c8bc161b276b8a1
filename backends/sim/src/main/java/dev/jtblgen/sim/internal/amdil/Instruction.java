package dev.jtblgen.sim.internal.amdil;

import java.util.List;

/** A statement while it is decoded, with the forms that most instructions have. */
record Instruction(Statement statement, Operands operands) {
  /** An operation on one lane of up to four sources. */
  @FunctionalInterface
  interface Operation {
    int apply(int a, int b, int c, int d);
  }

  String shape() {
    return statement.shape();
  }

  Code code() {
    return operands.code();
  }

  Instruction requireGeneration(int generation) {
    operands.device().require(generation, statement.mnemonic());
    return this;
  }

  Instruction requireAbility(Device.Ability ability) {
    operands.device().require(ability, statement.mnemonic());
    return this;
  }

  Instruction warnUnconfirmed() {
    code().warnUnconfirmed(statement);
    return this;
  }

  /** The sources of an instruction that has a destination and this many of them. */
  List<SourceOperand> inputs(int count) {
    return statement.operands(count + 1).stream().skip(1).map(operands::input).toList();
  }

  /** The destination; call {@link #inputs} first. */
  DestinationOperand output() {
    return operands.output(statement.rest().split(',').get(0));
  }

  /**
   * Applies an operation to each lane. With fewer than four sources, the last source fills the
   * remaining parameters.
   */
  void lanewise(int count, SourceOperand.Kind kind, Operation operation) {
    List<SourceOperand> inputs = inputs(count);
    output()
        .lanewise(
            lane -> inputs.stream().mapToInt(input -> input.lane(lane, kind)).toArray(),
            (target, slots) -> {
              int a = slots[0];
              int b = slots[Math.min(1, count - 1)];
              int c = slots[Math.min(2, count - 1)];
              int d = slots[count - 1];
              return (thread, r) -> r[target] = operation.apply(r[a], r[b], r[c], r[d]);
            });
  }

  static int truth(boolean holds) {
    return holds ? -1 : 0;
  }
}
