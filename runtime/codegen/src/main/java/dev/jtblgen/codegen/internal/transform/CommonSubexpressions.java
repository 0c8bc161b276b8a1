package dev.jtblgen.codegen.internal.transform;

import dev.jtblgen.codegen.spi.FlushToZero;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Value;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.ir.internal.analysis.Dominators;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces an instruction with an equal one that dominates it, and a load with what was last loaded
 * from or stored to its address if nothing can have written memory since.
 */
final class CommonSubexpressions {
  /** A value, and the state of memory that it was seen in. */
  private record Known(Value value, int generation) {}

  /** What a pure instruction computes, from the operands that it had when this was made. */
  private static final class Computation {
    /** Keeps the sums of neighbouring numbers apart. */
    private static final int SPREAD = 0x9E3779B1;

    private final Instruction instruction;
    private final Value[] operands;
    private final int hash;

    Computation(Instruction instruction, boolean isSwapped) {
      this.instruction = instruction;
      this.operands = new Value[instruction.operandCount()];
      int sum = instruction.opcode().hashCode();
      for (int i = 0; i < operands.length; i++) {
        operands[i] = instruction.operand(isSwapped ? 1 - i : i);
        sum =
            31 * sum
                + (operands[i] instanceof Instruction source
                    ? SPREAD * source.number()
                    : operands[i].hashCode());
      }
      sum = 31 * sum + Objects.hashCode(scope());
      if (instruction.is(Opcode.GETELEMENTPTR)) {
        sum = 31 * sum + instruction.elementType().hashCode();
      } else if (instruction.opcode().isCast()) {
        sum = 31 * sum + instruction.type().hashCode();
      }
      this.hash =
          instruction.indices().isEmpty() ? sum : 31 * sum + instruction.indices().hashCode();
    }

    /** The result of a convergent call may depend on which threads run it. */
    private @Nullable BasicBlock scope() {
      return instruction.isCall() && instruction.hasAttribute("convergent")
          ? instruction.block()
          : null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Computation that
          && instruction.is(that.instruction.opcode())
          && Arrays.equals(operands, that.operands)
          && instruction.type().equals(that.instruction.type())
          && instruction.elementType().equals(that.instruction.elementType())
          && instruction.predicate() == that.instruction.predicate()
          && instruction.indices().equals(that.instruction.indices())
          && FlushToZero.isMarked(instruction) == FlushToZero.isMarked(that.instruction)
          && Objects.equals(scope(), that.scope());
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final ScopedTable<Computation, Instruction> computed;
  private final ScopedTable<Value, Known> memory;
  private int generations;
  private int generation;
  private boolean changed;

  private CommonSubexpressions(IrFunction function) {
    computed = new ScopedTable<>(function.numberLimit());
    memory = new ScopedTable<>(function.numberLimit() / 4);
  }

  /** Returns whether anything was replaced. */
  static boolean remove(ControlFlow flow) {
    Dominators dominators = Dominators.of(flow);
    List<BasicBlock> blocks = flow.reversePostOrder();
    CommonSubexpressions pass = new CommonSubexpressions(blocks.get(0).function());
    int[] generationAtEnd = new int[blocks.size()];
    for (int number : dominators.tree().preorder()) {
      BasicBlock block = blocks.get(number);
      pass.computed.enter(dominators.tree().depth(number));
      pass.memory.enter(dominators.tree().depth(number));
      pass.generation =
          block.hasOnePredecessor()
              ? generationAtEnd[dominators.tree().parent(number)]
              : ++pass.generations;
      for (Instruction instruction : block.instructions()) {
        pass.visit(instruction);
      }
      generationAtEnd[number] = pass.generation;
    }
    return pass.changed;
  }

  private void visit(Instruction instruction) {
    if (instruction.is(Opcode.LOAD) && instruction.isSimple()) {
      Known known = memory.get(instruction.pointer());
      if (known != null
          && known.generation() == generation
          && known.value().type().equals(instruction.type())) {
        instruction.replaceWith(known.value());
        changed = true;
      } else {
        memory.put(instruction.pointer(), new Known(instruction, generation));
      }
    } else if (Effects.isPure(instruction)) {
      if (!instruction.is(Opcode.PHI)) {
        reuse(instruction);
      }
    } else if (!instruction.opcode().isTerminator() && !instruction.is(Opcode.ALLOCA)) {
      generation = ++generations;
      if (instruction.is(Opcode.STORE) && instruction.isSimple()) {
        memory.put(instruction.pointer(), new Known(instruction.operand(0), generation));
      }
    }
  }

  private void reuse(Instruction instruction) {
    Computation key = new Computation(instruction, false);
    Instruction earlier = computed.get(key);
    if (earlier == null && GenericOperations.isCommutative(instruction.opcode())) {
      earlier = computed.get(new Computation(instruction, true));
    }
    if (earlier == null) {
      computed.put(key, instruction);
      return;
    }
    merge(earlier, instruction);
    changed = true;
  }

  /**
   * Replaces an instruction with an equal earlier one, which keeps only the flags that both have.
   */
  static void merge(Instruction earlier, Instruction instruction) {
    Set<Flag> shared = EnumSet.noneOf(Flag.class);
    shared.addAll(earlier.flags());
    shared.retainAll(instruction.flags());
    earlier.setFlags(shared);
    Accuracy.tighten(earlier, instruction);
    instruction.replaceWith(earlier);
  }
}
