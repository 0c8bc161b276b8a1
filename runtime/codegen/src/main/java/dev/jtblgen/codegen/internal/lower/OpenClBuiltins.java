package dev.jtblgen.codegen.internal.lower;

import static dev.jtblgen.mc.select.Operation.ATOMIC_CMP_SWAP;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_ADD;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_AND;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_MAX;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_MIN;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_OR;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_SUB;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_UMAX;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_UMIN;
import static dev.jtblgen.mc.select.Operation.ATOMIC_LOAD_XOR;
import static dev.jtblgen.mc.select.Operation.ATOMIC_SWAP;
import static dev.jtblgen.mc.select.Operation.BARRIER;
import static dev.jtblgen.mc.select.Operation.GLOBAL_ID;
import static dev.jtblgen.mc.select.Operation.GLOBAL_OFFSET;
import static dev.jtblgen.mc.select.Operation.GLOBAL_SIZE;
import static dev.jtblgen.mc.select.Operation.GROUP_ID;
import static dev.jtblgen.mc.select.Operation.LOCAL_ID;
import static dev.jtblgen.mc.select.Operation.LOCAL_SIZE;
import static dev.jtblgen.mc.select.Operation.NUM_GROUPS;
import static dev.jtblgen.mc.select.Operation.WORK_DIM;
import static dev.jtblgen.mc.select.Operation.ZERO_EXTEND;

import dev.jtblgen.codegen.internal.builtins.UnsuppliedBuiltins;
import dev.jtblgen.codegen.internal.graph.Detail;
import dev.jtblgen.codegen.internal.graph.GraphNode;
import dev.jtblgen.codegen.internal.legalize.Legalizer;
import dev.jtblgen.codegen.spi.Place;
import dev.jtblgen.ir.Instruction;
import dev.jtblgen.ir.IrFunction;
import dev.jtblgen.ir.Type;
import dev.jtblgen.mc.ValueType;
import dev.jtblgen.mc.select.Operation;
import dev.jtblgen.mc.select.Synchronization;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lowers OpenCL's work-item, barrier and atomic functions, under their mangled names. */
final class OpenClBuiltins {
  private static final Pattern MANGLED = Pattern.compile("_Z([1-9]\\d?)(\\w+)");
  private static final int DIMENSIONS = 3;
  private static final int LOCAL_FENCE = 1;
  private static final int ALL_FENCES = 3;

  private final FunctionContext context;
  private final Legalizer graph;
  private final Instruction call;
  private final List<List<GraphNode>> arguments;

  OpenClBuiltins(FunctionContext context, Instruction call, List<List<GraphNode>> arguments) {
    this.context = context;
    this.graph = context.graph();
    this.call = call;
    this.arguments = arguments;
  }

  /** The scalars of the result; empty if {@code callee} is an ordinary function. */
  Optional<List<GraphNode>> lower(IrFunction callee) {
    if (!callee.isDeclaration()) {
      return Optional.empty();
    }
    Optional<List<GraphNode>> result = lowerSupplied(callee);
    if (result.isEmpty()) {
      Optional<String> missing = UnsuppliedBuiltins.describe(callee.name());
      if (missing.isPresent()) {
        throw graph.refuse(
            "the OpenCL built-in '" + missing.get() + "' is not supplied on this target");
      }
    }
    return result;
  }

  private Optional<List<GraphNode>> lowerSupplied(IrFunction callee) {
    Matcher mangled = MANGLED.matcher(callee.name());
    if (!mangled.matches()) {
      return Optional.empty();
    }
    String rest = mangled.group(2);
    int length = Math.min(Integer.parseInt(mangled.group(1)), rest.length());
    String name = rest.substring(0, length);
    if (name.startsWith("atomic_") || name.startsWith("atom_")) {
      boolean isUnsigned = rest.endsWith("j") || rest.endsWith("m");
      return atomic(name.substring(name.indexOf('_') + 1), isUnsigned).map(List::of);
    }
    List<Type> parameters = callee.signature().parameters();
    if (call.type() == Type.VOID && parameters.equals(List.of(Type.I32))) {
      return synchronize(name) ? Optional.of(List.of()) : Optional.empty();
    }
    if (!(call.type() instanceof Type.Int)) {
      return Optional.empty();
    }
    ValueType type = context.scalarType(call.type());
    if (parameters.isEmpty() && name.equals("get_work_dim")) {
      return Optional.of(
          List.of(graph.resize(graph.node(WORK_DIM, ValueType.I32), type, ZERO_EXTEND)));
    }
    return parameters.equals(List.of(Type.I32))
        ? workItem(name, type).map(List::of)
        : Optional.empty();
  }

