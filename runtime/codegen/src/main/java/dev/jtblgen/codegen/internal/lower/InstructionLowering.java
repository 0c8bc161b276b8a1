package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ADD;
import static dev.jtblgen.mc.select.Operation.CONSTANT;
import static dev.jtblgen.mc.select.Operation.MUL;
import static dev.jtblgen.mc.select.Operation.SIGN_EXTEND;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;
import static java.util.Objects.requireNonNull;

import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.graph.Variable;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.internal.transform.GenericOperations;
import dev.jtblgen.ir.Constant;
import dev.jtblgen.ir.DataLayout;
import dev.jtblgen.ir.Flag;
import dev.jtblgen.ir.InlineAsm;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Opcode;
import dev.jtblgen.ir.Predicate;
import dev.jtblgen.ir.Type;
import dev.jtblgen.ir.Types;
import dev.jtblgen.ir.Value;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Condition;
import dev.jtblgen.mc.select.Node;
import dev.jtblgen.mc.select.Operation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Lowers every instruction but phis and terminators. */
final class InstructionLowering {
  private final FunctionContext context;
  private final Legalizer graph;

  InstructionLowering(FunctionContext context) {
    this.context = context;
    this.graph = context.graph();
  }

  /** The scalars of the instruction's value. */
  List<GraphNode> lower(Instruction instruction) {
    Opcode opcode = instruction.opcode();
    if (opcode == Opcode.BITCAST) {
      return Lanes.bitcast(graph, operand(instruction, 0), context.scalarTypes(instruction.type()));
    }
    if (opcode.isBinary() || opcode == Opcode.FNEG || opcode.isCast()) {
      return laneByLane(instruction);
    }
    return switch (opcode) {
      case ICMP, FCMP, GETELEMENTPTR -> laneByLane(instruction);
      case SELECT ->
          context.scalarTypes(instruction.type()).isEmpty() ? List.of() : laneByLane(instruction);
      case FREEZE -> frozen(instruction);

      case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> onLanes(instruction);
      case EXTRACTVALUE, INSERTVALUE -> onMember(instruction);
      case ALLOCA, ATOMICRMW, CMPXCHG, FENCE, LOAD, STORE ->
          new MemoryLowering(context).lower(instruction);
      case VA_ARG ->
          context
              .target()
              .nextArgument(
                  context.facade(), context.scalar(instruction.operand(0)), instruction.type())
              .map(FunctionFacade::inward)
              .orElseGet(() -> Variadics.next(context, instruction.operand(0), instruction.type()));
      case CALL -> call(instruction);
      default -> throw graph.refuse("the instruction '" + opcode.keyword() + "' is not supported");
    };
  }

  private List<GraphNode> operand(Instruction instruction, int index) {
    return context.scalars(instruction.operand(index));
  }

  /** On a machine a frozen pointer is kept in a register, as a base that patterns cannot fold. */
  private List<GraphNode> frozen(Instruction freeze) {
    if (!(freeze.type() instanceof Type.Pointer && context.target() instanceof MachineLowering)) {
      return operand(freeze, 0);
    }
    GraphNode pointer = context.scalar(freeze.operand(0));
    Variable holder = new Variable(pointer.type());
    graph.write(holder, pointer);
    return List.of(graph.read(holder));
  }

  private List<GraphNode> laneByLane(Instruction instruction) {
    if (!(instruction.type() instanceof Type.Vector) && !Types.isAggregate(instruction.type())) {
      GraphNode[] operands = new GraphNode[instruction.operandCount()];
      for (int at = 0; at < operands.length; at++) {
        operands[at] = context.scalar(instruction.operand(at));
      }
      return List.of(lane(instruction, operands));
    }
    List<List<GraphNode>> operands = context.scalarsOfEach(instruction.operands());
    if (instruction.opcode().isBinary() || instruction.is(Opcode.FNEG)) {
      boolean keepsLanesAlike = wouldFoldApart(operationOf(instruction), operands);
      return Lanes.map(
          operands,
          lane -> {
            GraphNode draft = arithmetic(instruction, lane);
            return keepsLanesAlike && graph.isLegal(draft)
                ? graph.append(draft)
                : graph.build(draft);
          });
    }
    return Lanes.map(operands, lane -> lane(instruction, lane));
  }

