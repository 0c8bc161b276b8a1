package dev.jtblgen.codegen.internal.flags;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.spi.MachineBlock;
import dev.jtblgen.codegen.spi.MachineFunction;
import dev.jtblgen.ir.IrException;
import dev.jtblgen.ir.Position;
import dev.jtblgen.mc.instruction.InstructionDescriptor;
import dev.jtblgen.mc.instruction.InstructionFlag;
import dev.jtblgen.mc.instruction.MachineInstruction;
import dev.jtblgen.mc.instruction.MachineOperand;
import dev.jtblgen.mc.instruction.Opcode;
import dev.jtblgen.mc.instruction.SourcePosition;
import dev.jtblgen.mc.machine.MachineDescription;
import dev.jtblgen.mc.registry.TargetTables;
import dev.jtblgen.mc.select.InstructionSelector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The passes for the flags of one subtarget. They do nothing if it describes none. Immutable. */
public final class Flags {
  /** For a target that has no {@code Machine}, or describes no flags. */
  public static final Flags NONE = new Flags(null);

  /**
   * How often a function is compiled again with fewer carry chains, before all its chains are given
   * up.
   */
  private static final int MOST_RETRIES = 4;

  private record Target(
      MachineDescription machine, InstructionEffects effects, InstructionSelector patterns) {}

  private final @Nullable Target target;

  private Flags(@Nullable Target target) {
    this.target = target;
  }

  public static Flags of(
      TargetTables tables, Optional<MachineDescription> machine, InstructionSelector patterns) {
    return machine
        .filter(it -> !it.flags().isEmpty())
        .map(
            it ->
                new Flags(
                    new Target(
                        it,
                        new InstructionEffects(
                            it.flags(), tables.instructions(), tables.registers()),
                        patterns)))
        .orElse(NONE);
  }

  /** The flags that a selector from {@link FunctionFlags#selector} knows; none for any other. */
  public static Flags behind(InstructionSelector selector) {
    return selector instanceof FlagSelector pairs ? pairs.flags() : NONE;
  }

  public boolean isEmpty() {
    return target == null;
  }

  /** Replaces operands, also where a reader remembers those of its comparison. */
  public static MachineInstruction withOperandsMapped(
      MachineInstruction instruction, UnaryOperator<MachineOperand> replacement) {
    List<MachineOperand> operands = new ArrayList<>(instruction.operands());
    operands.replaceAll(
        each ->
            each instanceof Mark.Reads reads && reads.comparison() != null
                ? new Mark.Reads(
                    reads.test(), reads.code(), withOperandsMapped(reads.comparison(), replacement))
                : replacement.apply(each));
    return instruction.withOperands(operands);
  }

  /** Whether an instruction leaves every flag as it is. */
  public boolean areKeptBy(Opcode opcode) {
    return target == null || target.effects().flagsWritten(opcode) == 0;
  }

  /** Whether the pattern for a node takes its operand {@code constant} with no register. */
  public boolean isImmediate(GraphNode node, GraphNode constant) {
    return target != null
        && constant.isNumber()
        && selectorFor(target, it -> false).isImmediate(node);
  }

  private FlagSelector selectorFor(Target target, Predicate<Position> isUnchained) {
    return new FlagSelector(this, target.patterns(), target.effects(), isUnchained);
  }

  /** The state of one function, over all the attempts to compile it. */
  public FunctionFlags start() {
    return new FunctionFlags();
  }

  /**
   * Finishes a snippet: code that was selected outside any function, and that gets no spill code.
   */
  public List<MachineInstruction> finish(List<MachineInstruction> snippet) {
    if (target == null) {
      return snippet;
    }
    List<MachineInstruction> code = separated(snippet);
    if (!new ChainRepair(target.effects()).repair(code).isEmpty()) {
      throw new IrException(
          Position.NONE, "a copy destroys the carry of the sum; give its type a pattern for add");
    }
    return code.stream().map(Mark::removeAll).toList();
  }

  private List<MachineInstruction> separated(List<MachineInstruction> code) {
    List<MachineInstruction> separate = new ArrayList<>(code.size());
    for (MachineInstruction each : code) {
      Mark.Fused mark = Mark.on(each, Mark.Fused.class);
      if (mark == null) {
        separate.add(each);
        continue;
      }
      List<MachineOperand> operands = each.operands();
      int at = operands.indexOf(mark);
      InstructionDescriptor descriptor =
          requireNonNull(target).effects().instructions().describe(mark.comparison());
      boolean loads = descriptor.has(InstructionFlag.MAY_LOAD);
      SourcePosition position = each.position().orElse(null);
      MachineInstruction comparison =
          new MachineInstruction(
              mark.comparison(),
              operands.subList(at + 1, operands.size()),
              loads ? each.memory() : List.of(),
              position);
      separate.add(comparison.plus(new Mark.Compares(mark.test())));
      separate.add(
          new MachineInstruction(
                  each.opcode(),
                  operands.subList(0, at),
                  loads ? List.of() : each.memory(),
                  position)
              .plus(new Mark.Reads(mark.test(), mark.test().code(), comparison)));
    }
    return separate;
  }

  /** See {@link #start}. */
  public final class FunctionFlags {
    /** The operations whose chain was cut in an earlier attempt. */
    private final Set<Position> unchained = new HashSet<>();

    private int attempts;

    private FunctionFlags() {}

    /** The target's patterns and the pairs of a comparison and a reader; else {@code plain}. */
    public InstructionSelector selector(InstructionSelector plain) {
      return target == null
          ? plain
          : selectorFor(target, it -> attempts > MOST_RETRIES || unchained.contains(it));
    }

    /**
     * Moves constants out of chains before allocation, when that only lengthens their live ranges.
     */
    public void beforeAllocation(MachineFunction function) {
      if (target != null) {
        new ChainRepair(target.effects()).run(function);
      }
    }

    /** Makes each comparison an instruction of its own. */
    public void afterAllocation(MachineFunction function) {
      for (MachineBlock block : target == null ? List.<MachineBlock>of() : function.blocks()) {
        List<MachineInstruction> separate = separated(block.instructions());
        block.instructions().clear();
        block.instructions().addAll(separate);
      }
    }

    /**
     * Takes a function that has all its instructions. Returns false if the function must be
     * compiled again, because spill code has cut a chain.
     */
    public boolean finish(MachineFunction function, boolean optimizes) {
      if (target == null) {
        return true;
      }
      InstructionEffects effects = target.effects();
      List<Mark.Link> broken = new ChainRepair(effects).run(function);
      if (!broken.isEmpty()) {
        if (attempts++ > 2 * MOST_RETRIES) {
          throw new IrException(
              function.source().position(),
              ("in '%s', spill code destroys the flags of a comparison that writes a register; give the"
                      + " target a comparison that has no output")
                  .formatted(function.source().name()));
        }
        broken.forEach(link -> unchained.add(link.source()));
        return false;
      }
      Edges edges = new Edges(function, target.machine(), effects);
      if (optimizes) {
        new ChainSharing(effects, edges).run(function);
        new ComparisonSharing(effects, edges).run(function);
      }
      if (Boolean.getBoolean("jtblgen.verify")) {
        new FlagChecker(effects, edges).run(function);
      }
      if (optimizes) {
        effects
            .table()
            .predication()
            .ifPresent(it -> new IfConverter(effects, it, edges).run(function));
      }
      function.replaceInstructions(Mark::removeAll);
      return true;
    }
  }
}