  private Optional<GraphNode> workItem(String name, ValueType type) {
    return switch (name) {
      case "get_global_id" -> inDimension(GLOBAL_ID, type, 0);
      case "get_global_offset" -> inDimension(GLOBAL_OFFSET, type, 0);
      case "get_group_id" -> inDimension(GROUP_ID, type, 0);
      case "get_local_id" -> inDimension(LOCAL_ID, type, 0);
      case "get_global_size" -> inDimension(GLOBAL_SIZE, type, 1);
      case "get_local_size" -> inDimension(LOCAL_SIZE, type, 1);
      case "get_num_groups" -> inDimension(NUM_GROUPS, type, 1);
      default -> Optional.empty();
    };
  }

  /** With a constant dimension the choice folds away, and the other two are never selected. */
  private Optional<GraphNode> inDimension(Operation operation, ValueType type, int beyondTheLast) {
    List<GraphNode> values = Lanes.each(DIMENSIONS, each -> read(operation, each, type));
    return Optional.of(
        Lanes.choose(graph, values, argument(0), graph.constant(type, beyondTheLast)));
  }

  /** What the hardware lacks is computed in the width of {@code size_t}, so that it cannot wrap. */
  private GraphNode read(Operation operation, int dimension, ValueType type) {
    if (operation == GLOBAL_OFFSET && !context.target().hasGlobalOffset()) {
      return graph.constant(type, 0);
    }
    GraphNode word =
        new GraphNode(
            operation, ValueType.I32, Detail.NONE, graph.constant(ValueType.I32, dimension));
    if ((operation != GLOBAL_ID && operation != GLOBAL_SIZE) || graph.isLegal(word)) {
      return graph.resize(graph.build(word), type, ZERO_EXTEND);
    }
    GraphNode groups = read(operation == GLOBAL_ID ? GROUP_ID : NUM_GROUPS, dimension, type);
    GraphNode product = graph.apply(Operation.MUL, groups, read(LOCAL_SIZE, dimension, type));
    if (operation == GLOBAL_SIZE) {
      return product;
    }
    GraphNode index = graph.apply(Operation.ADD, product, read(LOCAL_ID, dimension, type));
    return graph.apply(Operation.ADD, index, read(GLOBAL_OFFSET, dimension, type));
  }

  private boolean synchronize(String name) {
    switch (name) {
      case "barrier", "work_group_barrier" -> {
        GraphNode flags = argument(0);
        boolean ordersOne = flags.isConstant(LOCAL_FENCE) || flags.isConstant(2);
        graph.perform(BARRIER, ordersOne ? flags : graph.constant(ValueType.I32, ALL_FENCES));
      }
      case "mem_fence", "read_mem_fence", "write_mem_fence" ->
          new MemoryLowering(context)
              .fence(
                  new Synchronization(
                      Synchronization.Ordering.ACQ_REL,
                      argument(0).isConstant(LOCAL_FENCE)
                          ? Synchronization.Scope.GROUP
                          : Synchronization.Scope.DEVICE));
      default -> {
        return false;
      }
    }
    return true;
  }

  private Optional<GraphNode> atomic(String name, boolean isUnsigned) {
    Operation operation =
        switch (name) {
          case "add", "inc" -> ATOMIC_LOAD_ADD;
          case "sub", "dec" -> ATOMIC_LOAD_SUB;
          case "and" -> ATOMIC_LOAD_AND;
          case "or" -> ATOMIC_LOAD_OR;
          case "xor" -> ATOMIC_LOAD_XOR;
          case "min" -> isUnsigned ? ATOMIC_LOAD_UMIN : ATOMIC_LOAD_MIN;
          case "max" -> isUnsigned ? ATOMIC_LOAD_UMAX : ATOMIC_LOAD_MAX;
          case "xchg" -> ATOMIC_SWAP;
          case "cmpxchg" -> ATOMIC_CMP_SWAP;
          default -> null;
        };
    boolean counts = name.equals("inc") || name.equals("dec");
    int valueCount = counts ? 0 : operation == ATOMIC_CMP_SWAP ? 2 : 1;
    List<Type> parameters = call.signature().parameters();
    if (operation == null
        || !(call.type() instanceof Type.Int || (call.type() == Type.FLOAT && name.equals("xchg")))
        || parameters.size() != 1 + valueCount
        || !(parameters.get(0) instanceof Type.Pointer)
        || !parameters.stream().skip(1).allMatch(call.type()::equals)) {
      return Optional.empty();
    }
    ValueType type = context.scalarType(call.type());
    List<GraphNode> values =
        counts ? List.of(graph.constant(type, 1)) : Lanes.each(valueCount, at -> argument(at + 1));
    Place place = context.placeOf(call.arguments().get(0), type.bytes(), true);
    return Optional.of(
        new MemoryLowering(context).atomic(operation, place, values.toArray(GraphNode[]::new)));
  }

  private GraphNode argument(int index) {
    return arguments.get(index).get(0);
  }
}
