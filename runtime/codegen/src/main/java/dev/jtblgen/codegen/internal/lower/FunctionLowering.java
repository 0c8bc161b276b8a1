package dev.jtblgen.codegen.internal.lower;

import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.GraphBlock;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.NeededNodes;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legality;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.pack.SlpVectorizer;
import dev.jtblgen.codegen.spi.ModuleLayout;
import dev.jtblgen.codegen.spi.Region;
import dev.jtblgen.codegen.spi.TargetLowering;
import dev.jtblgen.ir.AtomicOperation;
import dev.jtblgen.ir.BasicBlock;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Parameter;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.analysis.ControlFlow;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a function, block by block.
 *
 * <p>Each phi gets variables of its own. Every predecessor assigns them before it branches, and the
 * phi's block reads them first. Since nothing else reads them, an assignment on an edge that is not
 * taken does no harm: no edge needs splitting, and phis that swap values need no ordering.
 */
public final class FunctionLowering {
  /** The blocks of a function in the order of the output, and its private memory. */
  public record Result(List<GraphBlock> blocks, Region frame, List<String> warnings) {}

  private final FunctionContext context;
  private final Legalizer graph;
  private final InstructionLowering instructions;
  private final Map<Instruction, List<Variable>> phis = new HashMap<>();
  private final NarrowValues narrow;

  private FunctionLowering(FunctionContext context) {
    this.context = context;
    this.graph = context.graph();
    this.instructions = new InstructionLowering(context);
    this.narrow = new NarrowValues(graph);
  }

  /** Switches must have been lowered, and unreachable blocks removed. */
  public static Result lower(
      IrFunction function, ModuleLayout layout, Legality legality, TargetLowering target) {
    Map<BasicBlock, GraphBlock> bodies = new LinkedHashMap<>();
    for (BasicBlock block : function.blocks()) {
      Optional<String> symbol =
          target instanceof MachineLowering machine ? machine.symbolOf(block) : Optional.empty();
      String label = symbol.orElse(target.labelPrefix() + bodies.size());
      bodies.put(block, new GraphBlock(label, symbol.isPresent()));
    }
    Legalizer graph = new Legalizer(legality, requireNonNull(bodies.get(function.entry())));
    if (legality.combines() && function.isOptimizedForSize()) {
      graph.preferSize();
    }
    FunctionContext context = new FunctionContext(function, layout, target, graph);
    FunctionLowering lowering = new FunctionLowering(context);
    lowering.enter(function);
    ControlFlow flow = ControlFlow.of(function);
    List<LoweredBlock> lowered = new ArrayList<>();
    for (BasicBlock block : flow.reversePostOrder()) {
      graph.moveTo(requireNonNull(bodies.get(block)));
      lowered.add(lowering.lower(block));
    }
    List<GraphBlock> blocks =
        legality.covers(Operation.BR, ValueType.OTHER, List.of(ValueType.OTHER))
            ? JumpLayout.arrange(context, BlockOrder.of(function.blocks(), flow), flow, lowered)
            : StructuredLayout.arrange(context, flow, lowered);
    SlpVectorizer.run(
        graph, lowered.stream().map(LoweredBlock::body).toList(), blocks, context.vectors());
    NeededNodes.countUses(blocks);
    return new Result(blocks, context.frame(), graph.warnings());
  }

  /** The node for an {@code atomicrmw}, if there is one. */
  public static Optional<Operation> operationOf(AtomicOperation operation) {
    return switch (operation) {
      case XCHG -> Optional.of(Operation.ATOMIC_SWAP);
      case ADD, AND, FADD, MAX, MIN, OR, SUB, UDEC_WRAP, UINC_WRAP, UMAX, UMIN, XOR ->
          Optional.of(Operation.valueOf("ATOMIC_LOAD_" + operation.name()));
      default -> Optional.empty();
    };
  }