  /** What an instruction gives for one lane of its operands. */
  private GraphNode lane(Instruction instruction, GraphNode[] lane) {
    Opcode opcode = instruction.opcode();
    return switch (opcode) {
      case ICMP, FCMP -> compare(instruction, lane);
      case SELECT -> graph.select(lane[0], lane[1], lane[2]);
      case GETELEMENTPTR -> elementAddress(instruction, lane);
      default ->
          opcode.isCast() ? cast(instruction, lane[0]) : graph.build(arithmetic(instruction, lane));
    };
  }

  private static GraphNode arithmetic(Instruction instruction, GraphNode[] lane) {
    Operation operation = operationOf(instruction);
    return new GraphNode(operation, lane[0].type(), FloatDetails.of(instruction, operation), lane);
  }

  /**
   * Whether folding each lane would break up a legal vector operation. For example, a product with
   * {@code <1, 2, 3, 4>} would become a copy, two shifts and a product.
   */
  private boolean wouldFoldApart(Operation operation, List<List<GraphNode>> operands) {
    List<GraphNode> first = operands.get(0);
    if (first.size() == 1
        || operands.stream().flatMap(List::stream).allMatch(GraphNode::isNumber)
        || operands.stream().noneMatch(InstructionLowering::hasUnevenConstants)) {
      return false;
    }
    ValueType type = graph.registersFor(first.get(0).type(), first.size()).get(0);
    List<GraphNode> vectors =
        operands.stream().map(lanes -> GraphNode.vectorOf(lanes.subList(0, type.lanes()))).toList();
    return type.isVector() && graph.isLegal(new GraphNode(operation, type, Detail.NONE, vectors));
  }

  private static boolean hasUnevenConstants(List<GraphNode> lanes) {
    return lanes.stream().anyMatch(GraphNode::isNumber) && lanes.stream().distinct().count() > 1;
  }

  private static Operation operationOf(Instruction instruction) {
    return requireNonNull(GenericOperations.of(instruction.opcode()));
  }

  private GraphNode cast(Instruction instruction, GraphNode value) {
    ValueType type = context.scalarType(instruction.type());
    return switch (instruction.opcode()) {
      case INTTOPTR, PTRTOADDR, PTRTOINT -> graph.resize(value, type, ZERO_EXTEND);
      case ADDRSPACECAST ->
          context.cast(
              value,
              context.spaceOf(instruction.operand(0).type()),
              context.spaceOf(instruction.type()));
      default -> {
        GraphNode cheaper = NarrowValues.castByFlags(graph, instruction, value, type);
        if (cheaper != null) {
          yield cheaper;
        }
        Operation operation = operationOf(instruction);
        yield graph.node(operation, type, FloatDetails.of(instruction, operation), value);
      }
    };
  }

  private GraphNode compare(Instruction instruction, GraphNode[] lane) {
    Predicate predicate = instruction.predicate();
    Condition condition = GenericOperations.of(predicate);
    return condition == null
        ? graph.constant(ValueType.I1, predicate == Predicate.FCMP_TRUE ? 1 : 0)
        : graph.node(
            Operation.SETCC,
            ValueType.I1,
            FloatDetails.of(instruction, Operation.SETCC),
            lane[0],
            lane[1],
            graph.condition(condition));
  }

  /** The constant part is added last, where an addressing mode can take it. */
  private GraphNode elementAddress(Instruction instruction, GraphNode[] lane) {
    DataLayout data = context.layout().data();
    GraphNode address = lane[0];
    ValueType pointer = address.type();
    long offset = 0;
    if (address.is(ADD) && address.operand(1).is(CONSTANT)) {
      offset = address.operand(1).value();
      address = address.operand(0);
    }
    Type type = instruction.elementType();
    for (int at = 1; at < lane.length; at++) {
      if (at > 1 && type instanceof Type.Struct) {
        offset += data.offset(type, lane[at].value());
        type = Types.member(type, lane[at].value());
        continue;
      }
      type = at == 1 ? type : Types.member(type, 0);
      GraphNode index = lane[at];
      if (index.hasType(pointer) && addsConstant(instruction.operand(at), index)) {
        offset += index.operand(1).value() * data.allocationSize(type);
        index = index.operand(0);
      }
      GraphNode step =
          graph.apply(MUL, graph.resize(index, pointer, SIGN_EXTEND), data.allocationSize(type));
      if (step.is(CONSTANT)) {
        offset += step.value();
      } else {
        address = graph.apply(ADD, address, step);
      }
    }
    return graph.apply(ADD, address, offset);
  }

  /** Whether an index is a sum with a small constant, which only this address needs. */
  private boolean addsConstant(Value index, GraphNode node) {
    return graph.legality().combines()
        && index instanceof Instruction sum
        && sum.useCount() == 1
        && (sum.is(Opcode.ADD) ? node.is(ADD) : sum.has(Flag.DISJOINT) && node.is(Operation.OR))
        && sum.operand(1) instanceof Constant.Int constant
        && constant.signed().bitLength() < Byte.SIZE
        && node.operand(1).isConstant(constant.signedLong())
        && node.operand(0).equals(context.scalar(sum.operand(0)));
  }

  private List<GraphNode> onLanes(Instruction instruction) {
    List<GraphNode> lanes = operand(instruction, 0);
    List<GraphNode> second = operand(instruction, 1);
    if (instruction.is(Opcode.EXTRACTELEMENT)) {
      return List.of(Lanes.choose(graph, lanes, second.get(0), lanes.get(0)));
    }
    if (instruction.is(Opcode.INSERTELEMENT)) {
      GraphNode index = context.scalar(instruction.operand(2));
      return Lanes.each(
          lanes.size(),
          lane -> graph.select(Lanes.isLane(graph, index, lane), second.get(0), lanes.get(lane)));
    }
    return instruction.indices().stream()
        .map(at -> at < lanes.size() ? lanes.get(Math.max(0, at)) : second.get(at - lanes.size()))
        .toList();
  }

  private List<GraphNode> onMember(Instruction instruction) {
    Type type = instruction.operand(0).type();
    List<GraphNode> whole = operand(instruction, 0);
    int start = 0;
    for (int index : instruction.indices()) {
      if (type instanceof Type.Struct struct) {
        for (Type earlier : struct.fields().subList(0, index)) {
          start += context.scalarTypes(earlier).size();
        }
      } else {
        start += index * context.scalarTypes(Types.member(type, 0)).size();
      }
      type = Types.member(type, index);
    }
    int end = start + context.scalarTypes(type).size();
    if (instruction.is(Opcode.EXTRACTVALUE)) {
      return whole.subList(start, end);
    }
    List<GraphNode> result = new ArrayList<>(whole);
    Collections.copy(result.subList(start, end), operand(instruction, 1));
    return result;
  }

  private List<GraphNode> call(Instruction call) {
    if (call.callee() instanceof InlineAsm assembly) {
      return context.target() instanceof MachineLowering machine
          ? machine.assembly(context, call, context.scalarsOfEach(call.arguments()))
          : new InlineAssembly(context, call).lower(assembly);
    }
    IrFunction callee = call.calledFunction();
    List<List<GraphNode>> arguments = context.scalarsOfEach(call.arguments());
    if (callee == null || !callee.signature().equals(call.signature())) {
      return callOfTarget(call, arguments);
    }
    if (callee.isIntrinsic()) {
      Optional<List<Node>> own =
          context.target().intrinsic(context.facade(), call, FunctionFacade.eachOutward(arguments));
      return own.isPresent()
          ? FunctionFacade.inward(own.get())
          : new IntrinsicLowering(context, call, arguments).lower(callee);
    }
    if (!context.layout().hasOpenClBuiltins()) {
      return callOfTarget(call, arguments);
    }
    return new OpenClBuiltins(context, call, arguments)
        .lower(callee)
        .orElseGet(() -> callOfTarget(call, arguments));
  }

  private List<GraphNode> callOfTarget(Instruction call, List<List<GraphNode>> arguments) {
    return FunctionFacade.inward(
        context.target().call(context.facade(), call, FunctionFacade.eachOutward(arguments)));
  }
}