  private void enter(IrFunction function) {
    context.setPosition(function.position());
    List<List<GraphNode>> arguments =
        FunctionFacade.eachInward(context.target().enter(context.facade()));
    if (function.signature().variadic()) {
      context.setVariadicArguments(arguments.get(arguments.size() - 1).get(0));
    }
    for (Parameter argument : function.arguments()) {
      context.define(argument, arguments.get(argument.index()));
    }
  }

  private LoweredBlock lower(BasicBlock block) {
    Instruction terminator = block.terminator();
    for (Instruction instruction = block.first();
        instruction != null;
        instruction = instruction.next()) {
      context.setPosition(instruction.position());
      if (instruction.is(Opcode.PHI)) {
        List<GraphNode> lanes = new ArrayList<>();
        for (Variable variable : variablesOf(instruction)) {
          lanes.addAll(Lanes.of(graph, narrow.read(instruction, variable)));
        }
        context.define(instruction, lanes);
      } else if (!instruction.equals(terminator)) {
        context.define(instruction, narrow.extended(instruction, instructions.lower(instruction)));
      }
    }
    GraphNode condition = null;
    switch (terminator.opcode()) {
      case BR -> {
        condition = terminator.operandCount() > 1 ? context.scalar(terminator.operand(0)) : null;
        List<BasicBlock> successors = block.successors();
        assignPhis(block, successors.get(0));
        if (condition != null && !successors.get(1).equals(successors.get(0))) {
          assignPhis(block, successors.get(1));
        }
      }
      case INDIRECTBR -> {
        condition = context.scalar(terminator.operand(0));
        new LinkedHashSet<>(block.successors()).forEach(next -> assignPhis(block, next));
      }
      case RET -> {
        if (terminator.operandCount() > 0) {
          List<GraphNode> result = context.scalars(terminator.operand(0));
          context.target().storeResult(context.facade(), FunctionFacade.outward(result));
        }
      }
      case UNREACHABLE -> {}
      default ->
          throw graph.refuse(
              "the instruction '" + terminator.opcode().keyword() + "' is not supported");
    }
    return new LoweredBlock(graph.block(), condition, context.position());
  }

  /**
   * The only predecessor of {@code from}, if it also branches to {@code to} and {@code from} has no
   * call. That block has assigned the phis already, so equal values need no second assignment.
   */
  private @Nullable BasicBlock earlierAssigner(BasicBlock from, BasicBlock to) {
    if (!graph.legality().combines() || !to.first().is(Opcode.PHI) || !from.hasOnePredecessor()) {
      return null;
    }
    BasicBlock before = from.predecessors().get(0);
    return before.terminator().is(Opcode.BR)
            && before.successors().contains(to)
            && from.instructions().stream().noneMatch(Instruction::isCall)
        ? before
        : null;
  }

  private void assignPhis(BasicBlock from, BasicBlock to) {
    BasicBlock earlier = earlierAssigner(from, to);
    for (Instruction phi : to.phis()) {
      if (earlier != null && phi.incomingValueFor(earlier).equals(phi.incomingValueFor(from))) {
        continue;
      }
      List<GraphNode> values = context.scalars(phi.incomingValueFor(from));
      int start = 0;
      for (Variable variable : variablesOf(phi)) {
        int end = start + variable.type().lanes();
        narrow.write(phi, variable, Lanes.join(graph, values.subList(start, end)));
        start = end;
      }
    }
  }

  private List<Variable> variablesOf(Instruction phi) {
    List<Variable> variables = phis.get(phi);
    if (variables == null) {
      variables = new ArrayList<>(1);
      for (ValueType type : registersFor(phi.type())) {
        variables.add(new Variable(type));
      }
      phis.put(phi, variables);
    }
    return variables;
  }

  private List<ValueType> registersFor(Type type) {
    List<ValueType> scalars = context.scalarTypes(type);
    return type instanceof Type.Vector
        ? graph.registersFor(scalars.get(0), scalars.size())
        : scalars;
  }
}
